#include "core/generate/providers/outputs.h"
#include "core/generate/providers/wired_provider.h"

#include <QRegularExpression>

namespace cw {
namespace {

constexpr int mostFileMiB = 100;

/// The 64 hex digits of "owner/name:version", or of an id that is only a version. Empty for "owner/name".
QString versionIn(const QString& model) {
    static const QRegularExpression version(R"((?:\A|:)([0-9a-f]{64})\z)");
    return version.match(model).captured(1);
}

/// A model that picks its own seed usually prints it.
std::optional<qint64> seedInLogs(const QString& logs) {
    static const QRegularExpression seed(R"(Using seed:? (\d{1,18})\b)");
    const QRegularExpressionMatch match = seed.match(logs);
    return match.hasMatch() ? std::optional(match.captured(1).toLongLong()) : std::nullopt;
}

class ReplicateProvider : public WiredProvider {
public:
    explicit ReplicateProvider(const Account& account)
        : WiredProvider({.service = "replicate",
                         .keyed = {"api.replicate.com", "replicate.delivery", "*.replicate.delivery"},
                         .domains = {"replicate.com", "replicate.delivery"}},
                        account) {}

    QJsonValue upload(const QString& path, const Job& job) const override {
        const FormFields form{{"content", parcelOf(path, mostFileMiB)},
                              {"metadata", {"blob", "application/json", "{}"}}};
        const QJsonValue file = line().ask(formOf(at("/v1/files"), form), Errand::Free, job);
        if (!isWebUrl(QUrl(file["urls"]["get"].toString()))) throw line().unreadable(Errand::Free);
        return file["urls"]["get"];
    }

    Standing submit(const Request& request, const QString&, const Job& job) const override {
        if (const QString version = versionIn(request.model); !version.isEmpty())
            return submitTo(version, request, job);
        const QString model = "/v1/models/" + modelPath(request.model, 2, 2);
        const HttpAnswer answer =
            line().send(postOf(at(model + "/predictions"), {{"input", request.input}}), Errand::Submit, job);
        if (answer.status == 404) {
            // Only official models run by name, and nothing in a name shows which those are.
            const QJsonValue page = line().send({.url = at(model)}, Errand::Free, job).json();
            if (const QString latest = versionIn(page["latest_version"]["id"].toString()); !latest.isEmpty())
                return submitTo(latest, request, job);
        }
        return accepted(line().objectIn(answer, Errand::Submit).value("id"));
    }

    Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const override {
        const QJsonObject prediction = line().ask({.url = at("/v1/predictions/" + partOf(ticket))}, Errand::Poll, job);
        const QString status = prediction["status"].toString();
        if (status == "failed") throw failure(complaintIn(prediction["error"]));
        if (status == "canceled") throw line().setback(Setback::Kind::Withdrawn, Billing::Perhaps);
        if (status == "aborted") throw line().setback(Setback::Kind::Withdrawn, Billing::No);  // it never started
        if (status != "succeeded")
            return standingOf(ticket, status == "starting" ? Standing::State::Queued : Standing::State::Running);
        if (prediction["data_removed"].toBool())
            throw line().setback(Setback::Kind::Gone, Billing::Perhaps, QObject::tr("Results are kept for an hour"));
        Standing standing = finished(outputsUnderOutput(prediction, request), ticket);
        standing.seed = seedInLogs(prediction["logs"].toString());
        return standing;
    }

    void cancel(const QJsonObject& ticket, const Job& job) const override {
        askToStop({"POST", at("/v1/predictions/" + partOf(ticket) + "/cancel")}, job);
    }

    void download(const Output& output, const QString& path, const Job& job) const override {
        line().download(output, path, job, ProviderLine::Key::IfOwnHost);
    }

    void checkAccount(const Job& job) const override { line().ask({.url = at("/v1/account")}, Errand::Free, job); }

    QJsonObject schemaOf(const QString& model, const Job& job) const override {
        const QString version = versionIn(model);
        const QString path = version.isEmpty() ? modelPath(model, 2, 2)
                                               : modelPath(model.section(':', 0, 0), 2, 2) + "/versions/" + version;
        const QJsonValue page = line().ask({.url = at("/v1/models/" + path)}, Errand::Free, job);
        const QJsonObject document = (version.isEmpty() ? page["latest_version"] : page)["openapi_schema"].toObject();
        if (!document.isEmpty()) return document;
        throw unsendable(QObject::tr("It publishes no settings for this model."),
                         QObject::tr("Add the model to your catalogue file by hand."));
    }

private:
    Standing submitTo(const QString& version, const Request& request, const Job& job) const {
        const QJsonObject body{{"version", version}, {"input", request.input}};
        return accepted(line().ask(postOf(at("/v1/predictions"), body), Errand::Submit, job).value("id"));
    }
};

}  // namespace

std::unique_ptr<Provider> makeReplicate(const Account& account) {
    return std::make_unique<ReplicateProvider>(account);
}

}  // namespace cw
