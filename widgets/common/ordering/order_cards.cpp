#include "widgets/common/ordering/order_cards.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"

#include <QBoxLayout>

namespace cw {

OrderCards::OrderCards(Session& session, const char* role, QString useLabel)
    : m_session(session), m_role(role), m_useLabel(std::move(useLabel)), m_column(new QVBoxLayout(this)) {
    m_column->setContentsMargins({});
    m_column->setSpacing(4);
}

QString OrderCards::textOf(const Order& order) const {
    const QString line = lineOn(order);
    if (order.isCancelAsked && !order.hasEnded()) return tr("%1, and asked to stop").arg(line);
    return order.problem ? tr("%1. %2 %3").arg(line, order.problem->cause, order.problem->remedy) : line;
}

QWidget* OrderCards::makeCard(const Order& order) {
    OrderQueue& queue = m_session.orders();
    QFrame* card = makeFrame(m_role);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(8, 4, 2, 4);
    grid->setColumnStretch(0, 1);
    QLabel* text = makeParagraph(textOf(order), order.problem ? "caution" : "");
    text->setToolTip(plainTip(order.request.prompt));
    grid->addWidget(text, 0, 0);
    const auto act = [&](const QString& label, const QString& icon, const std::function<void()>& work) {
        QAction* action = makeAction("", label, icon, {}, card);
        action->setEnabled(!m_session.isReadOnly());
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    const auto offer = [&](const QString& label, const std::function<void()>& work) {
        grid->addWidget(makeButton(act(label, {}, work), "small"), 1, 0, Qt::AlignLeft);
    };
    const QString id = order.id;
    if (!order.results.isEmpty())
        offer(m_useLabel, [this, order] { use(order); });
    else if (order.state == Order::State::Paused)
        offer(tr("Resume"), [&queue, id] { queue.resume(id); });
    else if (order.canFetchAgain)
        offer(tr("Fetch again"), [&queue, id] { queue.fetchAgain(id); });
    QToolButton* cross =
        makeToolButton(order.hasEnded() ? act(tr("Dismiss"), "close", [this, id] { dismiss(id); })
                                        : act(tr("Cancel order"), "close", [&queue, id] { queue.cancel(id); }));
    cross->setIconSize({12, 12});
    grid->addWidget(cross, 0, 1, Qt::AlignTop);
    return card;
}

void OrderCards::showOrders(QList<Order> orders) {
    constexpr qsizetype mostCards = 4;  // the queue has them all
    orders = orders.last(std::min(orders.size(), mostCards));
    QStringList shown;
    for (const Order& order : std::as_const(orders)) shown.append(order.id + textOf(order));
    if (std::exchange(m_shown, shown) != shown) {
        clearLayout(*m_column);
        for (const Order& order : std::as_const(orders)) m_column->addWidget(makeCard(order));
    }
    if (orders.isEmpty() || parentWidget()) setVisible(!orders.isEmpty());
}

void arrangeOrderDialog(QWidget& dialog, QWidget* form, QWidget* bar) {
    auto* body = new QWidget;
    auto* inner = new QVBoxLayout(body);
    inner->setContentsMargins(12, 12, 12, 8);
    inner->addWidget(form);
    inner->addStretch();
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeScrolling(body), 1);
    column->addWidget(bar);
}

}  // namespace cw
