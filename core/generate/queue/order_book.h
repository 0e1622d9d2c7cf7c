#pragma once

#include "core/generate/queue/order.h"

#include <QHash>

namespace cw {

/// The orders as the journal's events leave them. The same events give the same book, live or after a restart.
class OrderBook {
public:
    void take(const QJsonObject& event);

    [[nodiscard]] const QList<Order>& orders() const { return m_orders; }
    /// Null if there is none.
    [[nodiscard]] const Order* find(const QString& id) const;
    /// For what only lasts while the program runs, such as a place in the provider's queue.
    [[nodiscard]] Order* find(const QString& id);
    [[nodiscard]] QJsonObject memo(const QString& key) const { return m_memos.value(key); }

private:
    void add(const QJsonObject& json);
    void pauseUnsent(const Error& problem, bool isInDoubt);
    void leave(const QString& otherProject);

    QList<Order> m_orders;
    QHash<QString, qsizetype> m_places;
    QHash<QString, QJsonObject> m_memos;
};

}  // namespace cw
