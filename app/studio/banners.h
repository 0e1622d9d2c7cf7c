#pragma once

#include <QWidget>

namespace cw {

class ProjectCommands;
class Session;

/// A bar for each problem that the project still has, one that offers its recovery copy, and one that offers to
/// make a puppet of a lone picture.
class Banners : public QWidget {
    Q_OBJECT
public:
    Banners(Session& session, const ProjectCommands& projects);

signals:
    void puppetWanted(const QString& animationId);

private:
    struct Banner {
        QString icon, text, tip;
        QList<QAction*> ways;
        bool operator==(const Banner&) const = default;
    };

    [[nodiscard]] QList<Banner> wanted() const;
    /// The current animation is one picture, of which there is no puppet.
    [[nodiscard]] bool showsStill() const;
    void refresh();

    Session& m_session;
    QAction *m_saveAgain, *m_saveAs, *m_recover, *m_notNow, *m_makePuppet, *m_keepStill;
    QList<Banner> m_shown;
    bool m_isRecoveryDeclined = false, m_isPuppetDeclined = false;
};

}  // namespace cw
