#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QGridLayout;
class QLabel;
class QProgressBar;

namespace cw {

class Session;

/// The budget, what has gone from it, and on what.
class SpendingPanel : public QWidget {
    Q_OBJECT
public:
    explicit SpendingPanel(Session& session);

    void refresh();

private:
    void showGroups();

    Session& m_session;
    QDoubleSpinBox* m_budget;
    QProgressBar* m_share;
    QLabel *m_spent, *m_held, *m_left;
    QGridLayout* m_groups;
    int m_gesture = -1;
};

}  // namespace cw
