#pragma once

#include "core/generate/queue/order.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace cw {

class Mender;

/// The news of a cut-out or a redrawn frame, one piece at a time, with results first.
class MendingCard : public QFrame {
    Q_OBJECT
public:
    explicit MendingCard(Mender& mender);

private:
    void refresh();

    Mender& m_mender;
    Order m_shown;
    QLabel* m_text;
    QAction* m_act;
    QPushButton* m_button;
    QWidget* m_dismiss = nullptr;
};

}  // namespace cw
