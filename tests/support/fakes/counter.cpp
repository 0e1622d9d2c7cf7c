#include "tests/support/fakes/counter.h"

namespace cw::test {
namespace {

constexpr qsizetype longestShown = 1 << 20;  // bytes of a file that the record gives whole

bool isFile(const WireCall& call) {
    return isCall(call, "GET", "/files/[^/]+");
}

WireReply page(int status, const QByteArray& title) {
    return {status, "<html><body><h1>" + title + "</h1></body></html>", {{"Content-Type", "text/html"}}};
}

QJsonObject objectOf(const QMap<QString, QString>& map) {
    QJsonObject object;
    for (const QString& name : map.keys()) object[name] = map[name];
    return object;
}

QJsonObject contentOf(const QByteArray& bytes) {
    return {{"size", qint64(bytes.size())}, {"base64", QString(bytes.left(longestShown).toBase64())}};
}

}  // namespace

WireReply FakeCounter::receive(const WireCall& call) {
    std::unique_lock lock(mutex);
    if (call.path == "/_calls") return record();
    const Step step = isFile(call) ? Step::Download : dialect->stepOf(call);
    calls.append({step, call});
    const auto isFree = [this, step] { return !held.contains(step); };
    if (step != Step::Submit && step != Step::Download) released.wait(lock, isFree);
    WireReply reply = plannedReply(call, step);
    if (step == Step::Submit && !dialect->hasQueue()) released.wait_for(lock, books.runTime, [] { return false; });
    if (step == Step::Download && !isFree() && !reply.halfWay && !reply.body.isEmpty()) {
        reply.halfWay = [this, isFree] {
            std::unique_lock relocked(mutex);
            released.wait(relocked, isFree);
            return true;
        };
    } else {
        released.wait(lock, isFree);
    }
    return reply;
}

WireReply FakeCounter::plannedReply(const WireCall& call, Step step) {
    QList<Plan>& due = plans[step];
    if (due.isEmpty()) return honestReply(call, step);
    const Plan plan = --due.first().times > 0 ? due.first() : due.takeFirst();
    const Mishap* mishap = std::get_if<Mishap>(&plan.what);
    return mishap ? spoiltReply(call, step, *mishap) : std::get<WireReply>(plan.what);
}

WireReply FakeCounter::honestReply(const WireCall& call, Step step) {
    if (step == Step::Other) return dialect->refusal(Mishap::Expired, {});
    const QString sent = dialect->keyIn(call);
    if (!key.isEmpty() && dialect->needsKey(call, step) && (takesAnyKey ? sent.isEmpty() : sent != key))
        return dialect->refusal(Mishap::BadKey, sent);
    return isFile(call) ? books.download(call.path.section('/', -1)) : dialect->reply(call, step, books);
}

WireReply FakeCounter::spoiltReply(const WireCall& call, Step step, Mishap mishap) {
    WireReply reply = mishap < Mishap::Busy ? honestReply(call, step) : dialect->refusal(mishap, dialect->keyIn(call));
    reply.isDropped = mishap == Mishap::Drop;
    if (mishap == Mishap::CutOff) reply.halfWay = [] { return false; };
    if (mishap == Mishap::Garbled) reply = page(200, "Sign in to this network");
    if (mishap == Mishap::BadGateway) reply = page(502, "502 Bad Gateway");
    if (mishap == Mishap::Unavailable) reply = page(503, "503 Service Unavailable");
    if (mishap == Mishap::Unavailable || mishap == Mishap::Busy)
        reply.headers["Retry-After"] = QString::number(retryAfter);
    return reply;
}

WireReply FakeCounter::record() const {
    const QStringList stepWords{"upload", "submit", "poll", "result", "download", "cancel", "check", "schema", "other"};
    QJsonArray all;
    for (const auto& [step, call] : calls) {
        QJsonArray parts;
        for (const WirePart& part : call.parts)
            parts.append(QJsonObject{{"name", part.name},
                                     {"fileName", part.fileName},
                                     {"type", part.type},
                                     {"content", contentOf(part.bytes)}});
        all.append(QJsonObject{{"step", stepWords[int(step)]},
                               {"method", call.method},
                               {"path", call.path},
                               {"query", objectOf(call.query)},
                               {"headers", objectOf(call.headers)},
                               {"json", call.json()},
                               {"body", contentOf(call.body)},
                               {"parts", parts}});
    }
    return jsonReply({{"calls", all}, {"submits", qint64(books.jobs.size())}});
}

}  // namespace cw::test
