#include "tests/support/fakes/dialect.h"

namespace cw::test {
namespace {

WireReply rejection(const QString& type, const QString& message, const QJsonObject& nodeErrors = {}) {
    return jsonReply(
        {{"error", QJsonObject{{"type", type}, {"message", message}, {"details", ""}}}, {"node_errors", nodeErrors}},
        400);
}

class ComfyUiDialect : public Dialect {
public:
    QString keyVariable() const override { return {}; }

    Step stepOf(const WireCall& call) const override {
        if (isCall(call, "POST", "/upload/image")) return Step::Upload;
        if (isCall(call, "POST", "/prompt")) return Step::Submit;
        if (isCall(call, "GET", "/queue|/history/[^/]+")) return Step::Poll;
        if (isCall(call, "POST", "/queue|/interrupt")) return Step::Cancel;
        if (isCall(call, "GET", "/view")) return Step::Download;
        return isCall(call, "GET", "/system_stats") ? Step::Check : Step::Other;
    }

    WireReply reply(const WireCall& call, Step step, FakeBooks& books) const override {
        if (step == Step::Check) return jsonReply({{"system", QJsonObject{{"comfyui_version", "0.3.64"}}}});
        if (step == Step::Download) return books.download(call.query["filename"]);
        if (step == Step::Upload) {
            const WirePart image = partNamed(call, "image");
            if (image.fileName.isEmpty()) return {400};
            return jsonReply(
                {{"name", books.keepUpload(image.fileName, image.bytes)}, {"subfolder", ""}, {"type", "input"}});
        }
        if (step == Step::Cancel) return stop(call, books);
        if (step == Step::Poll)
            return call.path == "/queue" ? queueOf(books) : historyOf(call.path.section('/', 2), books);
        const QJsonObject body = call.json(), graph = body["prompt"].toObject();
        for (const QJsonValue node : graph)
            if (!node["class_type"].isString())
                return rejection("invalid_prompt", "A node is missing the class_type property.");
        const FakeSubmit& submit = books.take({}, graph, body["prompt_id"].toString()).submit;
        return jsonReply({{"prompt_id", submit.id}, {"number", submit.index}, {"node_errors", QJsonObject()}});
    }

    /// It has no keys, limits or balance: those answers are a proxy's.
    WireReply refusal(Mishap mishap, const QString&) const override {
        if (mishap != Mishap::BadInput)
            return {QMap<Mishap, int>{{Mishap::Busy, 429}, {Mishap::BadKey, 401}, {Mishap::NoCredit, 402}}.value(mishap,
                                                                                                                 404)};
        const QJsonObject fault{
            {"type", "value_not_in_list"},
            {"message", "Value not in list"},
            {"details", "ckpt_name: 'sprites.safetensors' not in []"},
            {"extra_info", QJsonObject{{"input_name", "ckpt_name"}, {"received_value", "sprites.safetensors"}}}};
        return rejection("prompt_outputs_failed_validation", "Prompt outputs failed validation",
                         {{"4", QJsonObject{{"class_type", "CheckpointLoaderSimple"}, {"errors", QJsonArray{fault}}}}});
    }

private:
    static WireReply queueOf(FakeBooks& books) {
        QJsonArray running, pending;
        for (FakeJob& job : books.jobs)
            if (const Phase phase = books.advance(job); phase != Phase::Done && !job.isForgotten)
                (phase == Phase::Queued ? pending : running)
                    .prepend(QJsonArray{job.submit.index, job.submit.id, job.submit.input});
        return jsonReply({{"queue_running", running}, {"queue_pending", pending}});
    }

    static WireReply stop(const WireCall& call, FakeBooks& books) {
        const QJsonValue body = call.json();
        const bool isDelete = call.path == "/queue";
        FakeJob* job = books.find((isDelete ? body["delete"][0] : body["prompt_id"]).toString());
        if (job && (books.advance(*job) == Phase::Queued) == isDelete)
            job->isForgotten = books.cancel(*job) && isDelete;
        return {200};
    }

    static WireReply historyOf(const QString& id, FakeBooks& books) {
        FakeJob* job = books.find(id);
        if (!job || books.advance(*job) != Phase::Done) return jsonReply({});
        const bool succeeded = job->outcome == Outcome::Success || job->outcome == Outcome::Empty;
        const QJsonObject fault{{"node_id", "3"}, {"node_type", "KSampler"}, {"exception_message", job->faultText()}};
        const QJsonArray ending{succeeded                            ? "execution_success"
                                : job->outcome == Outcome::Cancelled ? "execution_interrupted"
                                                                     : "execution_error",
                                succeeded ? QJsonObject() : fault};
        QJsonArray files;
        for (const QString& name : FakeBooks::namesOf(*job))
            files.append(QJsonObject{{"filename", name}, {"subfolder", ""}, {"type", "output"}});
        QJsonObject outputs;
        if (job->outcome == Outcome::Success) outputs["9"] = QJsonObject{{"images", files}};
        const QJsonObject status{{"status_str", succeeded ? "success" : "error"},
                                 {"completed", succeeded},
                                 {"messages", QJsonArray() + QJsonValue(ending)}};
        return jsonReply({{id, QJsonObject{{"outputs", outputs}, {"status", status}}}});
    }
};

}  // namespace

std::unique_ptr<Dialect> comfyUiDialect() {
    return std::make_unique<ComfyUiDialect>();
}

}  // namespace cw::test
