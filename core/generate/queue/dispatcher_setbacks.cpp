#include "core/generate/queue/dispatcher.h"

#include "core/generate/queue/events.h"
#include "core/generate/queue/scribe.h"

#include <QRandomGenerator>

namespace cw {
namespace {

using namespace std::chrono_literals;
using Kind = Setback::Kind;
using State = Order::State;

constexpr int triesUnreachable = 6;  // of a submit: some 8 s, after which the artist should hear of it
constexpr int triesBusy = 30;        // of a submit: some 12 minutes
constexpr int triesForgotten = 3;    // a new job may take a moment to be listed
constexpr int lostAnswersBorne = 3;  // in a row; each may have been billed
constexpr int lostAnswerWeight = 3;  // setbacks that one counts as, so that the next submit waits 2 s

bool needsArtist(const Setback& setback) {
    return setback.kind == Kind::BadKey || setback.kind == Kind::NoCredit;
}

/// A job is seen to be done within an eighth of its time, and many jobs stay under Replicate's 3,000 calls a minute.
std::chrono::nanoseconds pollInterval(std::chrono::nanoseconds age, qsizetype openOrders, bool isFirst) {
    const auto byAge = std::clamp<std::chrono::nanoseconds>(age / 8, 40ms, 5s);
    return isFirst ? byAge : std::max<std::chrono::nanoseconds>(byAge, openOrders * 25ms);
}

QJsonObject givenUp(const Order& order, const Setback& problem) {
    State state = order.results.isEmpty() ? State::Failed : State::Done;
    if (order.isCancelAsked && order.state == State::Running) state = State::Cancelled;
    const QJsonObject failed = events::ended(order.id, state, true, problem);
    // An answer that only the disk refused is still in the cache.
    if (order.ticket.isEmpty() && order.urls.isEmpty() && problem.kind != Kind::NotSent) return failed;
    return events::fetchable(failed, {problem.subject, problem.cause,
                                      QObject::tr("It may have been billed. Fetch it again, which costs nothing.")});
}

}  // namespace

Error Dispatcher::unknownOutcome(const Order& order, const std::optional<Error>& lostAnswer) {
    const Service* service = serviceNamed(order.request.provider);
    const QString cause = lostAnswer ? lostAnswer->cause : QObject::tr("Cyclewright stopped before the answer came.");
    return {service ? service->label : order.request.provider,
            QObject::tr("%1 The outcome is unknown: it may have run and been billed.").arg(cause),
            QObject::tr("Look at the provider's own list of jobs before you order it again.")};
}

Dispatcher::Clock::time_point Dispatcher::after(int setbacks, const Setback& setback) const {
    constexpr int mostDoublings = 20;
    constexpr double jitter = 0.25;  // of the wait, so that orders do not come back all at once
    const std::chrono::milliseconds doubled = m_patience.firstWait * (1 << std::clamp(setbacks - 1, 0, mostDoublings));
    const auto wait = std::min(doubled, m_patience.longestWait) * (1 + QRandomGenerator::global()->bounded(jitter));
    return Clock::now() + std::max(std::chrono::ceil<std::chrono::milliseconds>(wait),
                                   std::min<std::chrono::milliseconds>(setback.retryAfter, 1h));
}

void Dispatcher::settle(Step step, const Courier& courier) {
    Lane& lane = m_lanes[courier.order.request.provider];
    --lane.steps[size_t(step)];
    if (step == Step::Send && courier.order.isSent && !courier.setback) lane.setbacks = lane.lostAnswers = 0;
    takeNews();
    Order& order = *m_book.find(courier.order.id);
    if (order.hasEnded()) return;
    Track& track = m_tracks[order.id];
    track.job.reset();
    track.outputs = courier.outputs;
    if (step == Step::Poll && courier.order.isCancelAsked && !courier.mustCancel) track.hasCancelled = true;
    if (!order.isSent) {
        if (order.state == State::Sending) order.state = State::Waiting;
        if (courier.setback) settleUnsent(order, *courier.setback);
    } else if (step == Step::Send && order.state == State::Sending) {
        track.ifNotFound = unknownOutcome(order, courier.setback);
        track.setbacks = track.setbacksOffline = 0;
        lane.submitsDue = after(++lane.lostAnswers + lostAnswerWeight, courier.setback.value_or(Setback({}, {}, {})));
        if (lane.lostAnswers >= lostAnswersBorne)
            pauseAll(order.request.provider,
                     {unknownOutcome(order, {}).subject,
                      QObject::tr("Several orders in a row got no answer, so this one was not sent."),
                      QObject::tr("Resume it once the provider is working again.")});
    } else if (courier.setback) {
        settleSent(order, *courier.setback);
    } else {
        if (step == Step::Send) track.since = Clock::now();
        if (step == Step::Send || courier.isQueued) track.runningSince = Clock::now();
        const Clock::duration age = Clock::now() - track.since;
        const bool isDue = order.state != State::Running || (order.isCancelAsked && !courier.order.isCancelAsked);
        track.setbacks = track.setbacksOffline = 0;
        track.isLockedOut = track.isRetry = false;
        track.due = Clock::now() + (isDue ? 0ms : pollInterval(age, m_open.size(), step != Step::Poll));
        order.problem.reset();
        order.place = courier.place;
        if (order.state == State::Running && Clock::now() - track.runningSince > m_patience.longestRun)
            record(givenUp(order, {order.request.model, QObject::tr("The job has not ended after hours."), {}}));
    }
}

void Dispatcher::settleUnsent(Order& order, const Setback& setback) {
    order.problem = setback;
    if (m_scribe->failure()) return;
    Lane& lane = m_lanes[order.request.provider];
    // Those that were under way together meet the same setback, which counts once.
    if (lane.submitsDue <= Clock::now()) ++lane.setbacks;
    lane.submitsDue = std::max(lane.submitsDue, after(lane.setbacks, setback));
    const int tries = setback.kind == Kind::Busy      ? triesBusy
                      : setback.kind == Kind::NotSent ? triesUnreachable
                                                      : m_patience.tries;
    if (!needsArtist(setback) && lane.setbacks < tries) return;
    pauseAll(order.request.provider, setback);
}

void Dispatcher::pauseAll(const QString& provider, const Error& problem) {
    for (const QString& id : QStringList(m_open)) {
        const Order& order = *m_book.find(id);
        if (order.request.provider != provider || order.isSent || order.hasEnded() || order.state == State::Paused)
            continue;
        // One that is uploading stops short of its submit, unless it is past that point, when its intent undoes the
        // pause.
        if (const std::optional<Job> job = m_tracks.value(id).job) job->cancel();
        record(events::paused(id, problem));
    }
    Lane& lane = m_lanes[provider];
    lane.setbacks = lane.lostAnswers = 0;
    lane.submitsDue = {};
}

void Dispatcher::settleSent(Order& order, const Setback& setback) {
    Track& track = m_tracks[order.id];
    if (order.state == State::Sending) {
        if (setback.kind == Kind::Gone || ++track.setbacks >= triesForgotten)
            return record(
                events::ended(order.id, State::Unknown, true, track.ifNotFound.value_or(unknownOutcome(order, {}))));
        track.due = after(track.setbacks, setback);
        return;
    }
    const bool isFetch = order.state == State::Fetching;
    order.problem = setback;
    track.isRetry = isFetch;
    track.isLockedOut = !isFetch && needsArtist(setback);
    if (track.isLockedOut) {
        if (order.isCancelAsked) return record(givenUp(order, setback));
        track.due = Clock::now() + m_patience.longestWait;  // credit may be added with no change of key
        return;
    }
    const bool isOffline = setback.kind == Kind::NotSent, isBusy = setback.kind == Kind::Busy;
    const int met = ++(isOffline || isBusy ? track.setbacksOffline : track.setbacks);
    const bool hasOnlyCopy = order.ticket.isEmpty() && order.urls.isEmpty();
    // A file host that is down gets as long as a poll does, since the file may expire before anyone asks again.
    const int triesToFetch = setback.kind == Kind::NoAnswer ? std::max(fetchTries, m_patience.tries) : fetchTries;
    const int tries = isOffline                    ? m_patience.triesOffline
                      : isBusy                     ? std::max(m_patience.triesOffline, triesBusy)
                      : isFetch                    ? (hasOnlyCopy ? 1 : triesToFetch)
                      : setback.kind == Kind::Gone ? triesForgotten
                                                   : m_patience.tries;
    if (met >= tries && !isFetch && setback.kind == Kind::Gone && !setback.mayBeBilled)
        return record(events::ended(order.id, State::Failed, false, setback));
    if (met >= tries) return record(givenUp(order, setback));
    track.due = after(met, setback);
    if (isBusy) m_lanes[order.request.provider].pollsDue = track.due;
}

}  // namespace cw
