#include "app/studio/start_page.h"

#include "app/studio/import_commands.h"
#include "app/studio/project_commands.h"
#include "app/studio/recent_projects.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"

#include <QBoxLayout>
#include <QDir>
#include <QScrollArea>

namespace cw {

struct StartPage::Findings {
    QList<Recoverable> recoverable;
    QStringList recent, missing;
};

namespace {

constexpr QSize sheetSize(920, 524);
constexpr int columnWidth = 330, rowHeight = 48;

QLayout* makeMasthead() {
    QLabel* name = makeLabel(StartPage::tr("Cyclewright"), "strong");
    enlarge(*name);
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(name);
    words->addWidget(makeLabel(StartPage::tr("From one picture or a clip to a sprite sheet that loops"), "muted"));
    auto* row = new QHBoxLayout;
    row->setSpacing(14);
    row->addWidget(makeEmblem("app", 52));
    row->addLayout(words, 1);
    row->setAlignment(words, Qt::AlignVCenter);
    return row;
}

/// A button with a name over a line of detail, and room for a smaller button at its end.
QPushButton* makeRow(const QString& icon, const QString& name, const QString& detail, const char* detailRole) {
    auto* button = new QPushButton;
    button->setProperty("role", "row");
    button->setAccessibleName(name);
    button->setAccessibleDescription(detail);
    button->setFixedHeight(rowHeight);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(true);
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(makeShortLabel(name, "", Qt::ElideMiddle));
    words->addWidget(makeShortLabel(detail, detailRole, Qt::ElideMiddle));
    auto* row = new QHBoxLayout(button);
    row->setContentsMargins(10, 6, 6, 6);
    row->setSpacing(10);
    row->addWidget(makeEmblem(icon, 20));
    row->addLayout(words, 1);
    return button;
}

QLabel* makeHeading(const QString& text) {
    QLabel* heading = makeLabel(text, "heading");
    heading->setContentsMargins(0, 18, 0, 6);
    heading->setIndent(0);
    return heading;
}

}  // namespace

StartPage::StartPage(ProjectCommands& projects, const ImportCommands& imports, const QList<QAction*>& otherWays)
    : m_projects(projects) {
    setProperty("role", "well");
    setAccessibleName(tr("Start page"));
    setFocusPolicy(Qt::ClickFocus);
    auto* halves = new QHBoxLayout;
    halves->setSpacing(32);
    halves->addWidget(makeInvitation(tr("Drop a drawing or a clip here"),
                                     tr("One drawing of a figure walks in seconds, offline, with no account.\nA video, "
                                        "a GIF, frames or a rough sheet is cut out and looped."),
                                     {imports.actions().files, imports.actions().sample}),
                      1);
    halves->addLayout(makeProjectColumn(otherWays));

    auto* sheet = new QWidget;
    sheet->setMaximumSize(sheetSize);
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins({});
    column->setSpacing(26);
    column->addLayout(makeMasthead());
    column->addLayout(halves, 1);

    auto* centre = new QGridLayout(this);
    centre->setContentsMargins(24, 20, 24, 44);
    centre->addWidget(sheet, 1, 1);
    for (const int corner : {0, 2})
        centre->addItem(new QSpacerItem(0, 0, QSizePolicy::Expanding, QSizePolicy::Expanding), corner, corner);
    centre->setRowStretch(1, 1);
    centre->setColumnStretch(1, 1);
}

QLayout* StartPage::makeProjectColumn(const QList<QAction*>& otherWays) {
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(10);
    for (QAction* action : {m_projects.actions().create, m_projects.actions().open})
        buttons->addWidget(makeButton(action));

    auto* rows = new QWidget;
    rows->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_rows = new QVBoxLayout(rows);
    m_rows->setContentsMargins({});
    m_rows->setSpacing(0);
    auto* scroll = new QScrollArea;
    scroll->setFixedWidth(columnWidth);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidgetResizable(true);
    scroll->setWidget(rows);
    rows->setAutoFillBackground(false);

    auto* column = new QVBoxLayout;
    column->setSpacing(2);
    for (QAction* way : otherWays) {
        column->addWidget(makeButton(way));
        column->addSpacing(8);
    }
    column->addLayout(buttons);
    column->addWidget(scroll, 1);
    return column;
}

void StartPage::showEvent(QShowEvent*) {
    lookForProjects();
}

void StartPage::lookForProjects() {
    const auto look = [recent = recentProjects()](const Job&) {
        Findings findings{findRecoverable(recent), recent, recent};
        findings.missing.removeIf(isProject);
        return findings;
    };
    m_finder.start({}, look, [this](const Findings& findings) { list(findings); });
}

void StartPage::list(const Findings& findings) {
    clearLayout(*m_rows);
    if (!findings.recoverable.isEmpty()) m_rows->addWidget(makeHeading(tr("Unsaved work")));
    for (const Recoverable& work : findings.recoverable) {
        const QString when = QLocale().toString(work.edited.toLocalTime(), QLocale::ShortFormat);
        QPushButton* row =
            makeRow("history", tr("Recover %1").arg(work.name), tr("Last edited %1").arg(when), "caution");
        connect(row, &QPushButton::clicked, this, [this, work] { m_projects.open(work.folder, Opening::Recovered); });
        m_rows->addWidget(row);
    }

    m_rows->addWidget(makeHeading(tr("Recent projects")));
    if (findings.recent.isEmpty())
        m_rows->addWidget(makeLabel(tr("Those that you save will be listed here."), "muted"));
    for (const QString& folder : findings.recent) {
        const QString name = QDir(folder).dirName(), place = QDir::toNativeSeparators(QFileInfo(folder).path());
        QPushButton* row = findings.missing.contains(folder)
                               ? makeRow("error", name, tr("Not found in %1").arg(place), "danger")
                               : makeRow("project", name, place, "muted");
        row->setToolTip(plainTip(QDir::toNativeSeparators(folder)));
        connect(row, &QPushButton::clicked, this, [this, folder] { m_projects.open(folder); });
        QAction* forget = makeAction("", tr("Take off this list"), "close", {}, row);
        connect(forget, &QAction::triggered, this, [this, folder] {
            forgetProject(folder);
            setFocus();
            lookForProjects();
        });
        QToolButton* cross = makeToolButton(forget);
        cross->setIconSize({12, 12});
        row->layout()->addWidget(cross);
        m_rows->addWidget(row);
    }
    m_rows->addStretch();
}

}  // namespace cw
