#pragma once

#include "widgets/common/session.h"

#include <QAction>

#include <functional>

class QMenu;

namespace cw {

/// New, Open, Save and Close, with the dialogs and the question that keep unsaved work from being lost.
class ProjectCommands : public QObject {
    Q_OBJECT
public:
    struct Actions {
        QAction *create, *open, *recent, *save, *saveAs, *close;
    };

    ProjectCommands(Session& session, QWidget& window);

    [[nodiscard]] const Actions& actions() const { return m_actions; }
    void open(const QString& path, Opening opening = Opening::Saved);

    /// Whether leave() would ask or wait.
    [[nodiscard]] bool hasUnsavedWork() const;
    /// Calls `next` once the open project has been saved or given up. After Cancel or a failed save it is never called.
    void leave(const std::function<void()>& next);

private:
    void refreshActions();
    void fillRecent(QMenu& menu);
    void browse();
    void leaveEdits(const std::function<void()>& next);
    void save(const std::function<void()>& next);
    void saveAs(const std::function<void()>& next);
    [[nodiscard]] std::function<void()> ifSaved(const std::function<void()>& next) const;
    void afterSaving(const std::function<void()>& next);
    void goOnAfterSaving();
    [[nodiscard]] bool mustWait() const;

    Session& m_session;
    QWidget& m_window;
    Actions m_actions{};
    std::function<void()> m_afterSaving;
};

}  // namespace cw
