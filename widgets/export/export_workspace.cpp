#include "widgets/export/export_workspace.h"

#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/session.h"
#include "widgets/export/output/export_job.h"
#include "widgets/export/panels/export_panel.h"
#include "widgets/export/views/viewer.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QHideEvent>
#include <QSettings>
#include <QStackedLayout>
#include <QTabWidget>

namespace cw {
namespace {

enum Page : quint8 { Empty, Bench };

}  // namespace

ExportWorkspace::ExportWorkspace(Session& session, Exporter& exporter, const QList<QAction*>& waysToBegin)
    : checkSheet(makeAction("file.check-sheet", tr("Chec&k a sheet from elsewhere…"), {}, {}, this)),
      m_assembly(session), m_pages(new QStackedLayout(this)) {
    m_commands.setParent(this);  // so that its actions are found among the window's
    m_pages->addWidget(
        new EmptyPage(tr("Drop a character's clips here, one for each action, to make its move set."), waysToBegin));
    m_pages->addWidget(makeBench(exporter));

    connect(checkSheet, &QAction::triggered, this, &ExportWorkspace::askForSheet);
    connect(m_commands.open, &QAction::triggered, this, &ExportWorkspace::editorWanted);
    connect(&m_assembly, &Assembly::changed, this, &ExportWorkspace::showPage);
}

ExportWorkspace::~ExportWorkspace() {
    // The parts hold references to the members, which would otherwise go first.
    m_assembly.blockSignals(true);
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* ExportWorkspace::makeBench(Exporter& exporter) {
    m_viewer = new Viewer(m_staging, m_commands);
    m_panel = new ExportPanel(m_assembly, m_commands, exporter, checkSheet);
    connect(m_panel, &ExportPanel::entered, m_viewer, qOverload<>(&QWidget::setFocus));
    connect(m_panel, &ExportPanel::findingChosen, m_viewer, &Viewer::showFinding);
    connect(m_panel, &ExportPanel::swapsShown, &m_staging, [this](const QMap<QRgb, QRgb>& swaps) {
        Look look = m_staging.look();
        look.swaps = swaps;
        m_staging.setLook(look);
    });
    auto* bench = new QWidget;
    auto* grid = new QGridLayout(bench);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makeVisitBanner(), 0, 0, 1, 2);
    grid->addWidget(m_viewer, 1, 0);
    grid->addWidget(m_panel, 1, 1);
    grid->setRowStretch(1, 1);
    return bench;
}

QWidget* ExportWorkspace::makeVisitBanner() {
    QAction* leave = makeAction("", tr("Back to the project"), {}, {}, this);
    connect(leave, &QAction::triggered, &m_assembly, &Assembly::leaveSheet);
    QLabel* words = makeShortLabel({}, "", Qt::ElideMiddle);
    QFrame* banner = makeFrame("banner");
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(12, 5, 12, 5);
    row->addWidget(words, 1);
    row->addWidget(makeButton(leave));
    banner->hide();
    connect(&m_assembly, &Assembly::changed, banner, [this, banner, words] {
        const QString& path = m_assembly.visitedSheet();
        words->setText(tr("Checking %1, which is not part of this project.").arg(QFileInfo(path).fileName()));
        banner->setVisible(!path.isEmpty());
    });
    return banner;
}

void ExportWorkspace::askForSheet() {
    auto* dialog = new QFileDialog(window(), tr("Check a sheet"), exportFolderOf(m_assembly.session()),
                                   tr("A sheet's JSON, as Aseprite or TexturePacker writes it (*.json)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        if (!m_assembly.session().hasProject()) m_assembly.session().createUntitled();
        m_assembly.visitSheet(path);
        emit wanted();
    });
    dialog->open();
}

void ExportWorkspace::showPage() {
    const Page page = m_assembly.entry() || !m_assembly.visitedSheet().isEmpty() ? Bench : Empty;
    if (page == m_pages->currentIndex()) return;
    m_pages->setCurrentIndex(page);
    setFocusProxy(page == Bench ? m_viewer : nullptr);
    if (page == Bench && isVisible()) setFocus();
}

void ExportWorkspace::showEvent(QShowEvent*) {
    m_assembly.setActive(true);
    m_staging.player.setPlaying(m_playsWhenShown);
}

void ExportWorkspace::hideEvent(QHideEvent* event) {
    m_playsWhenShown = m_staging.player.isPlaying();
    m_staging.player.setPlaying(false);
    // Work goes on while the window is minimised.
    if (!event->spontaneous()) m_assembly.setActive(false);
}

Workspace::Menus ExportWorkspace::menus() const {
    return {m_viewer->menuActions(),
            {{tr("&Action"), m_commands.actionMenu()},
             {tr("&Play"), {m_commands.play, m_commands.previous, m_commands.next}}}};
}

void ExportWorkspace::saveLayout(QSettings& settings) const {
    settings.setValue("tab", m_panel->tabs().currentIndex());
    m_viewer->saveLayout(settings);
}

void ExportWorkspace::restoreLayout(const QSettings& settings) {
    m_panel->tabs().setCurrentIndex(settings.value("tab").toInt());
    m_viewer->restoreLayout(settings);
}

}  // namespace cw
