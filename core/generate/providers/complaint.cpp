#include "core/generate/providers/complaint.h"

#include <QDateTime>
#include <QJsonArray>
#include <QRegularExpression>
#include <QVariant>

#include <algorithm>

namespace cw {
namespace {

constexpr double longestWaitSeconds = 24 * 3600;

bool mentions(const QString& words, const char* pattern) {
    return words.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

bool tellsOfNoCredit(const QString& words) {
    // "limit: 0" is Gemini's 429 for a model that the free plan leaves out: waiting does not help.
    return mentions(words, "user is locked|exhausted balance|insufficient[ _](quota|credit|balance|funds)|"
                           "billing_hard_limit|billing_not_active|enough credits|credits are depleted|limit: 0\\b");
}

bool tellsOfFilter(const QString& words) {
    return mentions(words, "content[ _](policy|filter|checker|moderation)|moderation_blocked|safety (system|filter)|"
                           "\\bnsfw\\b|flagged as sensitive|\\bSAFETY\\.");
}

/// Only these fields: the rest of a body may echo the prompt, whose words must not decide anything.
QString codesIn(const QJsonValue& value) {
    QString codes;
    for (const QJsonValue item : value.toArray()) codes += codesIn(item);
    if (!value.isObject()) return codes;
    for (const char* key : {"type", "code", "error_type", "reason"}) codes += ' ' + value[key].toString();
    for (const char* key : {"detail", "details", "error"}) codes += codesIn(value[key]);
    return codes;
}

Setback::Kind kindOfRefusal(int status, const QString& words, Errand errand) {
    using enum Setback::Kind;
    if (errand == Errand::Download) return status == 429 ? Busy : Gone;
    if (status == 402 || tellsOfNoCredit(words)) return NoCredit;
    if (status == 429) return Busy;
    if (status == 401 || status == 403 || mentions(words, "API_KEY_INVALID")) return BadKey;
    if (status == 404 || status == 410) return errand == Errand::Poll || errand == Errand::Result ? Gone : BadInput;
    // Asking after a job cannot be bad input, and must not end one that has been paid for.
    if (errand == Errand::Poll) return NoAnswer;
    const Setback::Kind kind = kindOfFailure(words);
    return kind == Failed ? BadInput : kind;
}

}  // namespace

QString complaintIn(const QJsonValue& body) {
    if (body.isString()) return body.toString();
    QStringList lines;
    for (const QJsonValue item : body.toArray()) lines += complaintIn(item);
    if (body.isObject()) {
        for (const char* key : {"detail", "error", "message", "msg", "issues"}) lines += complaintIn(body[key]);
        lines.removeAll(QString());
        QStringList field = body[body["loc"].isArray() ? "loc" : "path"].toVariant().toStringList();
        field.removeAll("body");
        if (!field.isEmpty() && !lines.isEmpty()) lines.first().prepend(field.join('.') + ": ");
    }
    lines.removeAll(QString());
    lines.removeDuplicates();
    return lines.join("; ");
}

Setback::Kind kindOfFailure(const QString& words) {
    using enum Setback::Kind;
    if (tellsOfFilter(words)) return Refused;
    if (tellsOfNoCredit(words)) return NoCredit;
    return mentions(words, "no_media_generated") ? Empty : Failed;
}

Setback asVerdict(Setback setback) {
    if (setback.kind == Setback::Kind::NoCredit) setback.kind = Setback::Kind::Failed;
    return setback;
}

Setback::Kind kindOf(const HttpAnswer& answer, Errand errand) {
    if (answer.fate == HttpAnswer::Fate::Unsent) return Setback::Kind::NotSent;
    // A timeout, a conflict or a gateway's "client gone" does not say that the job was not taken.
    if (answer.status / 100 != 4 || QList{408, 409, 499}.contains(answer.status)) return Setback::Kind::NoAnswer;
    const QJsonObject body = answer.json();
    return kindOfRefusal(answer.status, complaintIn(body) + codesIn(body), errand);
}

std::chrono::milliseconds retryAfterOf(const HttpAnswer& answer) {
    const QString header = answer.headers.value("retry-after").trimmed();
    const QDateTime date = QDateTime::fromString(QString(header).replace("GMT", "+0000"), Qt::RFC2822Date);
    double seconds = date.isValid() ? double(QDateTime::currentDateTimeUtc().secsTo(date)) : header.toDouble();
    if (answer.headers.contains("retry-after-ms")) seconds = answer.headers.value("retry-after-ms").toDouble() / 1000;
    // Replicate and Gemini say it in the body.
    const QJsonValue body = answer.json();
    if (!(seconds > 0)) seconds = body["retry_after"].toDouble();
    for (const QJsonValue detail : body["error"]["details"].toArray())
        if (!(seconds > 0)) seconds = detail["retryDelay"].toString().remove('s').toDouble();
    return std::chrono::milliseconds(seconds > 0 ? qRound64(std::min(seconds, longestWaitSeconds) * 1000) : 0);
}

}  // namespace cw
