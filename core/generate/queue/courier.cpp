#include "core/generate/queue/courier.h"

#include "core/base/task.h"
#include "core/generate/queue/events.h"
#include "core/generate/queue/scribe.h"
#include "core/generate/queue/uploads.h"
#include "core/project/store.h"

#include <QFileInfo>
#include <QJsonArray>

namespace cw {

using Kind = Setback::Kind;

bool isVerdict(const Setback& setback) {
    return QList{Kind::BadInput, Kind::Refused, Kind::Empty, Kind::Failed, Kind::Withdrawn}.contains(setback.kind);
}

Setback asSetback(const Error& error, Kind kind) {
    Setback setback(error.subject, error.cause, error.remedy);
    setback.kind = kind;
    return setback;
}

void Courier::run() {
    const auto work = [this](const Job&) {
        try {
            if (step == Step::Send) return send();
            if (step == Step::Search) return search();
            return step == Step::Poll ? poll() : fetch();
        } catch (const Setback& met) {
            setback = met;
        }
    };
    // Trouble on this machine, such as a full disk, is waited out as a lost network is.
    if (const Ending ending = attempt(order.request.model, makeTask(work, [] {}), job); ending.error)
        setback = asSetback(*ending.error, Kind::NotSent);
    scribe->tryToFlush();
}

void Courier::endWith(const Setback& verdict) {
    const bool isCancelled = verdict.kind == Kind::Withdrawn;
    scribe->note(events::ended(order.id, isCancelled ? Order::State::Cancelled : Order::State::Failed,
                               order.isSent && verdict.mayBeBilled,
                               isCancelled && order.isCancelAsked ? std::nullopt : std::optional<Error>(verdict)));
}

void Courier::send() {
    scribe->flush();  // no picture leaves the machine for an order that cannot be recorded
    scribe->reserveRoom();
    Request request = order.request;
    const AssetShelf& assets = scribe->store()->assets();
    try {
        request.input = withFiles(request.input, [&](const QString& id) {
            if (assets.health(id) != AssetShelf::Health::Sound || !QFileInfo::exists(assets.pathOf(id)))
                throw asSetback({assets.find(id).value_or(Asset{.name = id}).name,
                                 QObject::tr("The project's copy is missing or damaged, so nothing was sent."),
                                 QObject::tr("Import the same file again, then order again.")},
                                Kind::BadInput);
            return uploads->of(id, [&] { return provider->upload(assets.pathOf(id), job); });
        });
    } catch (const Setback& met) {
        if (!isVerdict(met)) throw;
        return endWith(met);
    }
    job.checkpoint(0);
    scribe->note(events::intent(order));
    try {
        scribe->flush();
    } catch (...) {
        scribe->note(events::about(order.id, "unsent"));
        throw;
    }
    submit(request);
}

void Courier::submit(const Request& request) {
    order.isSent = true;
    job = Job();  // from here on there is money at stake
    Standing standing;
    try {
        standing = provider->submit(request, order.id, job);
    } catch (const Setback& met) {
        if (met.kind == Kind::NoAnswer) throw;
        if (isVerdict(met) || met.kind == Kind::Gone) return endWith(met);
        scribe->note(events::about(order.id, "unsent"));
        throw;
    }
    accept(standing);
}

void Courier::accept(const Standing& standing) {
    const bool isDone = standing.state == Standing::State::Done;
    outputs = standing.outputs;
    // The answer may hold the only copy. If the disk will not take it, the fetch says so and it stays in memory.
    if (isDone) std::ignore = attempt({}, makeTask([this](const Job&) { keepAnswer(); }, [] {}), Job());
    order.ticket = standing.ticket;
    place = standing.place;
    scribe->note(events::about(order.id, "accepted", {{"remote", standing.remoteId}, {"ticket", standing.ticket}}));
    if (!isDone) return;
    noteReady(standing);
    if (order.urls.isEmpty()) {
        step = Step::Fetch;
        fetch();
    }
}

void Courier::noteReady(const Standing& standing) {
    outputs = standing.outputs;
    order.urls.clear();
    for (const Output& output : standing.outputs)
        if (output.bytes.isEmpty() && !output.url.startsWith("data:")) order.urls.append(output.url);
    if (standing.seed) order.seed = standing.seed;
    scribe->note(events::about(order.id, "ready",
                               {{"urls", QJsonArray::fromStringList(order.urls)},
                                {"seed", order.seed ? QJsonValue(*order.seed) : QJsonValue()}}));
    scribe->tryToFlush();
}

void Courier::search() {
    if (const QList<Output> kept = keptAnswer(); !kept.isEmpty())
        return accept({.state = Standing::State::Done, .outputs = kept});
    if (const std::optional<Standing> found = provider ? provider->search(order.id, job) : std::nullopt)
        return accept(*found);
    throw asSetback({{}, {}, {}}, Kind::Gone);
}

void Courier::poll() {
    if (mustCancel) {
        try {
            provider->cancel(order.ticket, job);
            mustCancel = false;
        } catch (const Setback& met) {
            mustCancel = !isVerdict(met) && met.kind != Kind::Gone;
        }
    }
    try {
        const Standing standing = provider->poll(order.request, order.ticket, job);
        place = standing.place;
        isQueued = standing.state == Standing::State::Queued;
        if (standing.state == Standing::State::Done) noteReady(standing);
    } catch (const Setback& met) {
        // A server may forget a job that it was asked to drop.
        if (met.kind == Kind::Gone && order.isCancelAsked && !met.mayBeBilled)
            return scribe->note(events::ended(order.id, Order::State::Cancelled, false));
        if (!isVerdict(met)) throw;
        endWith(met);
    }
}

}  // namespace cw
