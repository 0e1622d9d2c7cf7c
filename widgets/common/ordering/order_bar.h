#pragma once

#include "core/generate/request.h"

#include <QFrame>

class QLabel;

namespace cw {

class Outfitter;

/// The foot of a panel: what a click will cost, what is left of the budget, and the button.
class OrderBar : public QFrame {
    Q_OBJECT
public:
    /// The bar enables and disables `action`.
    OrderBar(Outfitter& outfitter, QAction* action);

    /// One cost for each order. `obstacle` is a sentence on what must be done first, or empty.
    void showOffer(const QList<Cost>& costs, const QString& obstacle = {});

private:
    void refresh();

    Outfitter& m_outfitter;
    QAction* m_action;
    QLabel *m_price, *m_note;
    QList<Cost> m_costs;
    QString m_obstacle;
};

}  // namespace cw
