#pragma once

#include "core/ops/puppet/project/puppet_following.h"
#include "widgets/common/job_runner.h"

#include <QTimer>

namespace cw {

class Session;

/// Draws the animations of a puppet again after an edit, off the window's thread, and adds them to that edit's step.
/// Until then the edit is pending, so nothing is saved or exported with old frames.
class PuppetFollower : public QObject {
    Q_OBJECT
public:
    explicit PuppetFollower(Session& session);

    /// That of the open project.
    [[nodiscard]] std::shared_ptr<PuppetRack> rack() const { return m_rack; }
    /// For showing its progress.
    [[nodiscard]] JobRunner& runner() { return m_runner; }
    /// An animation is behind its puppet, and waits for retry() or an edit: its drawing failed or was cancelled.
    [[nodiscard]] bool hasGivenUp() const { return !m_givenUp.isEmpty(); }
    void retry();

signals:
    void stateChanged();

private:
    void follow();
    void carryOn();
    void take(const QList<DrawnClip>& drawn);

    Session& m_session;
    std::shared_ptr<PuppetRack> m_rack;
    StaleClips m_wanted, m_givenUp;
    std::optional<QList<DrawnClip>> m_drawn;  // of m_wanted, and not yet in the project
    qsizetype m_lostCount = 0;
    QTimer m_lull;
    JobRunner m_runner;
};

}  // namespace cw
