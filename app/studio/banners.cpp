#include "app/studio/banners.h"

#include "app/studio/project_commands.h"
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
      m_notNow(makeAction("", tr("Not now"), {}, {}, this)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    connect(m_saveAgain, &QAction::triggered, projects.actions().save, &QAction::trigger);
    connect(m_recover, &QAction::triggered, &session, &Session::takeRecovery);
    connect(m_notNow, &QAction::triggered, this, [this] {
        m_isRecoveryDeclined = true;
        refresh();
    });
    connect(&session, &Session::projectReplaced, this, [this] {
        m_isRecoveryDeclined = false;
        refresh();
    });
    connect(&session, &Session::stateChanged, this, &Banners::refresh);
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
