#include "widgets/export/panels/export_panel.h"

#include "widgets/common/controls.h"
#include "widgets/common/notice.h"
#include "widgets/common/session.h"
#include "widgets/common/style/style_panel.h"
#include "widgets/common/theme.h"
#include "widgets/export/assembly.h"
#include "widgets/export/output/exporter.h"
#include "widgets/export/panels/action_form.h"
#include "widgets/export/panels/character_form.h"
#include "widgets/export/panels/checklist_panel.h"
#include "widgets/export/panels/output_form.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDir>
#include <QTabBar>
#include <QTabWidget>

namespace cw {
namespace {

constexpr int sideWidth = 300, gutter = 12;
constexpr int checklistTab = 3, outputTab = 4;

QWidget* pageFor(QWidget* content) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(gutter, 10, gutter, 8);
    column->addWidget(content);
    column->addStretch();
    return makeScrolling(page);
}

}  // namespace

ExportPanel::ExportPanel(Assembly& assembly, const SetCommands& commands, Exporter& exporter, QAction* checkSheet)
    : m_assembly(assembly), m_tabs(new QTabWidget), m_verdict(makeStatus(tr("Show the checklist"), checklistTab)),
      m_destination(makeStatus(tr("Show the output settings"), outputTab)) {
    setProperty("role", "side");
    setFixedWidth(sideWidth);
    m_tabs->setAccessibleName(tr("Settings"));
    m_tabs->tabBar()->setAccessibleName(tr("Groups of settings"));
    m_tabs->tabBar()->setFocusPolicy(Qt::TabFocus);
    m_tabs->tabBar()->setProperty("role", "tight");
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);
    const auto addForm = [this](Form* form, const QString& title) {
        connect(form, &Form::entered, this, &ExportPanel::entered);
        m_tabs->addTab(pageFor(form), title);
    };
    auto* checklist = new ChecklistPanel(assembly, checkSheet);
    connect(checklist, &ChecklistPanel::findingChosen, this, &ExportPanel::findingChosen);
    addForm(new ActionForm(assembly, commands), tr("Action"));
    addForm(new CharacterForm(assembly), tr("Character"));
    auto* style = new StylePanel(assembly.session());
    connect(style, &StylePanel::entered, this, &ExportPanel::entered);
    connect(style, &StylePanel::swapsShown, this, &ExportPanel::swapsShown);
    m_tabs->addTab(pageFor(style), tr("Style"));
    m_tabs->addTab(pageFor(checklist), tr("Checklist"));
    addForm(new OutputForm(assembly, exporter), tr("Output"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 7, 0, 10);
    column->setSpacing(0);
    column->addWidget(m_tabs, 1);
    column->addWidget(makeFoot(exporter));
    connect(&assembly, &Assembly::changed, this, [this] {
        const bool isVisiting = !m_assembly.visitedSheet().isEmpty();
        if (std::exchange(m_visited, m_assembly.visitedSheet()) != m_visited && isVisiting)
            m_tabs->setCurrentIndex(checklistTab);
        for (int tab = 0; tab < m_tabs->count(); ++tab) m_tabs->setTabEnabled(tab, tab == checklistTab || !isVisiting);
        showVerdict();
        showDestination();
    });
}

QPushButton* ExportPanel::makeStatus(const QString& name, int tab) {
    auto* button = new QPushButton;
    button->setProperty("role", "status");
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(name);
    button->setIconSize({22, 18});
    connect(button, &QPushButton::clicked, this, [this, tab] { m_tabs->setCurrentIndex(tab); });
    return button;
}

QWidget* ExportPanel::makeFoot(Exporter& exporter) {
    QLabel* trouble = makeLabel({}, "caution");
    trouble->setWordWrap(true);
    QAction* review = makeAction("", tr("Review and export…"), {}, {}, this);
    connect(review, &QAction::triggered, exporter.all, &QAction::trigger);
    QPushButton* decide = makeButton(review, "small");
    const auto showTrouble = [trouble, decide, &automatic = exporter.automatic()] {
        const std::optional<Error>& problem = automatic.problem();
        trouble->setVisible(problem.has_value());
        decide->setVisible(automatic.isPaused());
        if (problem) trouble->setText(breakable(shortSubject(*problem) + ": " + problem->cause));
    };
    connect(&exporter.automatic(), &AutoExport::stateChanged, trouble, showTrouble);
    showTrouble();

    QPushButton* button = makeButton(exporter.character, "primary");
    button->setMinimumHeight(36);
    QFrame* frame = makeFrame("bottom");
    auto* foot = new QVBoxLayout(frame);
    foot->setContentsMargins(gutter, 6, gutter, 0);
    foot->setSpacing(2);
    for (QWidget* part : std::initializer_list<QWidget*>{trouble, decide, m_verdict, m_destination})
        foot->addWidget(part);
    foot->addSpacing(4);
    foot->addWidget(button);
    connect(&m_assembly, &Assembly::changed, button,
            [this, button] { button->setVisible(m_assembly.visitedSheet().isEmpty()); });
    return frame;
}

void ExportPanel::showDestination() {
    constexpr int room = sideWidth - 2 * gutter - 36;  // px beside the icon
    const ExportSettings& settings = m_assembly.session().project().exporting;
    const QString format = QCoreApplication::translate("Options", engineNamed(settings.options.engine).label);
    const QString folder = exportFolderOf(m_assembly.session());
    const QString words = folder.isEmpty() ? format : tr("%1, into %2").arg(format, QDir(folder).dirName());
    m_destination->setVisible(m_visited.isEmpty());
    m_destination->setIcon(themeIcon(settings.isAutomatic ? "loop" : "export"));
    m_destination->setText(fontMetrics().elidedText(words, Qt::ElideMiddle, room).replace('&', "&&"));
    m_destination->setAccessibleDescription(words);
    const QString tip = (settings.isAutomatic ? tr("Exported to %1 after each change") : tr("Exported to %1"))
                            .arg(QDir::toNativeSeparators(folder));
    m_destination->setToolTip(plainTip(folder.isEmpty() ? tr("The first export asks for a folder") : tip));
}

void ExportPanel::showVerdict() {
    const std::optional<Checklist>& checklist = m_assembly.checklist();
    const int failures = checklist ? checklist->failures() : 0;
    const std::optional<Error>& problem = m_assembly.checkingProblem();
    m_verdict->setVisible(!m_assembly.set().isEmpty());
    m_verdict->setIcon(themeIcon(problem || failures > 0 ? "error" : checklist ? "done" : "not-checked"));
    m_verdict->setText(problem         ? tr("The checks could not be run")
                       : !checklist    ? tr("Checking…")
                       : failures == 0 ? tr("All checks pass")
                       : failures == 1 ? tr("1 check fails")
                                       : tr("%1 checks fail").arg(failures));
    m_verdict->setAccessibleDescription(m_verdict->text());
    m_verdict->setToolTip(problem ? plainTip(problem->message()) : QString());
}

}  // namespace cw
