#pragma once

#include <QWidget>

namespace cw {

class ProjectCommands;
class Session;

/// A bar for each problem that the project still has, and one that offers its recovery copy.
class Banners : public QWidget {
    Q_OBJECT
public:
    Banners(Session& session, const ProjectCommands& projects);

private:
    struct Banner {
        QString icon, text, tip;
        QList<QAction*> ways;
        bool operator==(const Banner&) const = default;
    };

    [[nodiscard]] QList<Banner> wanted() const;
    void refresh();

    Session& m_session;
    QAction *m_saveAgain, *m_saveAs, *m_recover, *m_notNow;
    QList<Banner> m_shown;
    bool m_isRecoveryDeclined = false;
};

}  // namespace cw
