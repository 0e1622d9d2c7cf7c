#include "core/generate/queue/courier.h"

#include "core/base/safe_files.h"
#include "core/generate/queue/events.h"
#include "core/generate/queue/inspection.h"
#include "core/generate/queue/scribe.h"
#include "core/project/store.h"

#include <QDir>
#include <QJsonArray>
#include <QScopeGuard>

namespace cw {
namespace {

using Kind = Setback::Kind;

QString nameFor(const Order& order) {
    constexpr qsizetype longest = 40;  // characters; what the library shows
    const Purpose& purpose = order.purpose;
    QStringList tags{purpose.action, purpose.kind == "clip" ? QString() : purpose.kind, purpose.facing};
    tags.removeAll(QString());
    if (!purpose.action.isEmpty() || purpose.kind == "view") return tags.join('_');
    const QString words = order.request.prompt.simplified();
    if (words.isEmpty()) return order.request.model;
    return words.size() <= longest ? words
                                   : words.left(longest).section(' ', 0, words.left(longest).contains(' ') ? -2 : -1);
}

Asset recordOf(const Order& order, const Inspection& found) {
    const Request& request = order.request;
    return {.name = nameFor(order),
            .origin = Asset::Origin::Generated,
            .size = found.size,
            .frameCount = found.frameCount,
            .making = {{"medium", wordOf(request.medium)},
                       {"provider", request.provider},
                       {"model", request.model},
                       {"prompt", request.prompt},
                       {"seed", order.seed ? QJsonValue(*order.seed) : QJsonValue()},
                       {"references", QJsonArray::fromStringList(assetsIn(request.input))},
                       {"cost", request.cost.dollars},
                       {"input", request.input},
                       {"order", order.id}}};
}

Setback unusable(const Order& order, const QString& why) {
    return asSetback({order.request.model, QObject::tr("What came back cannot be used. %1").arg(why),
                      QObject::tr("Order it again, or try another model.")},
                     Kind::Empty);
}

}  // namespace

QString Courier::incomingPath(qsizetype index) const {
    return scribe->store()->cacheFolder() + QString("/incoming/%1-%2").arg(order.id).arg(index);
}

void Courier::keepAnswer() {
    makeFolder(scribe->store()->cacheFolder());
    makeFolder(QFileInfo(incomingPath(0)).path());
    qsizetype kept = 0;
    for (const Output& output : std::as_const(outputs)) {
        if (output.bytes.isEmpty()) continue;
        if (const QString path = incomingPath(kept++) + "-answer"; !QFileInfo::exists(path))
            writeAtomically(path, output.bytes);
    }
}

QList<Output> Courier::keptAnswer() const {
    constexpr qint64 downloadBytes = qint64(2) << 30;
    QList<Output> kept;
    while (QFileInfo::exists(incomingPath(kept.size()) + "-answer"))
        kept.append({.bytes = readWhole(incomingPath(kept.size()) + "-answer", downloadBytes)});
    return kept;
}

void Courier::refreshOutputs() {
    if (outputs.isEmpty()) {
        outputs = keptAnswer();
        for (const QString& url : std::as_const(order.urls)) outputs.append({.url = url});
    }
    if (order.ticket.isEmpty() || !provider || !(isRetry || outputs.isEmpty())) return;
    try {
        const Standing standing = provider->poll(order.request, order.ticket, job);
        if (standing.state == Standing::State::Done) noteReady(standing);
    } catch (const Setback&) {
        if (outputs.isEmpty()) throw;  // a file may outlive the record of its job
    }
}

void Courier::fetch() {
    refreshOutputs();
    keepAnswer();
    QStringList results, extras;
    std::optional<Setback> loss;
    for (qsizetype index = 0; index < outputs.size(); ++index) {
        const QString path = incomingPath(index);
        QString named;
        const auto tidy = qScopeGuard([&] {
            removeEntry(path);
            if (!named.isEmpty()) removeEntry(named);
        });
        Inspection found;
        try {
            if (outputs[index].bytes.isEmpty())
                provider->download(outputs[index], path, job);
            else
                writeAtomically(path, outputs[index].bytes);
            try {
                found = inspect(path, job);
            } catch (const Error& fault) {
                throw unusable(order, fault.cause);
            }
        } catch (const Setback& met) {
            if (met.kind == Kind::NotSent && results.isEmpty()) throw;
            if (!loss) loss = met;
            continue;
        }
        named = path + '.' + found.ending;
        removeEntry(named);
        if (!QFile::rename(path, named)) throw cannotWrite(named, QObject::tr("the file cannot be renamed"));
        // An error page is text too, and is no part of a result.
        const bool fits = found.media.contains(order.request.medium);
        if (fits || found.ending != "txt" || !results.isEmpty())
            (fits ? results : extras).append(scribe->store()->addAsset(recordOf(order, found), {named}, job).asset.id);
    }
    if (results.isEmpty() && !keptAnswer().isEmpty())
        throw asSetback(
            {order.request.model, loss.value_or(unusable(order, {})).cause.trimmed(),
             QObject::tr("It is kept as it came in %1.").arg(QDir::toNativeSeparators(incomingPath(0) + "-answer"))},
            Kind::Empty);
    if (results.isEmpty())
        throw loss.value_or(outputs.isEmpty() ? unusable(order, QObject::tr("Its file is no longer there."))
                                              : unusable(order, QObject::tr("It is another kind of file.")));
    const bool canRetry = !order.urls.isEmpty();
    if (loss && canRetry && !isLastTry) throw Setback(*loss);
    results += extras;
    results.removeDuplicates();
    const QJsonObject done = events::done(order.id, results);
    scribe->note(loss && canRetry
                     ? events::fetchable(done, {loss->subject,
                                                QObject::tr("A part of the result is missing. %1").arg(loss->cause),
                                                QObject::tr("Fetch it again, which costs nothing.")})
                     : done);
    scribe->flush();
    for (qsizetype index = 0; index < outputs.size(); ++index) removeEntry(incomingPath(index) + "-answer");
}

}  // namespace cw
