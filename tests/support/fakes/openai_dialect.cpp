#include "tests/support/fakes/dialect.h"

namespace cw::test {
namespace {

WireReply problem(int status, const QString& code, const QString& message) {
    return jsonReply({{"error", QJsonObject{{"message", message}, {"type", "invalid_request_error"}, {"code", code}}}},
                     status);
}

/// A form's files become data URIs, under "images" and "mask".
QJsonObject fieldsOf(const WireCall& call) {
    QJsonObject fields = call.json();
    for (const WirePart& part : call.parts) {
        const QString file = "data:" + part.type + ";base64," + part.bytes.toBase64();
        if (part.name == "image[]" || part.name == "image")
            fields["images"] = fields.value("images").toArray() + file;
        else
            fields[part.name] = part.fileName.isEmpty() ? QString(part.bytes) : file;
    }
    return fields;
}

/// Also Ollama's and llama.cpp's, which only chat.
class OpenAiDialect : public Dialect {
public:
    explicit OpenAiDialect(bool isOwnServer) : m_isOwnServer(isOwnServer) {}

    QString keyVariable() const override { return m_isOwnServer ? "" : "OPENAI_API_KEY"; }
    bool hasQueue() const override { return false; }

    Step stepOf(const WireCall& call) const override {
        if (isCall(call, "POST", "/v1/chat/completions")) return Step::Submit;
        if (isCall(call, "POST", "/v1/images/(generations|edits)") && !m_isOwnServer) return Step::Submit;
        return isCall(call, "GET", "/v1/models") ? Step::Check : Step::Other;
    }

    WireReply reply(const WireCall& call, Step step, FakeBooks& books) const override {
        if (step == Step::Check) return jsonReply({{"object", "list"}, {"data", QJsonArray()}});
        const bool isChat = call.path.contains("chat");
        QJsonObject fields = fieldsOf(call);
        const QString model = fields.take("model").toString();
        if (model.isEmpty() || !fields.contains(isChat ? "messages" : "prompt") ||
            (call.path.endsWith("edits") && !fields.contains("images")))
            return problem(400, "missing_required_parameter", "A required parameter is missing.");
        if (fields.contains(isChat ? "prompt" : "response_format") || fields.contains("style"))
            return problem(400, "unknown_parameter", "Unknown parameter.");
        const FakeJob& job = books.take(model, fields);
        if (job.outcome == Outcome::BadInput) return refusal(Mishap::BadInput, {});
        if (job.outcome == Outcome::Failed) return problem(500, "server_error", job.faultText());
        return isChat ? chatOf(job) : picturesOf(job);
    }

    WireReply refusal(Mishap mishap, const QString& key) const override {
        switch (mishap) {
        case Mishap::Busy:
            return problem(429, "rate_limit_exceeded", "Rate limit reached for images per minute.");
        case Mishap::BadKey:
            return problem(401, "invalid_api_key", "Incorrect API key provided: " + key);
        case Mishap::NoCredit:
            return problem(429, "insufficient_quota", "You exceeded your current quota.");
        case Mishap::BadInput:
            return problem(400, "invalid_value", "The image is too small");
        default:
            return problem(404, "model_not_found", "The model does not exist.");
        }
    }

private:
    static WireReply picturesOf(const FakeJob& job) {
        if (job.isRefused()) return problem(400, "moderation_blocked", "Your request was rejected.");
        QJsonArray data;
        for (const FakeFile& file : job.files)
            if (job.outcome == Outcome::Success) data.append(QJsonObject{{"b64_json", QString(file.bytes.toBase64())}});
        return jsonReply({{"created", 1}, {"data", data}});
    }

    static WireReply chatOf(const FakeJob& job) {
        const QJsonObject message{
            {"role", "assistant"},
            {"content", job.outcome == Outcome::Success ? QString(job.files.value(0).bytes) : QJsonValue()},
            {"refusal", job.isRefused() ? "I cannot help with that." : QJsonValue()}};
        return jsonReply(
            {{"choices", QJsonArray{QJsonObject{{"index", 0}, {"message", message}, {"finish_reason", "stop"}}}}});
    }

    bool m_isOwnServer;
};

}  // namespace

std::unique_ptr<Dialect> openAiDialect(bool isOwnServer) {
    return std::make_unique<OpenAiDialect>(isOwnServer);
}

}  // namespace cw::test
