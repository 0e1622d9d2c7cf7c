#include "tests/support/fakes/dialect.h"

namespace cw::test {
namespace {

WireReply problem(int code, const QString& status, const QString& message, const QJsonObject& detail = {}) {
    return jsonReply(
        {{"error",
          QJsonObject{{"code", code}, {"status", status}, {"message", message}, {"details", QJsonArray{detail}}}}},
        code);
}

QJsonObject partOf(const QByteArray& bytes) {
    return {{"inlineData", QJsonObject{{"mimeType", mimeOf(bytes)}, {"data", QString(bytes.toBase64())}}}};
}

class GeminiDialect : public Dialect {
public:
    QString keyVariable() const override { return "GEMINI_API_KEY"; }
    QString keyIn(const WireCall& call) const override { return call.headers["x-goog-api-key"]; }
    bool hasQueue() const override { return false; }

    Step stepOf(const WireCall& call) const override {
        if (isCall(call, "POST", "/v1(beta)?/models/[^/]+:generateContent")) return Step::Submit;
        return isCall(call, "GET", "/v1(beta)?/models") ? Step::Check : Step::Other;
    }

    WireReply reply(const WireCall& call, Step step, FakeBooks& books) const override {
        if (step == Step::Check) return jsonReply({{"models", QJsonArray()}});
        if (!call.json().value("contents").isArray())
            return problem(400, "INVALID_ARGUMENT", "contents is not specified");
        const FakeJob& job = books.take(call.path.section('/', 3).section(':', 0, 0), call.json());
        if (job.outcome == Outcome::BadInput) return refusal(Mishap::BadInput, {});
        if (job.outcome == Outcome::Failed) return problem(500, "INTERNAL", job.faultText());
        if (job.outcome == Outcome::Refused)
            return jsonReply({{"promptFeedback", QJsonObject{{"blockReason", "PROHIBITED_CONTENT"}}}});
        if (job.outcome == Outcome::Blacked)
            return jsonReply({{"candidates", QJsonArray{QJsonObject{{"finishReason", "IMAGE_SAFETY"}}}}});
        // A thinking model shows its drafts first.
        QJsonObject draft = partOf("a draft");
        draft["thought"] = true;
        QJsonArray parts{draft, QJsonObject{{"text", "Here is what I think."}}};
        for (const FakeFile& file : job.files)
            if (job.outcome == Outcome::Success) parts.append(partOf(file.bytes));
        const QJsonObject content{{"role", "model"}, {"parts", parts}};
        return jsonReply({{"candidates", QJsonArray{QJsonObject{{"content", content}, {"finishReason", "STOP"}}}}});
    }

    WireReply refusal(Mishap mishap, const QString& key) const override {
        const QString quota = "You exceeded your current quota, please check your plan and billing details. limit: ";
        switch (mishap) {
        case Mishap::Busy:
            return problem(429, "RESOURCE_EXHAUSTED", quota + "10", {{"retryDelay", "1s"}});
        case Mishap::BadKey:
            return problem(400, "INVALID_ARGUMENT", "API key not valid: " + key, {{"reason", "API_KEY_INVALID"}});
        case Mishap::NoCredit:
            return problem(429, "RESOURCE_EXHAUSTED", quota + "0");
        case Mishap::BadInput:
            return problem(400, "INVALID_ARGUMENT", "The image is too small");
        default:
            return problem(404, "NOT_FOUND", "The model is not found.");
        }
    }
};

}  // namespace

std::unique_ptr<Dialect> geminiDialect() {
    return std::make_unique<GeminiDialect>();
}

}  // namespace cw::test
