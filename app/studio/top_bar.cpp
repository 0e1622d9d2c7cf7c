#include "app/studio/top_bar.h"

#include "widgets/common/controls.h"
#include "widgets/common/job_card.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QDir>
#include <QMenuBar>
#include <QTabBar>

namespace cw {
namespace {

constexpr int barHeight = 38, jobWidth = 220, nameWidth = 280;

QString stateOf(const Session& session) {
    if (session.isSaving()) return TopBar::tr("Saving…");
    if (session.isReadOnly()) return TopBar::tr("Read-only");
    return session.isModified() ? TopBar::tr("Not saved") : QString();
}

}  // namespace

TopBar::TopBar(Session& session, const QList<QAction*>& buttons) : m_menus(new QMenuBar(this)), m_tabs(new QTabBar) {
    setProperty("role", "top");
    setMinimumHeight(barHeight);
    m_menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_tabs->setAccessibleName(tr("Workspaces"));
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    auto* job = new JobCard(session.jobs(), JobRow::Shape::Line);
    job->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // or a job would widen a narrow window
    job->setMaximumWidth(jobWidth);
    QLabel* name = makeShortLabel({}, "", Qt::ElideMiddle);
    name->setMaximumWidth(nameWidth);
    QLabel* state = makeLabel({}, "muted");

    auto* project = new QWidget;
    auto* parts = new QHBoxLayout(project);
    parts->setContentsMargins({});
    parts->setSpacing(0);  // a gap that comes with the job would too
    parts->addWidget(m_tabs, 0, Qt::AlignBottom);
    parts->addStretch(1);
    parts->addWidget(job, jobWidth, Qt::AlignVCenter);
    for (QLabel* label : {name, state}) {
        label->setContentsMargins(10, 0, 2, 0);
        parts->addWidget(label);
    }
    parts->addSpacing(8);
    for (QAction* action : buttons) parts->addWidget(makeToolButton(action));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(5, 0, 8, 0);
    row->setSpacing(0);
    row->addWidget(m_menus, 0, Qt::AlignVCenter | Qt::AlignLeft);
    row->addSpacing(24);
    row->addWidget(project, 1);

    const auto refresh = [&session, project, name, state] {
        project->setVisible(session.hasProject());
        name->setText(session.name());
        name->setToolTip(session.isUntitled() ? QString() : plainTip(QDir::toNativeSeparators(session.folder())));
        state->setText(stateOf(session));
        state->setVisible(!state->text().isEmpty());
    };
    refresh();
    for (const auto signal : {&Session::projectReplaced, &Session::stateChanged})
        connect(&session, signal, this, refresh);
}

}  // namespace cw
