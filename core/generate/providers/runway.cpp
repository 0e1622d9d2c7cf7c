#include "core/generate/providers/outputs.h"
#include "core/generate/providers/wired_provider.h"

namespace cw {
namespace {

constexpr int mostFileMiB = 200;
constexpr qsizetype mostInlineBytes = 3'700'000;  // a data URI may be 5 MB, and base64 adds a third
constexpr double nearlyDone = 0.9;                // of a task's progress

QString routeOf(const Request& request) {
    if (request.medium == Medium::Image) return "text_to_image";
    if (request.input.contains("videoUri")) return "video_to_video";
    return request.input.contains("promptImage") ? "image_to_video" : "text_to_video";
}

bool isWaiting(const QJsonValue& task) {
    return task["status"] == "PENDING" || task["status"] == "THROTTLED";
}

class RunwayProvider : public WiredProvider {
public:
    explicit RunwayProvider(const Account& account)
        : WiredProvider({.service = "runway",
                         .keyed = {"api.dev.runwayml.com"},
                         .domains = {"runwayml.com"},
                         .headers = {{"X-Runway-Version", "2024-11-06"}}},
                        account) {}

    QJsonValue upload(const QString& path, const Job& job) const override {
        const Parcel parcel = parcelOf(path, mostFileMiB);
        if (parcel.bytes.size() <= mostInlineBytes) return parcel.dataUri();
        const QJsonObject place = line().ask(
            postOf(at("/v1/uploads"), {{"filename", parcel.name}, {"type", "ephemeral"}}), Errand::Free, job);
        const QUrl target(place["uploadUrl"].toString());
        if (!isWebUrl(target) || !place["runwayUri"].isString()) throw line().unreadable(Errand::Free);
        FormFields form;
        const QJsonObject fields = place["fields"].toObject();
        for (const QString& name : fields.keys()) form.append({name, {.bytes = fields[name].toString().toUtf8()}});
        form.append({"file", parcel});
        store(formOf(target, form), job);
        return place["runwayUri"];
    }

    Standing submit(const Request& request, const QString&, const Job& job) const override {
        QJsonObject body = request.input;
        body["model"] = request.model;
        return accepted(line().ask(postOf(at("/v1/" + routeOf(request)), body), Errand::Submit, job).value("id"));
    }

    Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const override {
        const QJsonObject task = line().ask({.url = urlOf(ticket)}, Errand::Poll, job);
        const Billing billing = task["cost"]["credits"] == 0 ? Billing::No : Billing::Perhaps;
        if (task["status"] == "CANCELLED") throw line().setback(Setback::Kind::Withdrawn, billing);
        if (task["status"] == "FAILED")
            throw failure((task["failure"].toString() + ' ' + task["failureCode"].toString()).trimmed(), billing);
        if (task["status"] == "SUCCEEDED") return finished(outputsUnderOutput(task, request), ticket);
        return standingOf(ticket, isWaiting(task) ? Standing::State::Queued : Standing::State::Running);
    }

    /// The call that cancels a task also deletes a finished one, with the clip that has been paid for.
    void cancel(const QJsonObject& ticket, const Job& job) const override {
        const HttpAnswer answer = line().send({.url = urlOf(ticket)}, Errand::Poll, job);
        if (answer.status == 404) return;
        const QJsonObject task = line().objectIn(answer, Errand::Poll);
        if (isWaiting(task) || (task["status"] == "RUNNING" && task["progress"].toDouble() < nearlyDone))
            askToStop({"DELETE", urlOf(ticket)}, job);
    }

    void checkAccount(const Job& job) const override { line().ask({.url = at("/v1/organization")}, Errand::Free, job); }

private:
    QUrl urlOf(const QJsonObject& ticket) const { return at("/v1/tasks/" + partOf(ticket)); }
};

}  // namespace

std::unique_ptr<Provider> makeRunway(const Account& account) {
    return std::make_unique<RunwayProvider>(account);
}

}  // namespace cw
