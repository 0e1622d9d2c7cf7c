#pragma once

#include "core/generate/queue/order.h"

#include <QAbstractTableModel>

#include <cstdint>

namespace cw {

class Atelier;

/// A project's orders, newest first. It changes only in refresh().
class OrderRows : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column : std::uint8_t { What, By, Progress, Price, Remark, ColumnCount };

    explicit OrderRows(Atelier& atelier, QObject* owner);

    void refresh();
    [[nodiscard]] const Order& orderAt(int row) const { return m_orders[m_orders.size() - 1 - row]; }
    [[nodiscard]] QString modelOf(const Order& order) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] QString textOf(const Order& order, int column) const;
    [[nodiscard]] QIcon iconOf(const Order& order) const;

    Atelier& m_atelier;
    QList<Order> m_orders;
};

/// What orders are added up by: "Walk", "Turnaround".
[[nodiscard]] QString groupOf(const Order& order);

}  // namespace cw
