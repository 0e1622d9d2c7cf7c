#pragma once

#include "core/generate/queue/order.h"

/// The lines of the journal, as docs/queue.md lists them.
namespace cw::events {

[[nodiscard]] QJsonObject placed(const QList<Order>& orders);
/// It repeats the order, so that no single damaged line loses track of one that was paid for.
[[nodiscard]] QJsonObject intent(const Order& order);
[[nodiscard]] QJsonObject paused(const QString& id, const Error& problem);
[[nodiscard]] QJsonObject done(const QString& id, const QStringList& results);
/// Without a result.
[[nodiscard]] QJsonObject ended(const QString& id, Order::State state, bool isBilled,
                                const std::optional<Error>& problem = {});
/// Any other.
[[nodiscard]] QJsonObject about(const QString& id, const QString& event, QJsonObject more = {});

/// Adds to an ending that the provider may still have what is missing, and why it is.
[[nodiscard]] QJsonObject fetchable(QJsonObject ending, const Error& problem);

[[nodiscard]] Order orderIn(const QJsonObject& json);
[[nodiscard]] std::optional<Error> problemIn(const QJsonObject& event);

}  // namespace cw::events
