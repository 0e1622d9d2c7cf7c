#include "tests/support/fakes/dialect.h"

namespace cw::test {
namespace {

class RunwayDialect : public Dialect {
public:
    QString keyVariable() const override { return "RUNWAYML_API_SECRET"; }
    bool needsKey(const WireCall& call, Step step) const override {
        return step != Step::Download && call.path != "/store";
    }

    Step stepOf(const WireCall& call) const override {
        if (isCall(call, "POST", "/v1/uploads|/store")) return Step::Upload;
        if (isCall(call, "POST", "/v1/((text|image|video)_to_video|text_to_image)")) return Step::Submit;
        if (isCall(call, "GET", "/v1/tasks/[^/]+")) return Step::Poll;
        if (isCall(call, "DELETE", "/v1/tasks/[^/]+")) return Step::Cancel;
        return isCall(call, "GET", "/v1/organization") ? Step::Check : Step::Other;
    }

    WireReply reply(const WireCall& call, Step step, FakeBooks& books) const override {
        if (call.path == "/store") {
            books.files[partNamed(call, "key").bytes] = partNamed(call, "file").bytes;
            return {204};
        }
        if (call.headers["x-runway-version"] != "2024-11-06")
            return jsonReply({{"error", "No version was given"}}, 400);
        if (step == Step::Check) return jsonReply({{"creditBalance", 1000}});
        QJsonObject body = call.json();
        if (step == Step::Upload) {
            const QString name = books.keepUpload(body.value("filename").toString(), {});
            return jsonReply({{"uploadUrl", books.addressFor(Step::Upload) + "/store"},
                              {"fields", QJsonObject{{"key", name}}},
                              {"runwayUri", "runway://upload/" + name}});
        }
        if (step == Step::Submit) {
            const QString model = body.take("model").toString();
            return model.isEmpty() ? refusal(Mishap::BadInput, {})
                                   : jsonReply({{"id", books.take(model, body).submit.id}});
        }
        FakeJob* job = books.find(call.path.section('/', 3));
        if (!job) return refusal(Mishap::Expired, {});
        if (step == Step::Poll) return jsonReply(taskOf(*job, books.advance(*job), books));
        job->isForgotten = !books.cancel(*job);  // a finished task is deleted
        return {204};
    }

    WireReply refusal(Mishap mishap, const QString& key) const override {
        switch (mishap) {
        case Mishap::Busy:
            return jsonReply({{"error", "Your daily task limit has been reached."}}, 429);
        case Mishap::BadKey:
            return jsonReply({{"error", "The key " + key + " is not valid."}}, 401);
        case Mishap::NoCredit:
            return jsonReply({{"error", "You do not have enough credits to run this task."}}, 400);
        case Mishap::BadInput: {
            const QJsonObject issue{{"path", QJsonArray{"promptImage"}}, {"message", "The image is too small"}};
            return jsonReply({{"error", "Validation of body failed"}, {"issues", QJsonArray{issue}}}, 400);
        }
        default:
            return jsonReply({{"error", "Task not found"}}, 404);
        }
    }

private:
    static QJsonObject taskOf(const FakeJob& job, Phase phase, const FakeBooks& books) {
        QJsonObject task{{"id", job.submit.id},
                         {"status", QStringList{"PENDING", "RUNNING", "WARMING_UP", "SUCCEEDED"}[int(phase)]}};
        if (phase == Phase::Running) task["progress"] = 0.5;
        if (phase != Phase::Done) return task;
        const bool succeeded = job.outcome == Outcome::Success || job.outcome == Outcome::Empty;
        task["cost"] = QJsonObject{{"credits", succeeded || job.isRefused() ? 24 : 0}};
        if (succeeded) {
            task["output"] = job.outcome == Outcome::Success ? books.urlsOf(job) : QJsonArray();
        } else if (job.outcome == Outcome::Cancelled) {
            task["status"] = "CANCELLED";
        } else {
            task["status"] = "FAILED";
            task["failure"] = job.isRefused() ? "The text was not allowed." : job.faultText();
            task["failureCode"] = job.isRefused() ? "SAFETY.INPUT.TEXT" : "INTERNAL";
        }
        return task;
    }
};

}  // namespace

std::unique_ptr<Dialect> runwayDialect() {
    return std::make_unique<RunwayDialect>();
}

}  // namespace cw::test
