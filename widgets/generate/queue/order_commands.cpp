#include "widgets/generate/queue/order_commands.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/generate/atelier.h"

namespace cw {

using State = Order::State;

OrderCommands::OrderCommands(Atelier& atelier, QWidget& page) : QObject(&page), m_atelier(atelier), m_page(page) {
    const auto isOpen = [](const Order& order) { return !order.hasEnded() && !order.isCancelAsked; };
    const auto isPaused = [](const Order& order) { return order.state == State::Paused; };
    add(tr("Resume"), isPaused, std::bind_front(&OrderCommands::resume, this));
    add(tr("Fetch again"), &Order::canFetchAgain, [this](const QList<Order>& orders) {
        for (const Order& order : orders) m_atelier.session.orders().fetchAgain(order.id);
    });
    add(
        tr("Order again"),
        [](const Order& order) { return order.hasEnded() && order.results.isEmpty() && order.successor.isEmpty(); },
        std::bind_front(&OrderCommands::orderAgain, this));
    add(
        tr("It was not billed"),
        [](const Order& order) { return order.money == Order::Money::Spent && order.state != State::Done; },
        std::bind_front(&OrderCommands::markNotBilled, this));
    add(tr("Cancel order"), isOpen, std::bind_front(&OrderCommands::cancel, this));
    add(tr("Resume all"), isPaused, std::bind_front(&OrderCommands::resume, this));
    add(tr("Cancel all"), isOpen, std::bind_front(&OrderCommands::cancel, this));
    setKeys(*forChosen().last(), {Qt::Key_Delete});
}

void OrderCommands::add(const QString& text, const Applies& applies,
                        const std::function<void(const QList<Order>&)>& work) {
    QAction* action = makeAction("", text, {}, {}, this);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, [this, work, index = m_actions.size()] {
        if (const QList<Order> orders = subjectsOf(index); !orders.isEmpty()) work(orders);
    });
    m_actions.append(action);
    m_applies.append(applies);
}

QList<Order> OrderCommands::subjectsOf(qsizetype action) const {
    const OrderQueue& queue = m_atelier.session.orders();
    QList<Order> orders;
    // As they are now: the list may be a moment behind, and a second click must not act twice.
    for (const Order& shown : action < actionsForChosen ? m_chosen : queue.orders())
        if (const Order* order = queue.find(shown.id); order && m_applies[action](*order)) orders.append(*order);
    return orders;
}

void OrderCommands::refresh(const QList<Order>& chosen) {
    m_chosen = chosen;
    const QList<Order>& all = m_atelier.session.orders().orders();
    for (qsizetype index = 0; index < m_actions.size(); ++index)
        m_actions[index]->setEnabled(!m_atelier.session.isReadOnly() &&
                                     std::ranges::any_of(index < actionsForChosen ? chosen : all, m_applies[index]));
}

void OrderCommands::confirm(const QString& title, const QString& question, const QString& yes,
                            const std::function<void()>& work) {
    if (question.isEmpty()) return work();
    ask(m_page, title, question, {{yes, QMessageBox::DestructiveRole, work}});
}

void OrderCommands::cancel(const QList<Order>& orders) {
    const QString question =
        tr("Cancel %1 orders?\n\nThose that have not been sent cost nothing. One that has begun may still be billed, "
           "and its result is kept if it comes.")
            .arg(orders.size());
    confirm(tr("Cancel orders"), orders.size() > 1 ? question : QString(), tr("Cancel them"), [this, orders] {
        for (const Order& order : orders) m_atelier.session.orders().cancel(order.id);
    });
}

void OrderCommands::resume(const QList<Order>& orders) {
    QStringList providers;
    bool sendsFiles = false;
    for (const Order& order : orders) {
        providers.append(order.request.provider);
        sendsFiles |= !assetsIn(order.request.input).isEmpty();
    }
    providers.removeDuplicates();
    const QString question =
        tr("The journal is damaged, so it cannot show that this was never sent. If it was, it will "
           "be paid for twice.");
    const auto send = [this, orders] {
        for (const Order& order : orders) m_atelier.session.orders().resume(order.id);
    };
    confirm(tr("Resume"), std::ranges::any_of(orders, &Order::isInDoubt) ? question : QString(), tr("Send it anyway"),
            [this, providers, sendsFiles, send] { m_atelier.outfitter.clear(providers, sendsFiles, send); });
}

void OrderCommands::orderAgain(const QList<Order>& orders) {
    QList<Draft> drafts;
    for (const Order& order : orders) drafts.append(draftInsteadOf(order));
    QString question = tr("New orders: %1. Estimated cost: %2.").arg(drafts.size()).arg(labelOf(totalOf(drafts)));
    if (std::ranges::count(orders, Order::Money::Spent, &Order::money) > 0)
        question += "\n\n" + tr("What was sent before may have been billed, so this may be to pay twice.");
    confirm(tr("Order again"), question, tr("Order it again"), [this, drafts] {
        m_atelier.outfitter.order(tr("Order again"), [drafts](Store&, const Job&) { return drafts; });
    });
}

void OrderCommands::markNotBilled(const QList<Order>& orders) {
    confirm(tr("Not billed"),
            tr("Give %1 back to the budget? Do so once you have seen the provider's own list of charges. It cannot be "
               "undone.")
                .arg(sumOf(spendingOf(orders).spent)),
            tr("Give it back"), [this, orders] {
                for (const Order& order : orders) m_atelier.session.orders().markNotBilled(order.id);
            });
}

}  // namespace cw
