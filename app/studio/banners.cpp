#include "app/studio/banners.h"

#include "app/studio/project_commands.h"
#include "core/project/puppet_entry.h"
#include "widgets/common/controls.h"
#include "widgets/common/notice.h"

#include <QBoxLayout>

namespace cw {
namespace {

QString wordsOf(const Error& problem) {
    return Error(shortSubject(problem), problem.cause, problem.remedy).message();
}

}  // namespace

Banners::Banners(Session& session, const ProjectCommands& projects)
    : m_session(session), m_saveAgain(makeAction("", tr("Save again"), {}, {}, this)),
      m_saveAs(projects.actions().saveAs), m_recover(makeAction("", tr("Recover"), {}, {}, this)),
      m_notNow(makeAction("", tr("Not now"), {}, {}, this)),
      m_makePuppet(makeAction("", tr("Make it move"), {}, {}, this)),
      m_keepStill(makeAction("", tr("Keep it still"), {}, {}, this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    connect(m_saveAgain, &QAction::triggered, projects.actions().save, &QAction::trigger);
    connect(m_recover, &QAction::triggered, &session, &Session::takeRecovery);
    connect(m_notNow, &QAction::triggered, this, [this] {
        m_isRecoveryDeclined = true;
        refresh();
    });
    connect(m_makePuppet, &QAction::triggered, this, [this] { emit puppetWanted(m_session.currentAnimation()); });
    connect(m_keepStill, &QAction::triggered, this, [this] {
        m_isPuppetDeclined = true;
        refresh();
    });
    connect(&session, &Session::projectReplaced, this, [this] {
        m_isRecoveryDeclined = m_isPuppetDeclined = false;
        refresh();
    });
    for (const auto signal : {&Session::stateChanged, &Session::currentAnimationChanged})
        connect(&session, signal, this, &Banners::refresh);
}

bool Banners::showsStill() const {
    const AnimationEntry* entry = m_session.project().animation(m_session.currentAnimation());
    if (!entry || entry->recipe.isDrawn || m_session.isReadOnly()) return false;
    const auto isOfIt = [entry](const PuppetEntry& each) { return each.source == entry->source; };
    return m_session.store()->assets().find(entry->source).value_or(Asset()).frameCount == 1 &&
           !m_session.project().puppets->first(isOfIt);
}

QList<Banners::Banner> Banners::wanted() const {
    QList<Banner> banners;
    if (!m_session.hasProject()) return banners;
    const QList<Error> problems = m_session.standingProblems(), lost = m_session.lostFiles();
    QList<QAction*> waysToSave{m_saveAs};
    if (!m_session.isUntitled() && !m_session.isReadOnly()) waysToSave.prepend(m_saveAgain);
    for (const Error& problem : problems.first(problems.size() - lost.size()))
        banners.append({"error", wordsOf(problem), problem.subject, std::exchange(waysToSave, {})});
    if (!lost.isEmpty()) {
        QStringList subjects;
        for (const Error& problem : lost) subjects.append(problem.subject);
        const QString more = lost.size() > 1 ? ' ' + tr("In all, %1 files are affected.").arg(lost.size()) : QString();
        banners.append({"error", wordsOf(lost.first()) + more, subjects.join('\n'), {}});
    }
    if (m_session.hasRecovery() && !m_isRecoveryDeclined)
        banners.append({"note",
                        tr("This project has changes that were never saved. You can get them back."),
                        {},
                        {m_recover, m_notNow}});
    if (!m_isPuppetDeclined && showsStill())
        banners.append({"rig",
                        tr("This is one picture. As a puppet it can walk in seconds, with no account."),
                        {},
                        {m_makePuppet, m_keepStill}});
    return banners;
}

void Banners::refresh() {
    const QList<Banner> banners = wanted();
    if (banners == m_shown) return;
    m_shown = banners;
    clearLayout(*layout());
    for (const Banner& banner : banners) {
        QFrame* bar = makeFrame("banner");
        bar->setAccessibleName(banner.text);
        if (!banner.tip.isEmpty()) bar->setToolTip(plainTip(banner.tip));
        QLabel* words = makeLabel(breakable(banner.text));
        words->setWordWrap(true);
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins(10, 5, 10, 6);
        row->setSpacing(9);
        row->addWidget(makeEmblem(banner.icon, 18));
        row->addWidget(words, 1);
        for (QAction* way : banner.ways) row->addWidget(makeButton(way));
        layout()->addWidget(bar);
    }
}

}  // namespace cw
