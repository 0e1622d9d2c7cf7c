#pragma once

#include "core/generate/queue/order.h"

#include <QTreeWidget>

namespace cw {

class Atelier;

/// One file of an order's result, or an order that has none.
struct SundryResult {
    Order order{};
    QString asset{};
};

/// All that the More page has ordered, newest first. A new order, and then its result, becomes the current one.
class ResultList : public QTreeWidget {
    Q_OBJECT
public:
    explicit ResultList(Atelier& atelier);

    /// Its order has no id if there is none.
    [[nodiscard]] SundryResult current() const;
    void refresh();

private:
    void describe(QTreeWidgetItem& item, const SundryResult& result) const;

    Atelier& m_atelier;
    QList<SundryResult> m_results;
};

/// Translated, with a capital.
[[nodiscard]] QString kindName(Medium medium);

}  // namespace cw
