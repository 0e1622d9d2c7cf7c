#include "tests/support/fakes/dialect.h"

#include <QCryptographicHash>

namespace cw::test {
namespace {

WireReply problem(int status, const QString& detail) {
    return jsonReply({{"detail", detail}, {"status", status}}, status);
}

class ReplicateDialect : public Dialect {
public:
    QString keyVariable() const override { return "REPLICATE_API_TOKEN"; }

    Step stepOf(const WireCall& call) const override {
        if (isCall(call, "POST", "/v1/files")) return Step::Upload;
        if (isCall(call, "POST", "/v1(/models/[^/]+/[^/]+)?/predictions")) return Step::Submit;
        if (isCall(call, "GET", "/v1/predictions/[^/]+")) return Step::Poll;
        if (isCall(call, "POST", "/v1/predictions/[^/]+/cancel")) return Step::Cancel;
        if (isCall(call, "GET", "/v1/models/[^/]+/[^/]+(/versions/[^/]+)?")) return Step::Schema;
        return isCall(call, "GET", "/v1/account") ? Step::Check : Step::Other;
    }

    WireReply reply(const WireCall& call, Step step, FakeBooks& books) const override {
        if (step == Step::Check) return jsonReply({{"type", "user"}, {"username", "artist"}});
        if (step == Step::Upload) {
            const WirePart content = partNamed(call, "content");
            if (content.fileName.isEmpty()) return problem(400, "Missing content");
            const QString name = books.keepUpload(content.fileName, content.bytes);
            return jsonReply({{"id", name}, {"urls", QJsonObject{{"get", books.address + "/v1/files/" + name}}}}, 201);
        }
        if (step == Step::Schema) return modelPage(call, books);
        if (step == Step::Submit) {
            const QJsonObject body = call.json();
            const QString model =
                call.path == "/v1/predictions" ? body["version"].toString() : call.path.section('/', 3, 4);
            if (model.isEmpty() || !body["input"].isObject()) return refusal(Mishap::BadInput, {});
            return jsonReply(predictionOf(books.take(model, body["input"].toObject()), Phase::Queued, books), 201);
        }
        FakeJob* job = books.find(call.path.section('/', 3, 3));
        if (!job) return refusal(Mishap::Expired, {});
        if (step == Step::Cancel) books.cancel(*job);
        return jsonReply(predictionOf(*job, books.advance(*job), books));
    }

    WireReply refusal(Mishap mishap, const QString& key) const override {
        switch (mishap) {
        case Mishap::Busy:
            return problem(429, "Request was throttled. Your limit is lower while you have under $5 in credit.");
        case Mishap::BadKey:
            return problem(401, key + " is not a valid token");
        case Mishap::NoCredit:
            return problem(402, "You have insufficient credit to run this model.");
        case Mishap::BadInput:
            return problem(422, "input.image: The image is too small");
        default:
            return problem(404, "Not found.");
        }
    }

private:
    WireReply modelPage(const WireCall& call, const FakeBooks& books) const {
        const QString model = call.path.section('/', 3, 4);
        if (!books.schemas.contains(model)) return refusal(Mishap::Expired, {});
        const QJsonObject version{
            {"id", QString(QCryptographicHash::hash(model.toUtf8(), QCryptographicHash::Sha256).toHex())},
            {"openapi_schema", books.schemas[model]}};
        return jsonReply(call.path.contains("/versions/") ? version : QJsonObject{{"latest_version", version}});
    }

    static QJsonObject predictionOf(const FakeJob& job, Phase phase, const FakeBooks& books) {
        const QString url = books.addressFor(Step::Poll) + "/v1/predictions/" + job.submit.id;
        QJsonObject prediction{{"id", job.submit.id},
                               {"input", job.submit.input},
                               {"output", QJsonValue()},
                               {"status", QStringList{"starting", "processing", "warming", "succeeded"}[int(phase)]},
                               {"error", QJsonValue()},
                               {"data_removed", false},
                               {"urls", QJsonObject{{"get", url}, {"cancel", url + "/cancel"}}}};
        if (phase != Phase::Done || job.outcome == Outcome::Empty) return prediction;
        if (job.outcome == Outcome::Success) {
            const QJsonArray urls = books.urlsOf(job);
            prediction["output"] = urls.size() == 1 ? urls[0] : QJsonValue(urls);
            prediction["logs"] =
                QString("Using seed: %1\n").arg(job.submit.input["seed"].toInteger(1000 + job.submit.index));
        } else if (job.outcome == Outcome::Cancelled) {
            prediction["status"] = "canceled";
        } else {
            prediction["status"] = "failed";
            prediction["error"] =
                job.isRefused() ? "The input or output was flagged as sensitive. (E005)" : job.faultText();
        }
        return prediction;
    }
};

}  // namespace

std::unique_ptr<Dialect> replicateDialect() {
    return std::make_unique<ReplicateDialect>();
}

}  // namespace cw::test
