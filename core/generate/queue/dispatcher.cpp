#include "core/generate/queue/dispatcher.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/events.h"
#include "core/generate/queue/scribe.h"
#include "core/generate/queue/uploads.h"
#include "core/project/store.h"

#include <QJsonArray>

namespace cw {
namespace {

using State = Order::State;

// For each provider, by Step. Few submits, since each that is on the wire in a crash is an unknown outcome.
constexpr std::array stepsAtOnce{4, 2, 4, 3};

Courier::Step stepOf(const Order& order) {
    if (!order.isSent) return Courier::Step::Send;
    if (order.state == State::Sending) return Courier::Step::Search;
    return order.state == State::Running ? Courier::Step::Poll : Courier::Step::Fetch;
}

}  // namespace

Dispatcher::Dispatcher(OrderQueue& queue, Accounts& accounts, QThreadPool& threads, Patience patience,
                       const std::shared_ptr<Store>& store)
    : m_queue(queue), m_accounts(accounts), m_threads(threads), m_patience(patience),
      m_scribe(std::make_shared<Scribe>(store)), m_isReadOnly(store->whyReadOnly()) {
    for (const QJsonObject& event : store->journal().events()) m_book.take(event);
    for (const Order& order : m_book.orders())
        if (!order.hasEnded()) m_open.append(order.id);
    for (QTimer* timer : {&m_timer, &m_rewrite}) timer->setSingleShot(true);
    if (m_isReadOnly) {
        for (const QString& id : std::exchange(m_open, {}))
            if (const Order order = *m_book.find(id);
                order.state == State::Sending && !FolderLock::isTaken(store->folder()))
                m_book.take(events::ended(id, State::Unknown, true, unknownOutcome(order, {})));
        return;
    }
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout([this] { dispatch(); });
    m_rewrite.callOnTimeout([this] { writeSoon(); });
    QObject::connect(&accounts, &Accounts::changed, &m_timer, [this] {
        for (Track& track : m_tracks)
            if (std::exchange(track.isLockedOut, false)) track.due = {};
        dispatch();
    });
    dispatchSoon();
}

Dispatcher::~Dispatcher() {
    for (const Track& track : std::as_const(m_tracks))
        if (track.job) track.job->cancel();
    if (m_scribe->failure()) writeSoon();
}

std::optional<Error> Dispatcher::obstacle() const {
    const Store& store = *m_scribe->store();
    for (const std::optional<Error>& obstacle : {store.whyReadOnly(), store.journal().fault(), m_scribe->failure()})
        if (obstacle) return obstacle;
    return {};
}

bool Dispatcher::isOnItsWay(const Order& order) const {
    if (order.hasEnded() || m_isReadOnly) return false;
    const Track track = m_tracks.value(order.id);
    if (order.isSent ? track.isLockedOut : order.state == State::Paused && !order.isCancelAsked) return false;
    if (track.job || stepOf(order) == Step::Search || (!order.isSent && order.isCancelAsked)) return true;
    return (order.isSent || !obstacle()) &&
           (m_accounts.isReady(order.request.provider) || !m_hasAskedKeychain || m_accounts.isLoading());
}

void Dispatcher::record(const QJsonObject& event) {
    m_scribe->note(event);
    takeNews();
    writeSoon();
}

void Dispatcher::takeNews() {
    for (const QJsonObject& event : m_scribe->takeNews()) {
        const QString id = event["id"].toString();
        if (event["event"] == "refetch" && m_book.find(id)->state == State::Unknown)
            m_tracks[id].ifNotFound = m_book.find(id)->problem;
        m_book.take(event);
        for (const QJsonValue order : event["orders"].toArray()) m_open.append(order["id"].toString());
        if (event["event"] == "refetch") {
            m_open.append(id);
            m_tracks[id].isRetry = true;
        } else if (event["event"] == "ended") {
            m_open.removeAll(id);
            m_tracks.remove(id);
            ended(*m_book.find(id));
        }
        changed();
    }
    dispatchSoon();
}

void Dispatcher::writeSoon() {
    if (!m_scribe->askForFlush()) return;
    const auto written = [this, &queue = m_queue, self = weak_from_this()] {
        if (self.expired()) return emit queue.letGo();
        dispatchSoon();
    };
    m_threads.start([scribe = m_scribe, hold = std::make_shared<Store::Hold>(m_scribe->store()), &queue = m_queue,
                     written]() mutable {
        scribe->tryToFlush();
        hold.reset();
        QMetaObject::invokeMethod(&queue, written, Qt::QueuedConnection);
    });
}

void Dispatcher::hurry(const QString& id) {
    Track& track = m_tracks[id];
    if (const Order* order = m_book.find(id); track.job && order->isCancelAsked && !order->isSent) track.job->cancel();
    track.due = {};
    track.isLockedOut = false;
    dispatchSoon();
}

void Dispatcher::dispatchSoon() {
    m_timer.start(0);
}

void Dispatcher::dispatch() {
    constexpr int rewriteWaits = 4;  // times the first wait: a second, as a rule
    if (m_scribe->failure() && !m_rewrite.isActive()) m_rewrite.start(m_patience.firstWait * rewriteWaits);
    const Clock::time_point now = Clock::now();
    Clock::time_point next = Clock::time_point::max();
    for (const QString& id : QStringList(m_open))
        if (Order* order = m_book.find(id); !order->hasEnded()) next = std::min(next, advance(*order, now));
    if (next != Clock::time_point::max() && !m_timer.isActive())
        m_timer.start(std::chrono::ceil<std::chrono::milliseconds>(next - now));
    changed();
}

Dispatcher::Clock::time_point Dispatcher::advance(Order& order, Clock::time_point now) {
    constexpr Clock::time_point onNews = Clock::time_point::max();
    const Track& track = m_tracks[order.id];
    if (track.job) return onNews;
    const Step step = stepOf(order);
    if (step == Step::Send && order.isCancelAsked) {
        record(events::ended(order.id, State::Cancelled, false));
        return onNews;
    }
    const QString& provider = order.request.provider;
    if (order.state == State::Paused) return onNews;
    if (!m_accounts.isReady(provider)) {
        m_accounts.load();
        m_hasAskedKeychain = true;
        if (m_accounts.isLoading()) return onNews;
    }
    std::optional<Error> hindrance = step == Step::Send ? obstacle() : std::nullopt;
    if (step != Step::Search && !m_accounts.isReady(provider)) hindrance = Accounts::notReady(provider);
    if (hindrance) {
        order.problem = hindrance;
        return onNews;
    }
    const Lane& lane = m_lanes[provider];
    const Clock::time_point due = std::max(track.due, step == Step::Send   ? lane.submitsDue
                                                      : step == Step::Poll ? lane.pollsDue
                                                                           : now);
    if (due > now) return due;
    // After a setback, one submit finds out whether the provider is back.
    const bool isWary = step == Step::Send && (lane.setbacks > 0 || lane.lostAnswers > 0);
    if (lane.steps[size_t(step)] < (isWary ? 1 : stepsAtOnce[size_t(step)])) start(order, step);
    return onNews;
}

void Dispatcher::start(Order& order, Step step) {
    const QString& provider = order.request.provider;
    Track& track = m_tracks[order.id];
    Lane& lane = m_lanes[provider];
    if (const Account account = m_accounts.account(provider); !lane.uploads || account != lane.account) {
        lane.account = account;
        lane.uploads = std::make_shared<Uploads>();
    }
    ++lane.steps[size_t(step)];
    if (step == Step::Send) order.state = State::Sending;
    Courier courier{.step = step,
                    .order = order,
                    .scribe = m_scribe,
                    .provider = m_accounts.isReady(provider) ? makeProvider(provider, lane.account) : nullptr,
                    .uploads = lane.uploads,
                    .job = track.job.emplace(),
                    .mustCancel = order.isCancelAsked && !track.hasCancelled,
                    .isRetry = track.isRetry,
                    .isLastTry = track.setbacks + 1 >= fetchTries,
                    .outputs = track.outputs};
    m_threads.start([this, &queue = m_queue, self = weak_from_this(), step, courier,
                     hold = std::make_shared<Store::Hold>(m_scribe->store())]() mutable {
        courier.run();
        courier.scribe.reset();
        hold.reset();
        const auto deliver = [this, &queue, self, step, courier] {
            if (self.expired()) return emit queue.letGo();
            settle(step, courier);
        };
        QMetaObject::invokeMethod(&queue, deliver, Qt::QueuedConnection);
    });
}

}  // namespace cw
