#include "core/generate/providers/chat.h"

#include "core/generate/providers/json_schema.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cw {
namespace {

constexpr int mostFileMiB = 50;  // OpenAI's limit for a picture

QJsonArray messagesOf(const QJsonObject& input) {
    QJsonArray messages;
    if (!input["system"].toString().isEmpty())
        messages.append(QJsonObject{{"role", "system"}, {"content", input["system"]}});
    QJsonArray parts{QJsonObject{{"type", "text"}, {"text", input["prompt"]}}};
    for (const QString& image : filesIn(input["images"]))
        parts.append(QJsonObject{{"type", "image_url"}, {"image_url", QJsonObject{{"url", image}}}});
    messages.append(QJsonObject{{"role", "user"}, {"content", parts.size() > 1 ? QJsonValue(parts) : input["prompt"]}});
    return messages;
}

/// Small models put their JSON in a Markdown block.
QString unfenced(const QString& text) {
    static const QRegularExpression block(R"(\A\s*```(?:json)?\s*(.*?)\s*```\s*\z)",
                                          QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = block.match(text);
    return match.hasMatch() ? match.captured(1) : text;
}

QString faultOf(const QString& text, const QJsonValue& schema) {
    // Qt reads only an object or a list as a document.
    const QJsonArray wrapped = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    return wrapped.size() == 1 ? breachOf(wrapped[0], schema) : QObject::tr("The answer is not JSON");
}

}  // namespace

QJsonValue ChatProvider::upload(const QString& path, const Job&) const {
    return parcelOf(path, mostFileMiB).dataUri();
}

Standing ChatProvider::submit(const Request& request, const QString&, const Job& job) const {
    const QJsonObject body = bodyOf(request);
    HttpCall call = postOf(at("/v1/chat/completions"), body);
    call.patience = modelPatience;
    const QJsonValue answer = line().ask(call, Errand::Submit, job);
    QString text = textOf(answer["choices"][0]);
    const QJsonValue format = body["response_format"];
    if (format["type"].toString().startsWith("json")) {
        text = unfenced(text);
        if (const QString fault = faultOf(text, format["json_schema"]["schema"]); !fault.isEmpty())
            throw line().setback(Setback::Kind::Empty, Billing::Perhaps, fault);
    }
    return finished({Output{{}, text.toUtf8()}});
}

void ChatProvider::checkAccount(const Job& job) const {
    line().ask({.url = at("/v1/models")}, Errand::Free, job);
}

QJsonObject ChatProvider::bodyOf(const Request& request) const {
    QJsonObject body = request.input;
    for (const char* key : {"prompt", "system", "images", "schema", "stream"}) body.remove(key);
    body["model"] = request.model;
    if (request.input.contains("prompt"))
        for (const QJsonValue message : messagesOf(request.input))
            body["messages"] = body.value("messages").toArray() + message;
    QJsonValue schema = request.input["schema"];
    if (schema.isUndefined() || schema.isNull() || schema == "") return body;
    if (const QJsonDocument typed = QJsonDocument::fromJson(schema.toString().toUtf8()); typed.isObject())
        schema = typed.object();
    if (!schema.isObject())
        throw unsendable(QObject::tr("The schema is not a JSON object."), QObject::tr("Correct it, or leave it out."));
    const QJsonObject format{{"name", "answer"}, {"schema", schema}, {"strict", isStrictSchema(schema.toObject())}};
    body["response_format"] = QJsonObject{{"type", "json_schema"}, {"json_schema", format}};
    return body;
}

QString ChatProvider::textOf(const QJsonValue& choice) const {
    const QString refusal = choice["message"]["refusal"].toString();
    if (!refusal.isEmpty() || choice["finish_reason"] == "content_filter")
        throw line().setback(Setback::Kind::Refused, Billing::Perhaps, refusal);
    if (choice["finish_reason"] == "length")
        throw line().setback(Setback::Kind::Failed, Billing::Perhaps,
                             QObject::tr("The answer was cut short at its limit"));
    const QString text = choice["message"]["content"].toString();
    if (text.trimmed().isEmpty()) throw line().setback(Setback::Kind::Empty, Billing::Perhaps);
    return text;
}

}  // namespace cw
