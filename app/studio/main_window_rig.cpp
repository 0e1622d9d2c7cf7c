#include "app/studio/import_commands.h"
#include "app/studio/library/library_panel.h"
#include "app/studio/main_window.h"
#include "app/studio/top_bar.h"
#include "core/ops/sample/sample_project.h"
#include "widgets/common/controls.h"
#include "widgets/export/export_workspace.h"
#include "widgets/export/output/exporter.h"
#include "widgets/framepick/framepick_workspace.h"
#include "widgets/generate/generate_workspace.h"
#include "widgets/rig/bake/bake_editor.h"
#include "widgets/rig/rig_workspace.h"

#include <QTabBar>

namespace cw {

void MainWindow::addRigWorkspace(QAction* begin) {
    QAction* order = makeAction("", tr("Order from a model"), {}, {}, this);
    QAction* sample = makeAction("", tr("Try the sample"), {}, {}, this);
    m_rig = new RigWorkspace(m_session, {m_imports->actions().mesh, m_imports->actions().lift, sample, order});
    addWorkspace(m_rig, "rig", tr("Rig"), Qt::ALT | Qt::Key_5);
    const QTabBar* tabs = &m_topBar->tabs();
    const auto isChosen = [this, tabs] { return m_workspaces[tabs->currentIndex()] == m_rig; };

    connect(begin, &QAction::triggered, this, [this] {
        m_session.createUntitled();
        showWorkspace(m_rig);
    });
    connect(sample, &QAction::triggered, this, [this] {
        try {
            m_rig->importFiles({m_sample.path(sampleMeshName)}, Asset::Origin::Sample);
        } catch (const Error& error) {
            m_session.report(error);
        }
    });
    connect(order, &QAction::triggered, this, [this] {
        showWorkspace(m_generate);
        m_generate->showMeshes();
    });
    connect(m_generate, &GenerateWorkspace::rigWanted, m_rig, &RigWorkspace::rigAsset);
    connect(m_imports, &ImportCommands::lifted, m_rig, &RigWorkspace::rigAsset);
    connect(m_imports, &ImportCommands::meshesGiven, m_rig,
            [this](const QStringList& paths) { m_rig->importFiles(paths, Asset::Origin::Imported); });
    connect(m_imports, &ImportCommands::clipsGiven, this, [this, isChosen] {
        if (isChosen()) showWorkspace(m_framePick);
    });
    connect(m_rig, &RigWorkspace::wanted, this, [this] { showWorkspace(m_rig); });
    connect(&m_rig->bakes(), &BakeEditor::spritesWanted, this, [this] { showWorkspace(m_export); });
    connect(&m_rig->bakes(), &BakeEditor::generateWanted, this, [this](const QString& character) {
        showWorkspace(m_generate);
        m_generate->atelier().setCharacter(character);
        emit m_generate->atelier().stepWanted(Atelier::Step::Clips);
    });
    connect(tabs, &QTabBar::currentChanged, m_exporter,
            [this, isChosen] { m_exporter->yieldTo(isChosen() ? m_rig->saveAction() : nullptr); });
    connect(&m_session, &Session::projectReplaced, this, [this, isChosen] {
        const Project& project = m_session.project();
        if (project.animations.isEmpty() && !project.rigs.isEmpty())
            showWorkspace(m_rig);
        else if (isChosen() && project.rigs.isEmpty() && (!m_session.hasProject() || !project.animations.isEmpty()))
            showWorkspace(m_framePick);
    });
}

void MainWindow::joinRigToLibrary() {
    const QTabBar* tabs = &m_topBar->tabs();
    const auto isChosen = [this, tabs] { return m_workspaces[tabs->currentIndex()] == m_rig; };
    const auto mark = [this, isChosen] { m_library->markRig(isChosen() ? m_rig->editor().current() : QString()); };
    connect(&m_rig->editor(), &RigEditor::currentChanged, m_library, mark);
    connect(tabs, &QTabBar::currentChanged, m_library, mark);

    // The keyboard stays in the library, so that its arrows go on from line to line.
    const auto turnTo = [this](Workspace* workspace) {
        QWidget* focus = focusWidget();
        showWorkspace(workspace);
        if (m_library->isAncestorOf(focus)) focus->setFocus();
    };
    connect(m_library, &LibraryPanel::rigChosen, m_rig, [this, turnTo](const QString& id) {
        m_rig->editor().setCurrent(id);
        turnTo(m_rig);
    });
    connect(m_library, &LibraryPanel::animationChosen, m_rig, [this, isChosen, turnTo] {
        if (isChosen()) turnTo(m_framePick);
    });
    connect(m_library, &LibraryPanel::motionWanted, m_rig, &RigWorkspace::addMotion);
    connect(m_library, &LibraryPanel::rigWanted, m_rig, &RigWorkspace::rigAsset);
}

}  // namespace cw
