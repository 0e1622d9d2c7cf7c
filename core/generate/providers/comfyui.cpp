#include "core/generate/providers/comfy_graph.h"
#include "core/generate/providers/outputs.h"
#include "core/generate/providers/wired_provider.h"

#include <QJsonArray>

#include <algorithm>

namespace cw {
namespace {

constexpr int mostFileMiB = 1024;  // the server has a limit of its own, which the artist may raise

class ComfyUiProvider : public WiredProvider {
public:
    explicit ComfyUiProvider(const Account& account) : WiredProvider({"comfyui"}, account) {}

    QJsonValue upload(const QString& path, const Job& job) const override {
        const QJsonObject file =
            line().ask(formOf(at("/upload/image"), {{"image", parcelOf(path, mostFileMiB)}}), Errand::Free, job);
        const QString name = file["name"].toString(), folder = file["subfolder"].toString();
        if (name.isEmpty()) throw line().unreadable(Errand::Free);
        return folder.isEmpty() ? name : folder + '/' + name;
    }

    Standing submit(const Request& request, const QString& orderId, const Job& job) const override {
        // Without a client id, a graph that is served from the cache may list no outputs.
        QJsonObject body{{"client_id", orderId}, {"prompt_id", orderId}};
        try {
            body["prompt"] = filledWorkflow(request);
        } catch (const Error& error) {
            throw unsendable(error.cause, error.remedy);
        }
        const HttpAnswer answer = line().send(postOf(at("/prompt"), body), Errand::Submit, job);
        const QString faults = nodeErrorsText(answer.json().value("node_errors").toObject());
        if (answer.status == 400) throw cannotRun(faults.isEmpty() ? complaintIn(answer.json()) : faults);
        Standing standing = accepted(line().objectIn(answer, Errand::Submit).value("prompt_id"));
        // The sound outputs run and the others are dropped, which matters only if ours was among those.
        if (!faults.isEmpty()) standing.ticket["faults"] = line().quoted(faults);
        return standing;
    }

    Standing poll(const Request& request, const QJsonObject& ticket, const Job& job) const override {
        // In this order, a job that ends between the two calls is not taken for lost.
        if (const std::optional<Standing> standing = inQueue(ticket, job)) return *standing;
        const QJsonValue record = recordOf(ticket, job);
        if (!record.isObject()) {
            Setback lost = line().setback(Setback::Kind::Gone, Billing::No);
            lost.remedy = QObject::tr("ComfyUI was restarted, or the job was deleted there. Order it again.");
            throw Setback(lost);
        }
        if (record["status"]["status_str"] == "error") throw failureIn(record["status"]["messages"].toArray());
        const QList<Output> saved = outputsIn(urlsIn(record["outputs"], "output"), request);
        if (!saved.isEmpty()) return finished(saved, ticket);
        if (ticket.contains("faults")) throw cannotRun(ticket["faults"].toString());
        const QList<Output> previews = outputsIn(urlsIn(record["outputs"], "temp"), request);
        if (!previews.isEmpty()) return finished(previews, ticket);
        throw line().setback(Setback::Kind::Empty, Billing::No, QObject::tr("The workflow saved no file"));
    }

    void cancel(const QJsonObject& ticket, const Job& job) const override {
        askToStop(postOf(at("/queue"), {{"delete", QJsonArray{partOf(ticket)}}}), job);
        // Older servers ignore the id and stop whatever is running, so it must be ours.
        if (const auto standing = inQueue(ticket, job); standing && standing->state == Standing::State::Running)
            askToStop(postOf(at("/interrupt"), {{"prompt_id", partOf(ticket)}}), job);
    }

    std::optional<Standing> search(const QString& orderId, const Job& job) const override {
        const QJsonObject ticket{{"id", orderId}};
        if (const std::optional<Standing> standing = inQueue(ticket, job)) return standing;
        if (!recordOf(ticket, job).isObject()) return {};
        return standingOf(ticket, Standing::State::Running);  // a poll tells how it ended
    }

    void checkAccount(const Job& job) const override {
        if (!line().ask({.url = at("/system_stats")}, Errand::Free, job).contains("system"))
            throw line().unreadable(Errand::Free);
    }

private:
    std::optional<Standing> inQueue(const QJsonObject& ticket, const Job& job) const {
        const QString id = partOf(ticket);
        const QJsonObject queue = line().ask({.url = at("/queue")}, Errand::Poll, job);
        for (const QJsonValue entry : queue["queue_running"].toArray())
            if (entry[1] == id) return standingOf(ticket, Standing::State::Running);
        const QJsonArray pending = queue["queue_pending"].toArray();
        for (const QJsonValue entry : pending) {
            if (entry[1] != id) continue;
            Standing standing = standingOf(ticket, Standing::State::Queued);
            // The list is a heap: the number at the head of each entry gives the order.
            standing.place = int(std::count_if(pending.begin(), pending.end(), [&](const QJsonValue& other) {
                return other[0].toDouble() < entry[0].toDouble();
            }));
            return standing;
        }
        return {};
    }

    QJsonValue recordOf(const QJsonObject& ticket, const Job& job) const {
        return line().ask({.url = at("/history/" + partOf(ticket))}, Errand::Poll, job).value(partOf(ticket));
    }

    /// For each node, where to fetch its files from one of the server's folders. Add-ons list them under any key.
    QJsonObject urlsIn(const QJsonValue& outputs, const QString& folder) const {
        const auto encoded = [](const QJsonValue& text) {
            return QString::fromLatin1(QUrl::toPercentEncoding(text.toString()));
        };
        QJsonObject urls;
        for (const QString& node : outputs.toObject().keys())
            for (const QJsonValue list : outputs[node].toObject())
                for (const QJsonValue file : list.toArray()) {
                    if (!file["filename"].isString() || file["type"].toString("output") != folder) continue;
                    const QUrl url = at("/view?filename=" + encoded(file["filename"]) +
                                        "&subfolder=" + encoded(file["subfolder"]) + "&type=" + folder);
                    urls[node] = urls.value(node).toArray() + url.toString(QUrl::FullyEncoded);
                }
        return urls;
    }

    Setback cannotRun(const QString& faults) const {
        return unsendable(QObject::tr("The workflow cannot run. (%1)").arg(faults),
                          QObject::tr("Open it in ComfyUI and mend it, or install what it lacks."));
    }

    Setback failureIn(const QJsonArray& messages) const {
        QString said;
        for (const QJsonValue message : messages) {
            if (message[0] == "execution_interrupted") return line().setback(Setback::Kind::Withdrawn, Billing::No);
            if (message[0] == "execution_error")
                said = QObject::tr("Node %1, %2: %3")
                           .arg(message[1]["node_id"].toString(), message[1]["node_type"].toString(),
                                message[1]["exception_message"].toString());
        }
        return line().setback(Setback::Kind::Failed, Billing::No, said);
    }
};

}  // namespace

std::unique_ptr<Provider> makeComfyUi(const Account& account) {
    return std::make_unique<ComfyUiProvider>(account);
}

}  // namespace cw
