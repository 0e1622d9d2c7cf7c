#include "core/generate/queue/order.h"

namespace cw {

Spending spendingOf(const QList<Order>& orders) {
    Spending spending;
    for (const Order& order : orders) {
        if (order.money == Order::Money::Spent) spending.spent += order.request.cost.dollars;
        if (order.money == Order::Money::Held) spending.held += order.request.cost.dollars;
        if (order.isSent || order.money == Order::Money::Spent) ++spending.attempts;
    }
    return spending;
}

QString labelOf(Order::State state) {
    return QStringList{QObject::tr("Waiting"), QObject::tr("Paused"),          QObject::tr("Sending"),
                       QObject::tr("Running"), QObject::tr("Fetching"),        QObject::tr("Done"),
                       QObject::tr("Failed"),  QObject::tr("Outcome unknown"), QObject::tr("Cancelled")}
        .value(int(state));
}

QString wordOf(Order::State state) {
    static const QStringList words{"waiting", "paused", "sending", "running",  "fetching",
                                   "done",    "failed", "unknown", "cancelled"};
    return words.value(int(state));
}

void requireWithinBudget(const QList<Order>& orders, const QList<Draft>& drafts, double budget) {
    constexpr double rounding = 1e-7;  // dollars; sums of prices are not exact
    Cost asked;
    for (const Draft& draft : drafts) {
        asked.dollars += draft.request.cost.dollars;
        asked.isGuess |= draft.request.cost.isGuess;
    }
    const double left = budget - spendingOf(orders).committed();
    if (asked.dollars <= 0 || asked.dollars <= left + rounding) return;
    throw Error(QObject::tr("Budget"),
                QObject::tr("This would cost %1, and $%2 is left of the project's $%3.")
                    .arg(labelOf(asked), QString::number(std::max(left, 0.0), 'f', 2), QString::number(budget, 'f', 2)),
                QObject::tr("Raise the budget, or order less."));
}

}  // namespace cw
