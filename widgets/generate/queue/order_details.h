#pragma once

#include "core/generate/queue/order.h"

#include <QFrame>

class QLabel;
class QPlainTextEdit;

namespace cw {

/// All about the chosen order, with those of `actions` that apply to it.
class OrderDetails : public QFrame {
    Q_OBJECT
public:
    explicit OrderDetails(const QList<QAction*>& actions);

    void showOrders(const QList<Order>& chosen);

private:
    QLabel *m_problem, *m_remedy, *m_facts;
    QPlainTextEdit* m_prompt;
};

}  // namespace cw
