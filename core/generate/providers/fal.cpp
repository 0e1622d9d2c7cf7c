#include "core/base/safe_files.h"
#include "core/generate/providers/outputs.h"

#include "core/generate/providers/wired_provider.h"

#include <QFileInfo>
#include <QJsonArray>

namespace cw {
namespace {

// Both as in fal's own client.
constexpr int mostWholeMiB = 90;
constexpr qsizetype partBytes = qsizetype(10) << 20;
constexpr int mostIdParts = 12;

/// The ticket's key for each of a job's URLs, and what follows the job's id in it.
const QMap<QString, QString> jobUrls{{"status_url", "/status"}, {"response_url", ""}, {"cancel_url", "/cancel"}};

QUrl below(QUrl url, const QString& part) {
    url.setPath(url.path(QUrl::FullyEncoded) + '/' + part, QUrl::StrictMode);
    return url;
}

QString faultTypeOf(const QJsonObject& status, const HttpAnswer& result) {
    const QString inHeader = result.headers.value("x-fal-error-type");
    return status["error_type"].toString(result.json().value("error_type").toString(inHeader));
}

/// A picture that the filter caught comes back as a success, all black.
QJsonObject withoutBlacked(QJsonObject result, bool& wasAnyBlacked) {
    const QJsonArray flags = result.value("has_nsfw_concepts").toArray();
    wasAnyBlacked = flags.contains(true);
    if (!wasAnyBlacked) return result;
    const QJsonArray images = result.value("images").toArray();
    QJsonArray kept;
    for (qsizetype index = 0; index < images.size(); ++index)
        if (!flags.at(index).toBool()) kept.append(images[index]);
    if (kept.isEmpty()) return {};
    result["images"] = kept;
    return result;
}

class FalProvider : public WiredProvider {
public:
    explicit FalProvider(const Account& account)
        : WiredProvider({.service = "fal",
                         .keyed = {"queue.fal.run", "rest.fal.ai", "api.fal.ai"},
                         .domains = {"fal.run", "fal.ai", "fal.media"},
                         .keyPrefix = "Key "},
                        account) {}

    QJsonValue upload(const QString& path, const Job& job) const override {
        const bool isLarge = QFileInfo(path).size() > qint64(mostWholeMiB) << 20;
        const Parcel parcel = isLarge ? labelledParcel(path) : parcelOf(path, mostWholeMiB);
        const QUrl start(QString("https://rest.fal.ai/storage/upload/%1?storage_type=fal-cdn-v3")
                             .arg(isLarge ? "initiate-multipart" : "initiate"));
        const QJsonObject place =
            line().ask(postOf(start, {{"content_type", parcel.type}, {"file_name", parcel.name}}), Errand::Free, job);
        const QUrl target(place["upload_url"].toString());
        if (!isWebUrl(target) || !isWebUrl(QUrl(place["file_url"].toString()))) throw line().unreadable(Errand::Free);
        if (isLarge)
            putInParts(path, target, job);
        else
            store({"PUT", target, {{"Content-Type", parcel.type.toLatin1()}}, parcel.bytes}, job);
        return place["file_url"];
    }

    Standing submit(const Request& request, const QString&, const Job& job) const override {
        QJsonObject input = request.input;
        // It would take the result out of the artist's history, the only place to find a lost one.
        input.remove("sync_mode");
        const QUrl url = at('/' + modelPath(request.model, 2, mostIdParts));
        const HttpAnswer answer = line().send(postOf(url, input), Errand::Submit, job);
        if (answer.status == 422) throw line().setbackOf(answer, Errand::Result);  // fal may bill bad input
        const QJsonObject body = line().objectIn(answer, Errand::Submit);
        Standing standing = accepted(body["request_id"]);
        // A job's URLs keep only the owner and the name, and the namespace before them if there is one.
        const QStringList parts = request.model.split('/');
        const int owner = parts.size() > 2 && QStringList{"workflows", "comfy"}.contains(parts[0]) ? 1 : 0;
        if (owner > 0) standing.ticket["namespace"] = parts[0];
        standing.ticket["owner"] = parts[owner];
        standing.ticket["app"] = parts[owner + 1];
        for (const QString& key : jobUrls.keys())
            if (const QUrl given = line().ownOr(body[key], {}); !given.isEmpty())
                standing.ticket[key] = given.toString(QUrl::FullyEncoded);
        if (body["queue_position"].isDouble()) standing.place = body["queue_position"].toInt();
        return standing;
    }

    Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const override {
        const QJsonObject status = line().ask({.url = urlOf(ticket, "status_url")}, Errand::Poll, job);
        if (status["status"] == "COMPLETED") return resultOf(request, ticket, status, job);
        if (status["status"] != "IN_QUEUE") return standingOf(ticket, Standing::State::Running);
        Standing standing = standingOf(ticket, Standing::State::Queued);
        if (status["queue_position"].isDouble()) standing.place = status["queue_position"].toInt();
        return standing;
    }

    void cancel(const QJsonObject& ticket, const Job& job) const override {
        askToStop({"PUT", urlOf(ticket, "cancel_url")}, job);
    }

    void checkAccount(const Job& job) const override {
        // Prices are free to ask for, but only with a key.
        const QUrl url("https://api.fal.ai/v1/models/pricing?endpoint_id=fal-ai/z-image/turbo");
        const HttpAnswer answer = line().send({.url = url}, Errand::Free, job);
        const bool hasModelGone = answer.status == 404 && !answer.json().isEmpty();
        if (!hasModelGone) std::ignore = line().objectIn(answer, Errand::Free);
    }

    QJsonObject schemaOf(const QString& model, const Job& job) const override {
        const QUrl url("https://fal.ai/api/openapi/queue/openapi.json?endpoint_id=" + modelPath(model, 2, mostIdParts));
        const QJsonObject document =
            line().objectIn(line().send({.url = url}, Errand::Free, job, ProviderLine::Key::Never), Errand::Free);
        if (!document.contains("components")) throw line().unreadable(Errand::Free);
        return document;
    }

private:
    QUrl urlOf(const QJsonObject& ticket, const QString& key) const {
        const QString space = ticket.contains("namespace") ? '/' + partOf(ticket, "namespace") : QString();
        const QString app = space + '/' + partOf(ticket, "owner") + '/' + partOf(ticket, "app");
        return line().ownOr(ticket[key], at(app + "/requests/" + partOf(ticket) + jobUrls[key]));
    }

    void putInParts(const QString& path, const QUrl& target, const Job& job) const {
        QJsonArray parts;
        QByteArray unsent;
        const auto putPart = [&] {
            const qsizetype number = parts.size() + 1;
            const HttpAnswer answer = store({"PUT",
                                             below(target, QString::number(number)),
                                             {{"Content-Type", "application/octet-stream"}},
                                             unsent.left(partBytes)},
                                            job.part(0, 0));
            const QString etag = answer.json().value("etag").toString(answer.headers.value("etag"));
            if (etag.isEmpty()) throw line().unreadable(Errand::Free);
            parts.append(QJsonObject{{"partNumber", qint64(number)}, {"etag", etag}});
            unsent.remove(0, partBytes);
        };
        readInPieces(path, job, [&](const QByteArray& piece) {
            for (unsent += piece; unsent.size() >= partBytes;) putPart();
        });
        if (!unsent.isEmpty()) putPart();
        store(postOf(below(target, "complete"), {{"parts", parts}}), job);
    }

    /// There is no failed status: how a job went shows only here.
    Standing resultOf(const Request& request, const QJsonObject& ticket, const QJsonObject& status,
                      const Job& job) const {
        const HttpCall call{.url = urlOf(ticket, "response_url")};
        HttpAnswer answer = line().send(call, Errand::Result, job);
        // Only a fault that is there twice is taken for the job's own, which gives the job up.
        if (answer.status >= 500 && !faultTypeOf(status, answer).isEmpty())
            answer = line().send(call, Errand::Result, job);
        if (answer.status == 202) return standingOf(ticket, Standing::State::Running);
        if (!answer.isSuccess()) throw failureOf(status, answer);
        bool wasAnyBlacked = false;
        const QJsonObject result = withoutBlacked(line().objectIn(answer, Errand::Result), wasAnyBlacked);
        const QList<Output> outputs = outputsIn(result, request);
        if (outputs.isEmpty() && wasAnyBlacked)
            throw line().setback(Setback::Kind::Refused, Billing::Perhaps, QObject::tr("The picture came back black"));
        if (outputs.isEmpty() && !complaintIn(status).isEmpty()) throw failureOf(status, answer);
        Standing standing = finished(outputs, ticket);
        standing.seed = seedIn(result);
        return standing;
    }

    Setback failureOf(const QJsonObject& status, const HttpAnswer& answer) const {
        const QString type = faultTypeOf(status, answer);
        const QString said = complaintIn(QJsonArray{status, answer.json()});
        if (type.contains("cancel") || (answer.status == 400 && said.contains("cancel", Qt::CaseInsensitive)))
            return line().setback(Setback::Kind::Withdrawn, Billing::Perhaps);
        // A 5xx that names no fault, or asks for a wait, may be a gateway's, with the result safe behind it.
        const bool isJobsOwn = (!type.isEmpty() && retryAfterOf(answer).count() == 0) || !complaintIn(status).isEmpty();
        if (!isJobsOwn || (answer.status < 500 && !answer.isSuccess())) return line().setbackOf(answer, Errand::Result);
        return asVerdict(line().setback(kindOfFailure(type + ' ' + said),
                                        answer.isSuccess() ? Billing::Perhaps : Billing::No,
                                        said.isEmpty() ? type : said));
    }
};

}  // namespace

std::unique_ptr<Provider> makeFal(const Account& account) {
    return std::make_unique<FalProvider>(account);
}

}  // namespace cw
