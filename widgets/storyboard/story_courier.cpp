#include "widgets/storyboard/story_courier.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/ordering/order_cards.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"

#include <QGuiApplication>

namespace cw {
namespace {

QString nameOf(const Order& order) {
    const QStringList names{StoryCourier::tr("Script"), StoryCourier::tr("Rewrite"), StoryCourier::tr("Panel"),
                            StoryCourier::tr("Take"), StoryCourier::tr("Sound")};
    return names[int(storyTaskOf(order).value_or(StoryTask::Script))];
}

class AwaitedOrders : public OrderCards {
    Q_DECLARE_TR_FUNCTIONS(cw::AwaitedOrders)
public:
    AwaitedOrders(StoryCourier& courier, StoryTask task)
        : OrderCards(courier.director.session, "card", tr("Use it anyway")), m_courier(courier), m_task(task) {
        connect(&courier, &StoryCourier::changed, this, &AwaitedOrders::refresh);
        connect(&courier.director, &Director::selectionChanged, this, &AwaitedOrders::refresh);
        refresh();
    }

private:
    [[nodiscard]] QString lineOn(const Order& order) const final {
        const QString line = storyStateOf(order);
        return order.results.isEmpty() ? line : tr("%1, but you have changed the words meanwhile").arg(line);
    }
    void use(const Order& order) final { m_courier.use(order); }
    void dismiss(const QString& id) final { m_courier.dismiss(id); }
    void refresh() {
        const QString shot = m_task == StoryTask::Script ? QString() : m_courier.director.current();
        QList<Order> orders = m_courier.awaited();
        orders.removeIf([&](const Order& order) { return storyTaskOf(order) != m_task || shotIdOf(order) != shot; });
        showOrders(orders);
    }

    StoryCourier& m_courier;
    StoryTask m_task;
};

}  // namespace

StoryCourier::StoryCourier(Director& given) : director(given) {
    Session& session = director.session;
    // No edit is made from within another's signal.
    m_soon.setSingleShot(true);
    m_soon.callOnTimeout(this, &StoryCourier::follow);
    const auto soon = [this] { m_soon.start(0); };
    connect(&session.orders(), &OrderQueue::changed, this, soon);
    connect(&session, &Session::changed, this, soon);
    connect(&session.orders(), &OrderQueue::ended, this, [this](const Order& order) {
        if (!storyTaskOf(order) || !order.problem || order.state == Order::State::Cancelled) return;
        const int shot = director.board().indexOf(shotIdOf(order));
        director.session.report({shot < 0 ? nameOf(order) : tr("%1 for shot %2").arg(nameOf(order)).arg(shot + 1),
                                 order.problem->cause, order.problem->remedy});
    });
    connect(&session, &Session::saved, this, [this] {
        // Otherwise what was saved is already an edit behind.
        if (!director.session.isModified()) m_inbox.closeDelivered(director.session.orders());
    });
    connect(&session, &Session::projectReplaced, this, [this] {
        m_inbox = {};
        m_awaited.clear();
        m_setAside.clear();
        m_opened = QDateTime::currentDateTimeUtc();
    });
}

void StoryCourier::follow() {
    constexpr int dragChecked = 200;  // ms
    const Session& session = director.session;
    const QList<Order>& orders = session.orders().orders();
    // The edits that can still be recovered may have the results, and would replace the project that got them.
    const bool mayBeRecovered = session.hasRecovery() && std::ranges::none_of(orders, [this](const Order& order) {
                                    return order.placed >= m_opened && storyTaskOf(order);
                                });
    if (session.hasProject() && !session.isReadOnly() && !mayBeRecovered && !orders.isEmpty())
        QGuiApplication::mouseButtons() == Qt::NoButton ? deliver() : m_soon.start(dragChecked);
    m_awaited = awaitedStoryOrders(session.orders());
    emit changed();
}

void StoryCourier::deliver() {
    constexpr qsizetype mostNews = 3;
    Session& session = director.session;
    const StoryDelivery delivery = m_inbox.collect(session.project(), session.orders(), session.store()->assets());
    m_setAside += delivery.setAside;
    for (const Error& problem : delivery.problems) session.report(problem);
    if (delivery.news.isEmpty()) return;
    const bool isOne = delivery.news.size() == 1;
    session.apply(isOne ? tr("Receive a result") : tr("Receive results"), delivery.project);
    session.tell(delivery.news.size() <= mostNews
                     ? delivery.news.join(' ')
                     : tr("%1 results have come for the storyboard.").arg(delivery.news.size()));
}

void StoryCourier::use(const Order& order) {
    Session& session = director.session;
    try {
        session.apply(tr("Use a model's words"),
                      withStoryResult(session.project(), order, session.orders(), session.store()->assets()));
        m_setAside.removeIf([id = order.id](const Order& each) { return each.id == id; });
        m_soon.start(0);
    } catch (const Error& error) {
        session.report(error);
    }
}

void StoryCourier::dismiss(const QString& orderId) {
    closeStoryOrder(director.session.orders(), orderId);
    m_setAside.removeIf([&](const Order& order) { return order.id == orderId; });
    m_soon.start(0);
}

QString storyStateOf(const Order& order) {
    // "Running" would be taken for the action.
    const QString state =
        order.state == Order::State::Running ? StoryCourier::tr("being made") : labelOf(order.state).toLower();
    return StoryCourier::tr("%1: %2").arg(nameOf(order), state);
}

QWidget* makeAwaitedOrders(StoryCourier& courier, StoryTask task) {
    return new AwaitedOrders(courier, task);
}

}  // namespace cw
