#pragma once

#include <QFrame>

class QMenuBar;
class QTabBar;

namespace cw {

class Session;

/// One low row for the menus, the workspaces' tabs, the running job, the project's name and a few buttons.
class TopBar : public QFrame {
    Q_OBJECT
public:
    TopBar(Session& session, const QList<QAction*>& buttons);

    [[nodiscard]] QMenuBar& menus() const { return *m_menus; }
    [[nodiscard]] QTabBar& tabs() const { return *m_tabs; }

private:
    QMenuBar* m_menus;
    QTabBar* m_tabs;
};

}  // namespace cw
