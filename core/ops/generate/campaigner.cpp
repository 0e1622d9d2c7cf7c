#include "core/ops/generate/campaigner.h"

#include "core/generate/queue/order_queue.h"

namespace cw {
namespace {

QString planKey(const QString& character) {
    return "moveSet/" + character;
}

/// The ids of the orders that had failed or been cancelled when the artist last chose to go on.
QString forgivenKey(const QString& character) {
    return planKey(character) + "/forgiven";
}

}  // namespace

Campaigner::Campaigner(OrderQueue& orders, Appraiser& appraiser, ProjectSource project, StoreSource store)
    : m_orders(orders), m_appraiser(appraiser), m_project(std::move(project)), m_store(std::move(store)) {
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout(this, [this] {
        for (const QString& character : m_runs.keys())
            if (isRunning(character)) advance(character);
        emit changed();
    });
    connect(&orders, &OrderQueue::changed, this, &Campaigner::reconsider);
    connect(&appraiser, &Appraiser::appraised, this, &Campaigner::reconsider);
}

void Campaigner::reconsider() {
    m_soon.start();
}

const Campaigner::Run* Campaigner::runOf(const QString& character) const {
    const auto run = m_runs.constFind(character);
    const std::shared_ptr<Store> store = m_store();
    return run != m_runs.cend() && store && run->store.lock() == store ? &*run : nullptr;
}

bool Campaigner::isRunning(const QString& character) const {
    return runOf(character) && runOf(character)->isOn;
}

Campaign Campaigner::campaignOf(const QString& character) const {
    return campaignIn(m_orders.memo(planKey(character)));
}

QSet<QString> Campaigner::forgivenOf(const QString& character) const {
    const QStringList ids = m_orders.memo(forgivenKey(character)).keys();
    return {ids.begin(), ids.end()};
}

QList<Order> Campaigner::ordersOf(const Campaign& campaign) const {
    QList<Order> own;
    for (const Order& order : m_orders.orders())
        if (!campaign.batch.isEmpty() && order.purpose.batch == campaign.batch) own.append(order);
    return own;
}

void Campaigner::start(const Campaign& campaign) {
    if (const std::optional<Error> obstacle = m_orders.obstacle()) obstacle->raise();
    cancelUnsent(campaignOf(campaign.character));
    m_orders.setMemo(planKey(campaign.character), memoOf(campaign));
    resume(campaign.character);
}

void Campaigner::resume(const QString& character) {
    QJsonObject forgiven;
    for (const Order& order : ordersOf(campaignOf(character))) {
        if (order.state == Order::State::Failed || order.state == Order::State::Cancelled || order.isCancelAsked)
            forgiven.insert(order.id, true);
        if (!order.hasEnded() && !order.isInDoubt && !m_orders.isOnItsWay(order)) m_orders.resume(order.id);
    }
    m_orders.setMemo(forgivenKey(character), forgiven);
    m_runs[character] = {m_store(), m_project().generating.budget};
    reconsider();
}

void Campaigner::stop(const QString& character) {
    if (!isRunning(character)) return;
    cancelUnsent(campaignOf(character));
    end(character);
    reconsider();
}

void Campaigner::cancelUnsent(const Campaign& campaign) {
    for (const Order& order : ordersOf(campaign))
        if (!order.hasEnded() && !order.isSent && !order.isInDoubt) m_orders.cancel(order.id);
}

void Campaigner::end(const QString& character, const std::optional<Error>& problem) {
    m_runs[character].isOn = false;
    m_runs[character].problem = problem;
    emit finished(character);
}

std::optional<Error> Campaigner::hindranceTo(const Campaign& campaign) const {
    const QSet<QString> forgiven = forgivenOf(campaign.character);
    for (const Order& order : ordersOf(campaign)) {
        // To order another in its place would undo what the artist has just done.
        if ((order.isCancelAsked || order.state == Order::State::Cancelled) && !forgiven.contains(order.id))
            return Error(tr("Move set"), tr("One of its orders was cancelled."), tr("Continue it when you wish."));
        if (!order.hasEnded() && !order.isInDoubt && !m_orders.isOnItsWay(order))
            return order.problem.value_or(Error(tr("Move set"), tr("An order cannot go on."), tr("See the queue.")));
    }
    return m_orders.obstacle();
}

void Campaigner::advance(const QString& character) {
    const Campaign campaign = campaignOf(character);
    if (!m_project().character(character)) return stop(character);
    if (const std::optional<Error> hindrance = hindranceTo(campaign)) return end(character, hindrance);

    Count now = count(campaign, *m_store());
    for (qsizetype line = 0; line < now.moves.size(); ++line)
        m_runs[character].onceAcceptable[line] = now.moves[line].acceptable;
    const NextOrders next = nextOrders(now.tallies, campaign.quota, now.allowance);
    if (!next.halts.contains(Halt::None)) return end(character);
    if (next.moves.isEmpty()) return;
    QList<Draft> drafts = draftsOf(m_orders.orders());
    for (const int index : next.moves) {
        const QList<ClipPattern>& patterns = campaign.lines[index].patterns;
        drafts.append(freshDraft(patterns[now.tallies[index].attempts++ % patterns.size()], drafts));
    }
    try {
        m_orders.place(drafts.last(next.moves.size()), m_project().generating.budget);
    } catch (const Error& error) {
        end(character, error);
    }
}

}  // namespace cw
