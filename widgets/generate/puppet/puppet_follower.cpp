#include "widgets/generate/puppet/puppet_follower.h"

#include "core/ops/puppet/project/puppet_making.h"
#include "core/project/store.h"
#include "widgets/common/let_go.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"

#include <QGuiApplication>

namespace cw {

PuppetFollower::PuppetFollower(Session& session) : m_session(session), m_rack(std::make_shared<PuppetRack>()) {
    constexpr int lull = 250;  // ms: each drawing leaves assets, so a run of key presses gets only one
    m_lull.setSingleShot(true);
    m_lull.setInterval(lull);
    m_lull.callOnTimeout(this, &PuppetFollower::carryOn);
    connect(&session, &Session::changed, this, &PuppetFollower::follow);
    connect(&session, &Session::projectReplaced, this, [this] {
        letGo(std::exchange(m_rack, std::make_shared<PuppetRack>()));
        m_runner.abandon();
        m_drawn.reset();
        m_givenUp.clear();
        m_lull.start();
    });
    connect(&session, &Session::stateChanged, this, [this] {
        const qsizetype lost = m_session.lostFiles().size();
        if (std::exchange(m_lostCount, lost) > lost) m_givenUp.clear();
        follow();
    });
    connect(&m_runner, &JobRunner::failed, &session, &Session::report);
    connect(&m_runner, &JobRunner::finished, this, [this] {
        if (m_runner.isBusy() || m_lull.isActive()) return;  // it was abandoned
        if (m_drawn) return carryOn();
        m_givenUp.insert(m_wanted);
        follow();
    });
}

void PuppetFollower::retry() {
    m_givenUp.clear();
    follow();
}

void PuppetFollower::follow() {
    const bool canDraw = m_session.hasProject() && !m_session.isReadOnly();
    StaleClips stale = canDraw ? staleClipsOf(m_session.project(), m_session.store()->assets()) : StaleClips();
    m_givenUp.removeIf([&](StaleClips::iterator clip) { return stale.value(clip.key()) != *clip; });
    stale.removeIf([&](StaleClips::iterator clip) { return m_givenUp.contains(clip.key()); });
    if (std::exchange(m_wanted, stale) == stale) return;
    m_runner.abandon();
    m_drawn.reset();
    m_lull.start();
    m_session.dresser().awaitFrames(!stale.isEmpty());
    emit stateChanged();
}

void PuppetFollower::carryOn() {
    if (m_wanted.isEmpty() || m_runner.isBusy()) return;
    // A drag may go on, and an edit of a recipe that is still being worked out would be dropped.
    if (QGuiApplication::mouseButtons() != Qt::NoButton || m_session.isRecipePending()) return m_lull.start();
    if (m_drawn) return take(*std::exchange(m_drawn, std::nullopt));
    const auto work = [project = m_session.project(), stale = m_wanted, rack = m_rack, store = m_session.store()](
                          const Job& job) { return drawClips(project, stale, *rack, *store, job); };
    m_runner.start(tr("Puppet"), work, [this](const QList<DrawnClip>& drawn) { m_drawn = drawn; });
}

void PuppetFollower::take(const QList<DrawnClip>& drawn) {
    const PuppetArrival arrival = withDrawnClips(m_session.project(), drawn, m_session.store()->assets());
    QStringList told;
    for (const DrawnClip& clip : drawn) {
        if (!clip.failure) continue;
        m_givenUp.insert(clip.id, clip.asked);
        // A lost file is on screen already.
        if (m_lostCount == 0 && !told.contains(clip.failure->message())) m_session.report(*clip.failure);
        told.append(clip.failure->message());
    }
    m_session.amend(arrival.project);
    m_session.refreshAssets();
    for (const DrawnClip& clip : drawn)
        if (!clip.failure) m_session.setThumbnail(clip.id, clip.preview);
    if (!arrival.spared.isEmpty())
        m_session.report({arrival.spared.join(", "), tr("Your edits do not fit the puppet's new frames."),
                          tr("The edited take stays in the library, out of the move set.")});
    follow();
}

}  // namespace cw
