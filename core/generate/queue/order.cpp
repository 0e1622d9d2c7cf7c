#include "core/generate/queue/order.h"

namespace cw {
namespace {

constexpr double rounding = 1e-7;  // dollars; sums of prices are not exact

}  // namespace

Spending spendingOf(const QList<Order>& orders) {
    Spending spending;
    for (const Order& order : orders) {
        if (order.money == Order::Money::Spent) spending.spent += order.request.cost.dollars;
        if (order.money == Order::Money::Held) spending.held += order.request.cost.dollars;
        if (order.isSent || order.money == Order::Money::Spent) ++spending.attempts;
    }
    return spending;
}

QString sumOf(double dollars) {
    return dollars > rounding ? labelOf(Cost{dollars}) : inDollars(0);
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

Draft draftInsteadOf(const Order& order) {
    Draft draft{order.request, order.purpose};
    draft.purpose.more["insteadOf"] = order.id;
    return draft;
}

Cost totalOf(const QList<Draft>& drafts) {
    Cost total;
    for (const Draft& draft : drafts) {
        total.dollars += draft.request.cost.dollars;
        total.isGuess |= draft.request.cost.isGuess;
    }
    return total;
}

void requireWithinBudget(const QList<Order>& orders, const QList<Draft>& drafts, double budget) {
    const Cost asked = totalOf(drafts);
    const double left = budget - spendingOf(orders).committed();
    if (asked.dollars <= 0 || asked.dollars <= left + rounding) return;
    throw Error(QObject::tr("Budget"),
                QObject::tr("This would cost %1, and %2 is left of the project's %3.")
                    .arg(labelOf(asked), sumOf(left), sumOf(budget)),
                QObject::tr("Raise the budget, or order less."));
}

}  // namespace cw
