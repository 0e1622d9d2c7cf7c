#include "tests/support/fakes/dialect.h"

namespace cw::test {
namespace {

class RunPodDialect : public Dialect {
public:
    QString keyVariable() const override { return "RUNPOD_API_KEY"; }

    Step stepOf(const WireCall& call) const override {
        if (isCall(call, "POST", "/v2/[^/]+/run")) return Step::Submit;
        if (isCall(call, "GET", "/v2/[^/]+/status/[^/]+")) return Step::Poll;
        if (isCall(call, "POST", "/v2/[^/]+/cancel/[^/]+")) return Step::Cancel;
        return isCall(call, "GET", "/v2/serverless") ? Step::Check : Step::Other;
    }

    WireReply reply(const WireCall& call, Step step, FakeBooks& books) const override {
        if (step == Step::Check) return jsonReply({{"endpoints", QJsonArray()}});
        const QString endpoint = call.path.section('/', 2, 2);
        if (step == Step::Submit) {
            if (!call.json().value("input").isObject()) return refusal(Mishap::BadInput, {});
            return jsonReply(
                statusOf(books.take(endpoint, call.json().value("input").toObject()), Phase::Queued, books));
        }
        FakeJob* job = books.find(call.path.section('/', 4));
        if (!job || job->submit.model != endpoint) return refusal(Mishap::Expired, {});
        if (step == Step::Cancel) books.cancel(*job);
        return jsonReply(statusOf(*job, books.advance(*job), books));
    }

    WireReply refusal(Mishap mishap, const QString& key) const override {
        switch (mishap) {
        case Mishap::Busy:
            return jsonReply({{"error", "Too many requests"}}, 429);
        case Mishap::BadKey:
            return jsonReply({{"error", "Unknown key " + key}}, 401);
        case Mishap::NoCredit:
            return jsonReply({{"error", "Insufficient balance"}}, 402);
        case Mishap::BadInput:
            return jsonReply({{"error", "The image is too small"}}, 400);
        default:
            return jsonReply({{"error", "job not found"}}, 404);
        }
    }

private:
    /// This worker returns its files as base64, or as URLs once downloads have been pointed anywhere.
    static QJsonObject statusOf(const FakeJob& job, Phase phase, const FakeBooks& books) {
        QJsonObject status{{"id", job.submit.id},
                           {"status", QStringList{"IN_QUEUE", "IN_PROGRESS", "WARMING_UP", "COMPLETED"}[int(phase)]}};
        if (phase != Phase::Done || job.outcome == Outcome::Empty) return status;
        if (job.outcome == Outcome::Success) {
            QJsonArray files;
            for (const FakeFile& file : job.files) files.append(QString(file.bytes.toBase64()));
            status["output"] =
                QJsonObject{{"files", books.elsewhere.contains(Step::Download) ? books.urlsOf(job) : files}};
        } else if (job.outcome == Outcome::Cancelled) {
            status["status"] = "CANCELLED";
        } else {
            status["status"] = "FAILED";
            status["error"] = job.isRefused() ? "NSFW content detected" : job.faultText();
        }
        return status;
    }
};

}  // namespace

std::unique_ptr<Dialect> runPodDialect() {
    return std::make_unique<RunPodDialect>();
}

}  // namespace cw::test
