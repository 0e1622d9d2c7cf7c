#include "app/studio/main_window.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/framepick_workspace.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QTabBar>
#include <QTabWidget>

namespace cw {
namespace {

constexpr QSize firstSize(1360, 820), leastSize(900, 580);
constexpr QSize frameRoom(0, 36);  // for the title bar, whose size is unknown until the window shows

QStringList localPaths(const QMimeData& mime) {
    QStringList paths;
    for (const QUrl& url : mime.urls())
        if (url.isLocalFile()) paths.append(url.toLocalFile());
    return paths;
}

}  // namespace

MainWindow::MainWindow() {
    makeActions();
    m_framePick = new FramePickWorkspace({m_openClip, m_openSample});
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(tr("Workspaces"));
    tabs->addTab(m_framePick, themeIcon("frame-pick"), tr("Frame-pick"));
    tabs->setCornerWidget(makeCorner());
    tabs->tabBar()->setFocusPolicy(Qt::NoFocus);
    setCentralWidget(tabs);
    makeMenus();

    ClipEditor& editor = m_framePick->editor();
    connect(&editor, &ClipEditor::changed, this,
            [this, &editor] { m_histories.setActiveStack(editor.isEditable() ? &editor.history() : nullptr); });
    m_histories.addStack(&editor.history());

    m_dropVeil = makeLabel(tr("Drop to open"), "veil");
    m_dropVeil->setParent(this);
    m_dropVeil->setAlignment(Qt::AlignCenter);
    m_dropVeil->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_dropVeil->hide();
    enlarge(*m_dropVeil);
    setAcceptDrops(true);

    setMinimumSize(leastSize);
    resize(firstSize.boundedTo(screen()->availableSize() - frameRoom));
    m_framePick->setFocus();
}

MainWindow::~MainWindow() {
    delete takeCentralWidget();  // ends its jobs, which may be reading the sample
}

void MainWindow::makeActions() {
    m_openClip = makeAction("file.open", tr("&Open clip…"), "open", {QKeySequence::Open}, this);
    m_openFolder =
        makeAction("file.open-folder", tr("Open &folder of frames…"), {}, {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, this);
    m_openSample = makeAction("file.sample", tr("Try the &sample"), {}, {}, this);
    connect(m_openClip, &QAction::triggered, this, [this] { browse(QFileDialog::ExistingFile); });
    connect(m_openFolder, &QAction::triggered, this, [this] { browse(QFileDialog::Directory); });
    connect(m_openSample, &QAction::triggered, this, &MainWindow::openSample);

    m_undo = m_histories.createUndoAction(this);
    m_undo->setShortcut(Qt::CTRL | Qt::Key_Z);
    m_undo->setIcon(themeIcon("undo"));
    m_redo = m_histories.createRedoAction(this);
    m_redo->setShortcuts({Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z});
    m_redo->setIcon(themeIcon("redo"));
    for (QAction* action : {m_undo, m_redo}) action->setIconVisibleInMenu(false);
}

void MainWindow::makeMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addActions({m_openClip, m_openFolder, m_openSample});
    file->addSeparator();
    file->addAction(m_framePick->exportAction());
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close)->setMenuRole(QAction::QuitRole);
    menuBar()->addMenu(tr("&Edit"))->addActions({m_undo, m_redo});
    menuBar()->addMenu(tr("&View"))->addActions(m_framePick->viewActions());
    menuBar()->addMenu(tr("&Play"))->addActions(m_framePick->playActions());
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&About Cyclewright"), this, &MainWindow::showAbout)->setMenuRole(QAction::AboutRole);
}

QWidget* MainWindow::makeCorner() {
    constexpr int nameWidth = 420;
    QLabel* name = makeLabel({}, "muted");
    connect(&m_framePick->editor(), &ClipEditor::opened, name, [this, name] {
        const QString fileName = QDir(m_framePick->editor().cut().source).dirName();
        name->setText(name->fontMetrics().elidedText(fileName, Qt::ElideMiddle, nameWidth));
        setWindowTitle(fileName);
    });
    name->setFixedWidth(nameWidth);
    name->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 0, 10, 4);
    row->setSpacing(2);
    row->addWidget(name);
    row->addSpacing(8);
    row->addWidget(makeToolButton(m_openClip));
    row->addSpacing(12);
    for (QAction* action : {m_undo, m_redo}) row->addWidget(makeToolButton(action));
    return corner;
}

void MainWindow::open(const QStringList& paths) {
    if (paths.size() == 1) m_framePick->editor().open(paths.first());
    if (paths.size() > 1)
        m_framePick->showError({tr("%1 and %2 more").arg(QDir::toNativeSeparators(paths.first())).arg(paths.size() - 1),
                                tr("Only one clip can be open at a time."),
                                tr("Open one of them. If they are the frames of one animation, open their folder.")});
}

void MainWindow::browse(QFileDialog::FileMode mode) {
    const bool forFolder = mode == QFileDialog::Directory;
    auto* dialog = new QFileDialog(this, forFolder ? tr("Open folder of frames") : tr("Open clip"), m_browsedFolder);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    if (!forFolder)
        dialog->setNameFilters({tr("Clips and pictures (%1)")
                                    .arg("*.mp4 *.m4v *.mov *.webm *.mkv *.gif *.png *.apng *.webp *.jpg *.jpeg *.bmp"),
                                tr("All files (*)")});
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_browsedFolder = dialog->directory().path();
        open(dialog->selectedFiles());
    });
    dialog->open();
}

void MainWindow::openSample() {
    try {
        open({m_sample.path()});
    } catch (const Error& error) {
        m_framePick->showError(error);
    }
}

void MainWindow::showAbout() {
    QMessageBox::about(this, tr("About Cyclewright"),
                       tr("<h3>Cyclewright %1</h3><p>Turns generated clips into sprite sheets.</p>"
                          "<p>Free software under the MIT licence, built on Qt, FFmpeg, OpenCV and libdeflate.</p>")
                           .arg(CYCLEWRIGHT_VERSION));
}

bool MainWindow::event(QEvent* event) {
    // Space presses a button that was reached with Tab, and plays everywhere else.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        qobject_cast<QAbstractButton*>(focusWidget())) {
        event->accept();
        return true;
    }
    return QMainWindow::event(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (localPaths(*event->mimeData()).isEmpty()) return;
    // Accepting a proposed move would let the file manager delete the clip.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_dropVeil->setGeometry(m_framePick->rect().translated(m_framePick->mapTo(this, QPoint())));
    m_dropVeil->raise();
    m_dropVeil->show();
}

void MainWindow::dragLeaveEvent(QDragLeaveEvent*) {
    m_dropVeil->hide();
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_dropVeil->hide();
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(localPaths(*event->mimeData()));
}

}  // namespace cw
