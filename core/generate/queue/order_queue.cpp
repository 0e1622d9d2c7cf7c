#include "core/generate/queue/order_queue.h"

#include "core/generate/accounts.h"
#include "core/generate/queue/dispatcher.h"
#include "core/generate/queue/events.h"
#include "core/generate/queue/scribe.h"
#include "core/project/store.h"

#include <QElapsedTimer>
#include <QUuid>

namespace cw {

struct OrderQueue::State {
    OrderQueue& queue;
    Accounts& accounts;
    Patience patience;
    QThreadPool threads{};
    std::shared_ptr<Dispatcher> dispatcher{};
    QList<Order> endings{};  // not yet announced
    QTimer herald{};
    QElapsedTimer sinceNews{};

    void announceSoon() {
        constexpr qint64 leastGap = 100;  // ms
        if (!herald.isActive())
            herald.start(int(sinceNews.isValid() ? std::max<qint64>(0, leastGap - sinceNews.elapsed()) : 0));
    }

    void announce() {
        sinceNews.start();
        while (!endings.isEmpty()) emit queue.ended(endings.takeFirst());
        emit queue.changed();
    }

    /// Null if there is none such, or nothing may be written.
    [[nodiscard]] const Order* changeable(const QString& id) const {
        return dispatcher && !dispatcher->isReadOnly() ? dispatcher->book().find(id) : nullptr;
    }
};

OrderQueue::OrderQueue(Accounts& accounts, Patience patience) : m_state(new State{*this, accounts, patience}) {
    constexpr int mostThreads = 48;  // they wait for the network; each provider's share is the dispatcher's say
    m_state->threads.setMaxThreadCount(mostThreads);
    m_state->herald.setSingleShot(true);
    m_state->herald.setTimerType(Qt::PreciseTimer);
    m_state->herald.callOnTimeout([this] { m_state->announce(); });
}

OrderQueue::~OrderQueue() {
    m_state->dispatcher.reset();
    m_state->threads.waitForDone();
}

void OrderQueue::attach(std::shared_ptr<Store> store) {
    std::shared_ptr<Dispatcher>& dispatcher = m_state->dispatcher;
    // After Save As the orders simply go on, unless they could only be looked at before.
    if (dispatcher && dispatcher->scribe().store() == store && !dispatcher->isReadOnly()) return;
    dispatcher.reset();
    m_state->endings.clear();
    m_state->announceSoon();
    if (!store) return;
    dispatcher = std::make_shared<Dispatcher>(*this, m_state->accounts, m_state->threads, m_state->patience, store);
    dispatcher->changed = [this] { m_state->announceSoon(); };
    dispatcher->ended = [this](const Order& order) {
        m_state->endings.append(order);
        if (!order.results.isEmpty()) emit stored();
    };
}

bool OrderQueue::isReady() const {
    return m_state->dispatcher != nullptr;
}

QStringList OrderQueue::place(const QList<Draft>& drafts, double budget) {
    if (const std::optional<Error> refusal = obstacle()) throw Error(*refusal);
    requireWithinBudget(orders(), drafts, budget);
    QList<Order> placed;
    QStringList ids;
    for (const Draft& draft : drafts) {
        if (!m_state->accounts.isReady(draft.request.provider)) throw Accounts::notReady(draft.request.provider);
        ids.append(QUuid::createUuid().toString(QUuid::WithoutBraces));
        placed.append({ids.last(), draft.request, draft.purpose, QDateTime::currentDateTimeUtc()});
    }
    if (!placed.isEmpty()) m_state->dispatcher->record(events::placed(placed));
    return ids;
}

void OrderQueue::cancel(const QString& id) {
    const Order* order = m_state->changeable(id);
    if (!order || order->hasEnded() || order->isCancelAsked) return;
    m_state->dispatcher->record(events::about(id, "cancel"));
    m_state->dispatcher->hurry(id);
}

void OrderQueue::resume(const QString& id) {
    const Order* order = m_state->changeable(id);
    if (!order || order->hasEnded()) return;
    if (order->state == Order::State::Paused) m_state->dispatcher->record(events::about(id, "resumed"));
    m_state->dispatcher->hurry(id);
}

void OrderQueue::fetchAgain(const QString& id) {
    const Order* order = m_state->changeable(id);
    if (!order || !(order->canFetchAgain || order->state == Order::State::Unknown)) return;
    m_state->dispatcher->record(events::about(id, "refetch"));
}

void OrderQueue::markNotBilled(const QString& id) {
    const Order* order = m_state->changeable(id);
    if (order && order->money == Order::Money::Spent && order->state != Order::State::Done)
        m_state->dispatcher->record(events::about(id, "unbilled"));
}

const QList<Order>& OrderQueue::orders() const {
    static const QList<Order> none;
    return m_state->dispatcher ? m_state->dispatcher->book().orders() : none;
}

const Order* OrderQueue::find(const QString& id) const {
    return m_state->dispatcher ? m_state->dispatcher->book().find(id) : nullptr;
}

bool OrderQueue::isBusy() const {
    return !m_state->endings.isEmpty() ||
           std::ranges::any_of(orders(), [this](const Order& order) { return isOnItsWay(order); });
}

bool OrderQueue::isOnItsWay(const Order& order) const {
    return m_state->dispatcher && m_state->dispatcher->isOnItsWay(order);
}

std::optional<Error> OrderQueue::obstacle() const {
    if (m_state->dispatcher) return m_state->dispatcher->obstacle();
    return Error(tr("Project"), tr("None is open."), tr("Open a project, or start a new one."));
}

void OrderQueue::flush() {
    if (m_state->dispatcher) m_state->dispatcher->scribe().flush();
}

void OrderQueue::setMemo(const QString& key, const QJsonObject& memo) {
    if (m_state->dispatcher && !m_state->dispatcher->isReadOnly() && memo != this->memo(key))
        m_state->dispatcher->record({{"event", "memo"}, {"key", key}, {"memo", memo}});
}

QJsonObject OrderQueue::memo(const QString& key) const {
    return m_state->dispatcher ? m_state->dispatcher->book().memo(key) : QJsonObject();
}

}  // namespace cw
