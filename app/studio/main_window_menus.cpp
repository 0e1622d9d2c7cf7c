#include "app/studio/import_commands.h"
#include "app/studio/library/library_panel.h"
#include "app/studio/main_window.h"
#include "app/studio/preferences/keymap.h"
#include "app/studio/preferences/preferences_dialog.h"
#include "app/studio/project_commands.h"
#include "app/studio/rail_panel.h"
#include "app/studio/top_bar.h"
#include "app/studio/workspace_menus.h"
#include "widgets/common/controls.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/export/export_workspace.h"
#include "widgets/export/output/exporter.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QTabBar>

namespace cw {
namespace {

/// Separators stand between the groups.
QMenu* addMenu(QMenuBar& bar, const QString& title, const QList<QList<QAction*>>& groups) {
    QMenu* menu = bar.addMenu(title);
    for (const QList<QAction*>& group : groups) {
        if (!menu->isEmpty() && !group.isEmpty()) menu->addSeparator();
        menu->addActions(group);
    }
    return menu;
}

QAction* makeCancelAction(JobQueue& jobs, QObject* owner) {
    QAction* cancel =
        makeAction("jobs.cancel", MainWindow::tr("Cancel all &jobs"), {}, {Qt::CTRL | Qt::Key_Period}, owner);
    cancel->setEnabled(false);
    QObject::connect(&jobs, &JobQueue::changed, cancel, [cancel, &jobs] { cancel->setEnabled(jobs.isBusy()); });
    QObject::connect(cancel, &QAction::triggered, &jobs, [&jobs] {
        for (const JobQueue::Entry& job : jobs.entries())
            if (!job.hasEnded()) jobs.cancel(job.id);
    });
    return cancel;
}

void showAbout(QWidget* window) {
    QMessageBox::about(
        window, MainWindow::tr("About Cyclewright"),
        MainWindow::tr("<h3>Cyclewright %1</h3><p>Turns generated clips into sprite sheets.</p>"
                       "<p>Free software under the MIT licence, built on Qt, FFmpeg, OpenCV, libdeflate, zlib, "
                       "giflib, libwebp, QtKeychain, Assimp, Eigen and meshoptimizer.</p>")
            .arg(CYCLEWRIGHT_VERSION));
}

}  // namespace

void MainWindow::makeMenus(QAction* pixelate) {
    const auto make = [this](const char* id, const QString& text, const QList<QKeySequence>& keys,
                             QAction::MenuRole role, auto work) {
        QAction* action = makeAction(id, text, {}, keys, this);
        action->setMenuRole(role);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    QAction* quit = make("file.quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, QAction::QuitRole, [this] { close(); });
    QAction* preferences =
        make("edit.preferences", tr("Pre&ferences…"), {Qt::CTRL | Qt::Key_Comma}, QAction::PreferencesRole,
             [this] { (new PreferencesDialog(*m_keymap, m_session.accounts(), this))->open(); });
    connect(m_outfitter, &Outfitter::accountsWanted, this, [this] {
        QWidget* front = QApplication::activeModalWidget();
        auto* dialog = new PreferencesDialog(*m_keymap, m_session.accounts(), front ? front : this);
        dialog->showProviders();
        dialog->open();
    });
    QAction* keys = make("help.shortcuts", tr("&Keyboard shortcuts"), {Qt::Key_F1}, QAction::NoRole,
                         [preferences] { preferences->trigger(); });
    QAction* about = make("help.about", tr("&About Cyclewright"), {}, QAction::AboutRole, [this] { showAbout(this); });

    QMenuBar& bar = m_topBar->menus();
    const ProjectCommands::Actions& project = m_projects->actions();
    const ImportCommands::Actions& imports = m_imports->actions();
    addMenu(bar, tr("&File"),
            {{project.create, project.open, project.recent},
             {imports.files, imports.folder, imports.mesh, imports.lift, imports.sample, pixelate},
             {project.save, project.saveAs},
             {m_exporter->animation, m_exporter->character, m_exporter->all, m_exporter->again, m_export->checkSheet},
             {makeCancelAction(m_session.jobs(), this)},
             {project.close, quit}});
    addMenu(bar, tr("&Edit"),
            {{m_history.undo, m_history.redo}, {imports.paste}, m_library->menuActions(), {preferences}});
    QMenu* view = addMenu(bar, tr("&View"), {m_tabActions, m_side->toggles()});
    view->addSeparator();
    auto* theirs = new WorkspaceMenus(bar, *view, *addMenu(bar, tr("&Help"), {{keys, about}}), m_workspaces);
    m_keymap = new Keymap(*this);  // while the menus of all workspaces are there

    const auto refresh = [this, view, theirs] {
        view->menuAction()->setVisible(m_session.hasProject());
        theirs->showOnly(m_session.hasProject() ? m_workspaces[m_topBar->tabs().currentIndex()] : nullptr);
    };
    refresh();
    connect(&m_session, &Session::projectReplaced, &bar, refresh);
    connect(&m_topBar->tabs(), &QTabBar::currentChanged, &bar, refresh);
}

}  // namespace cw
