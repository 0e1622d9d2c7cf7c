#include "app/studio/main_window.h"

#include "app/studio/banners.h"
#include "app/studio/drop_zone.h"
#include "app/studio/focus_keys.h"
#include "app/studio/history_list.h"
#include "app/studio/import_commands.h"
#include "app/studio/library/library_panel.h"
#include "app/studio/project_commands.h"
#include "app/studio/rail_panel.h"
#include "app/studio/start_page.h"
#include "app/studio/top_bar.h"
#include "app/studio/waiting_page.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_list.h"
#include "widgets/common/notice.h"
#include "widgets/common/theme.h"
#include "widgets/export/export_workspace.h"
#include "widgets/export/output/exporter.h"
#include "widgets/framepick/framepick_workspace.h"
#include "widgets/generate/generate_workspace.h"
#include "widgets/rig/rig_workspace.h"
#include "widgets/storyboard/storyboard_workspace.h"
#include "widgets/style/style_workspace.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTabBar>

namespace cw {
namespace {

constexpr QSize firstSize(1440, 860);
constexpr QSize frameRoom(0, 36);  // for the title bar, whose size is unknown until the window shows

}  // namespace

MainWindow::MainWindow()
    : m_outfitter(new Outfitter(m_session, *this)), m_projects(new ProjectCommands(m_session, *this)),
      m_imports(new ImportCommands(m_session, *m_projects, m_sample, *this)),
      m_exporter(new Exporter(m_session, *this)), m_history(makeHistoryActions(m_histories, this)),
      m_topBar(new TopBar(m_session, {m_projects->actions().save, m_history.undo, m_history.redo})),
      m_pages(new QStackedWidget), m_work(new QStackedWidget) {
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_topBar);
    auto* banners = new Banners(m_session, *m_projects);
    column->addWidget(banners);
    column->addWidget(m_pages, 1);
    setCentralWidget(centre);

    QAction* puppet = makeAction("", tr("Make a drawing move"), {}, {}, this);
    QAction* generate = makeAction("", tr("Generate a character"), {}, {}, this);
    QAction* pixelate = makeAction("file.pixelate", tr("Pi&xelate a picture"), {}, {}, this);
    QAction* rig = makeAction("", tr("Rig a 3D character"), {}, {}, this);
    QAction* story = makeAction("", tr("Storyboard a cutscene"), {}, {}, this);
    m_pages->addWidget(new StartPage(*m_projects, *m_imports, {puppet, generate, pixelate, rig, story}));
    const QList<QAction*> waysToBegin{m_imports->actions().files, m_imports->actions().sample};
    m_framePick = new FramePickWorkspace(m_session, waysToBegin, m_exporter->animation);
    addWorkspace(m_framePick, "frame-pick", tr("Frame-pick"), Qt::ALT | Qt::Key_1);
    m_export = new ExportWorkspace(m_session, *m_exporter, waysToBegin);
    addWorkspace(m_export, "export", tr("Export"), Qt::ALT | Qt::Key_2);
    connect(m_export, &ExportWorkspace::wanted, this, [this] { showWorkspace(m_export); });
    connect(m_export, &ExportWorkspace::editorWanted, this, [this] { showWorkspace(m_framePick); });
    addGenerateWorkspace(generate);
    addStyleWorkspace(pixelate);
    addRigWorkspace(rig);
    addStoryboardWorkspace(story);
    m_imports->offerFirstTo(
        [this](const QStringList& paths) {
            return m_story->takeFiles(paths) || m_generate->takeFiles(paths) || m_style->takeFiles(paths) ||
                   m_rig->takeMotions(paths) || (m_rig->isVisible() && m_imports->lift(paths));
        },
        [this](const QImage& picture) {
            if (m_rig->isVisible()) m_imports->lift(picture);
            return m_rig->isVisible() || m_generate->takePicture(picture) || m_style->takePicture(picture) ||
                   m_story->takePicture(picture);
        });
    m_work->addWidget(new WaitingPage(m_session.jobs()));
    makeSidePanel();
    joinRigToLibrary();
    joinPuppets(puppet, *banners);
    makeMenus(pixelate);
    makeMessages();

    connect(new DropZone(*this), &DropZone::dropped, m_imports, &ImportCommands::takeContent);
    for (const auto signal : {&Session::projectReplaced, &Session::stateChanged, &Session::currentAnimationChanged})
        connect(&m_session, signal, m_pages, [this] { showPage(); });
    connect(&m_session.jobs(), &JobQueue::changed, m_pages, [this] { showPage(); });
    connect(&m_topBar->tabs(), &QTabBar::currentChanged, m_pages, [this] { showPage(); });
    restoreLayout();
    showPage();
}

MainWindow::~MainWindow() {
    // The parts hold references to the session, which would otherwise go first.
    m_session.blockSignals(true);
    m_session.jobs().blockSignals(true);
    m_exporter->yieldTo(nullptr);
    delete takeCentralWidget();
    delete m_exporter;
    delete m_imports;
    delete m_projects;
    delete m_outfitter;
}

void MainWindow::open(const QStringList& paths) {
    if (!m_story->takeScript(paths)) m_imports->take(paths);
}

void MainWindow::addWorkspace(Workspace* workspace, const char* id, const QString& title, const QKeySequence& key) {
    workspace->setObjectName(id);
    workspace->setAccessibleName(title);
    m_workspaces.append(workspace);
    m_work->addWidget(workspace);
    m_topBar->tabs().addTab(themeIcon(id), title);
    QAction* show = makeAction(QByteArray("workspace.").append(id).constData(), title, {}, {key}, this);
    connect(show, &QAction::triggered, this, [this, workspace] { showWorkspace(workspace); });
    m_tabActions.append(show);
    m_topBar->tabs().setTabToolTip(m_topBar->tabs().count() - 1, show->toolTip());
    // After a step to another frame, Delete must mean that frame, and not the animation last clicked in the library.
    for (const Workspace::Menu& menu : workspace->menus().own)
        for (const QAction* action : menu.actions)
            if (action)
                connect(action, &QAction::triggered, workspace, [this, workspace] {
                    if (m_library->isAncestorOf(focusWidget())) workspace->setFocus();
                });
}

void MainWindow::addGenerateWorkspace(QAction* begin) {
    m_generate = new GenerateWorkspace(*m_outfitter);
    addWorkspace(m_generate, "generate", tr("Generate"), Qt::ALT | Qt::Key_3);
    connect(&m_generate->atelier(), &Atelier::editorWanted, this, [this] { showWorkspace(m_framePick); });
    connect(begin, &QAction::triggered, this, [this] {
        m_session.createUntitled();
        showWorkspace(m_generate);
    });
    connect(&m_session, &Session::projectReplaced, this, [this] {
        const Project& project = m_session.project();
        if (!m_session.hasProject() && m_workspaces[m_topBar->tabs().currentIndex()] == m_generate)
            showWorkspace(m_framePick);  // where a dropped clip is expected
        else if (project.animations.isEmpty() && !project.generating.designs.isEmpty())
            showWorkspace(m_generate);
    });
}

void MainWindow::addStyleWorkspace(QAction* pixelate) {
    m_style = new StyleWorkspace(m_session);
    addWorkspace(m_style, "style", tr("Style"), Qt::ALT | Qt::Key_4);
    connect(m_style, &StyleWorkspace::trainingWanted, this, [this] {
        showWorkspace(m_generate);
        m_generate->showTraining();
    });
    connect(m_style, &StyleWorkspace::editorWanted, this, [this] { showWorkspace(m_framePick); });
    connect(pixelate, &QAction::triggered, this, [this] {
        if (!m_session.hasProject()) m_session.createUntitled();
        m_style->choosePage("style.page.pixelate");
        showWorkspace(m_style);
    });
    const auto undoIn = [this](QUndoStack* own) {
        QUndoStack* history = own ? own : &m_session.history();
        m_histories.addStack(history);
        m_histories.setActiveStack(history);
    };
    undoIn(nullptr);
    connect(m_style, &StyleWorkspace::historyWanted, &m_histories, undoIn);
    connect(&m_session.history(), &QUndoStack::indexChanged, &m_histories, [undoIn] { undoIn(nullptr); });
    connect(m_style, &StyleWorkspace::characterWanted, this, [this](const QString& id) {
        m_generate->atelier().setCharacter(id);
        emit m_generate->atelier().stepWanted(Atelier::Step::Picture);
        showWorkspace(m_generate);
    });
    connect(&m_session, &Session::projectReplaced, this, [this] {
        if (!m_session.hasProject() && m_workspaces[m_topBar->tabs().currentIndex()] == m_style)
            showWorkspace(m_framePick);  // where a dropped clip is expected
    });
}

void MainWindow::showWorkspace(Workspace* workspace) {
    m_topBar->tabs().setCurrentIndex(int(m_workspaces.indexOf(workspace)));
}

void MainWindow::makeSidePanel() {
    m_side = new RailPanel(m_work);
    m_library = new LibraryPanel(m_session,
                                 {m_imports->actions().files, m_imports->actions().folder, m_imports->actions().mesh});
    auto* jobs = new JobList(m_session.jobs());
    QAction* showLibrary = makeAction("panel.library", tr("&Library"), "library", {Qt::CTRL | Qt::Key_1}, this);
    m_side->addPage(showLibrary, m_library, {m_library->addButtonAction()});
    m_side->addPage(makeAction("panel.jobs", tr("&Jobs"), "jobs", {Qt::CTRL | Qt::Key_2}, this), jobs,
                    {jobs->clearAction()});
    m_side->addPage(makeAction("panel.history", tr("&History"), "history", {Qt::CTRL | Qt::Key_3}, this),
                    new HistoryList(m_histories));
    connect(m_library, &LibraryPanel::wanted, m_side, [this, showLibrary] { m_side->showPage(showLibrary); });
    m_pages->addWidget(m_side);
}

void MainWindow::makeMessages() {
    constexpr int margins = 12;
    // As wide as the side panel, over which they lie, so that they cover nothing of the work.
    auto* notices = new Notices(*centralWidget(), RailPanel::railWidth + RailPanel::usualWidth - margins);
    connect(&m_session, &Session::reported, notices, &Notices::showError);
    connect(&m_session, &Session::told, notices, &Notices::showNews);
    connect(&m_session, &Session::projectReplaced, notices, &Notices::clear);
}

void MainWindow::showPage() {
    const bool hasProject = m_session.hasProject();
    // "[*]" marks where the sign of unsaved work goes, and is doubled to stand for itself.
    setWindowTitle(hasProject ? m_session.name().replace("[*]", "[*][*]") + "[*]" : QString());
    setWindowModified(hasProject && m_session.isModified());
    for (QAction* toggle : m_side->toggles() + m_tabActions) toggle->setEnabled(hasProject);

    const Workspace* chosen = m_workspaces[m_topBar->tabs().currentIndex()];
    const bool isWaiting = m_session.project().animations.isEmpty() && m_session.jobs().isBusy() &&
                           !m_session.isSaving() && (chosen == m_framePick || chosen == m_export);
    QWidget* work = m_work->widget(isWaiting ? m_work->count() - 1 : m_topBar->tabs().currentIndex());
    QWidget* page = m_pages->widget(hasProject ? 1 : 0);
    if (isVisible() && work == m_work->currentWidget() && page == m_pages->currentWidget()) return;
    m_work->setCurrentWidget(work);
    m_work->setFocusProxy(work);
    m_pages->setCurrentWidget(page);
    (hasProject ? work : page)->setFocus();
}

void MainWindow::saveLayout() const {
    QSettings settings;
    settings.beginGroup("layout");
    settings.setValue("geometry", saveGeometry());
    m_side->saveLayout(settings);
    for (const Workspace* workspace : m_workspaces) {
        settings.beginGroup(workspace->objectName());
        workspace->saveLayout(settings);
        settings.endGroup();
    }
}

void MainWindow::restoreLayout() {
    QSettings settings;
    settings.beginGroup("layout");
    if (!restoreGeometry(settings.value("geometry").toByteArray()))
        resize(firstSize.boundedTo(screen()->availableSize() - frameRoom));
    m_side->restoreLayout(settings);
    for (Workspace* workspace : std::as_const(m_workspaces)) {
        settings.beginGroup(workspace->objectName());
        workspace->restoreLayout(settings);
        settings.endGroup();
    }
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && needsKey(focusWidget(), *static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    finishTyping(*this);
    if (m_projects->hasUnsavedWork()) {
        event->ignore();
        m_projects->leave([this] { close(); });
        return;
    }
    saveLayout();
    m_session.close();
    m_session.waitForWrites();
}

}  // namespace cw
