#include "core/generate/providers/outputs.h"
#include "core/generate/providers/wired_provider.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cw {
namespace {

constexpr int mostRequestMiB = 10;

QJsonValue withBareBase64(const QJsonValue& value) {
    if (value.isString())
        return bytesOfDataUri(value.toString()).isEmpty() ? value : QJsonValue(value.toString().section(',', 1));
    QJsonArray items;
    for (const QJsonValue item : value.toArray()) items.append(withBareBase64(item));
    if (!value.isObject()) return value.isArray() ? QJsonValue(items) : value;
    QJsonObject fields = value.toObject();
    for (QJsonValueRef field : fields) field = withBareBase64(field);
    return fields;
}

/// A worker that crashes leaves JSON in a string, with its whole traceback.
QString errorOf(const QJsonValue& answer) {
    const QJsonValue crash = QJsonDocument::fromJson(answer["error"].toString().toUtf8()).object();
    return crash["error_message"].toString(complaintIn(QJsonArray{answer["error"], answer["output"]["error"]}));
}

/// An endpoint of the artist's own: its worker decides what goes in and what comes out.
class RunPodProvider : public WiredProvider {
public:
    explicit RunPodProvider(const Account& account)
        : WiredProvider(
              {.service = "runpod", .keyed = {"api.runpod.ai", "api.runpod.io"}, .domains = {"runpod.ai", "runpod.io"}},
              account) {}

    QJsonValue upload(const QString& path, const Job&) const override {
        return parcelOf(path, mostRequestMiB).dataUri();
    }

    Standing submit(const Request& request, const QString&, const Job& job) const override {
        const QJsonValue input =
            request.extra["files"] == "base64" ? withBareBase64(request.input) : QJsonValue(request.input);
        QJsonObject body{{"input", input}};
        if (request.extra["policy"].isObject()) body["policy"] = request.extra["policy"];
        const HttpCall call = postOf(at("/v2/" + modelPath(request.model, 1, 1) + "/run"), body);
        if (call.body.size() > qsizetype(mostRequestMiB) << 20)
            throw unsendable(
                QObject::tr("With its files, the request is more than the %1 MiB that it takes.").arg(mostRequestMiB),
                QObject::tr("Use a smaller picture or a shorter clip."));
        Standing standing = accepted(line().ask(call, Errand::Submit, job).value("id"));
        standing.ticket["endpoint"] = request.model;
        return standing;
    }

    Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const override {
        const QJsonObject answer = line().ask({.url = urlOf(ticket, "status")}, Errand::Poll, job);
        const QString status = answer["status"].toString();
        if (status == "FAILED") throw failure(errorOf(answer));
        if (status == "TIMED_OUT") throw failure(QObject::tr("It ran out of time"));
        if (status == "CANCELLED") throw line().setback(Setback::Kind::Withdrawn, Billing::Perhaps);
        if (status != "COMPLETED")
            return standingOf(ticket, status == "IN_QUEUE" ? Standing::State::Queued : Standing::State::Running);
        if (!answer.contains("output"))
            throw line().setback(Setback::Kind::Empty, Billing::Perhaps,
                                 QObject::tr("The result may have been too large to return"));
        const QList<Output> outputs = outputsUnderOutput(answer, request, BareBase64::IsFile);
        if (outputs.isEmpty() && !errorOf(answer).isEmpty()) throw failure(errorOf(answer));
        Standing standing = finished(outputs, ticket);
        standing.seed = seedIn(answer["output"]);
        return standing;
    }

    void cancel(const QJsonObject& ticket, const Job& job) const override {
        askToStop({"POST", urlOf(ticket, "cancel")}, job);
    }

    void checkAccount(const Job& job) const override {
        const HttpAnswer answer = line().send({.url = QUrl("https://api.runpod.io/v2/serverless")}, Errand::Free, job);
        // A key that may run only one endpoint is known, but may not list them.
        const bool isRestricted = answer.status == 403 && !answer.json().isEmpty();
        if (!isRestricted) line().require(answer, Errand::Free);
        if (QJsonDocument::fromJson(answer.body).isNull()) throw line().unreadable(Errand::Free);
    }

private:
    QUrl urlOf(const QJsonObject& ticket, const QString& verb) const {
        return at("/v2/" + partOf(ticket, "endpoint") + '/' + verb + '/' + partOf(ticket));
    }
};

}  // namespace

std::unique_ptr<Provider> makeRunPod(const Account& account) {
    return std::make_unique<RunPodProvider>(account);
}

}  // namespace cw
