#include "app/studio/import_commands.h"

#include "app/studio/drop_zone.h"
#include "app/studio/project_commands.h"
#include "core/ops/rig/import_mesh.h"
#include "widgets/common/controls.h"
#include "widgets/generate/puppet/puppet_intake.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>

namespace cw {
namespace {

constexpr auto folderSetting = "importFolder";

}  // namespace

ImportCommands::ImportCommands(Session& session, ProjectCommands& projects, SampleClip& sample, QWidget& window)
    : QObject(&window), m_session(session), m_projects(projects), m_sample(sample), m_window(window) {
    m_actions = {
        .files = makeAction("file.import", tr("&Import clips…"), {}, {Qt::CTRL | Qt::Key_I}, this),
        .folder = makeAction("file.import-folder", tr("Import a &folder of frames…"), {}, {}, this),
        .mesh = makeAction("file.import-mesh", tr("Import a &mesh…"), {}, {}, this),
        .sample = makeAction("file.sample", tr("&Try the sample"), {}, {}, this),
        .paste = makeAction("edit.paste", tr("&Paste a clip or picture"), {}, {Qt::CTRL | Qt::Key_V}, this),
    };
    m_actions.paste->setAutoRepeat(false);
    connect(m_actions.files, &QAction::triggered, this, [this] { browse(Sought::Clips); });
    connect(m_actions.folder, &QAction::triggered, this, [this] { browse(Sought::Folder); });
    connect(m_actions.mesh, &QAction::triggered, this, [this] { browse(Sought::Meshes); });
    connect(m_actions.sample, &QAction::triggered, this, &ImportCommands::openSample);
    connect(m_actions.paste, &QAction::triggered, this, &ImportCommands::paste);
}

void ImportCommands::take(const QStringList& paths) {
    const auto project = std::ranges::find_if(paths, isProject);
    if (paths.size() == 1 && PuppetIntake::mayBeDrawing(paths.first()) && isFirst()) {
        emit firstFileGiven(paths.first());
    } else if (project == paths.end()) {
        importFiles(paths);
    } else if (paths.size() == 1) {
        m_projects.open(*project);
    } else {
        m_session.report({QDir::toNativeSeparators(*project),
                          tr("A project cannot be opened together with other files."),
                          tr("Open it alone, and then add the clips.")});
    }
}

void ImportCommands::importFiles(const QStringList& paths) {
    const SortedFiles sorted = sortOutMeshes(paths);
    if (!sorted.others.isEmpty()) {
        m_session.importFiles(sorted.others);
        emit clipsGiven();
    }
    if (!sorted.meshes.isEmpty()) emit meshesGiven(sorted.meshes);
}

void ImportCommands::importPicture(const QImage& picture) {
    m_session.importPicture(picture);
    emit clipsGiven();
}

bool ImportCommands::isFirst() const {
    return !m_session.hasProject() && !m_session.isOpening();
}

bool ImportCommands::takeContent(const QMimeData& content) {
    if (const QStringList paths = localPaths(content); !paths.isEmpty()) {
        if (std::ranges::any_of(paths, isProject) || !m_taker(paths)) take(paths);
        return true;
    }
    const auto picture = content.imageData().value<QImage>();
    if (!picture.isNull() && !m_pictureTaker(picture))
        isFirst() ? emit firstPictureGiven(picture) : importPicture(picture);
    return !picture.isNull();
}

void ImportCommands::offerFirstTo(std::function<bool(const QStringList&)> taker,
                                  std::function<bool(const QImage&)> pictureTaker) {
    m_taker = std::move(taker);
    m_pictureTaker = std::move(pictureTaker);
}

void ImportCommands::paste() {
    const QMimeData* content = QGuiApplication::clipboard()->mimeData();
    if (content && takeContent(*content)) return;
    m_session.report({tr("Nothing to paste"), tr("The clipboard holds no file and no picture."),
                      tr("Copy a clip in your file manager, or a picture in any program.")});
}

void ImportCommands::browse(Sought sought) {
    const QString title = sought == Sought::Clips    ? tr("Import clips")
                          : sought == Sought::Folder ? tr("Import a folder of frames")
                                                     : tr("Import a mesh");
    auto* dialog = new QFileDialog(&m_window, title, QSettings().value(folderSetting, QDir::homePath()).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(sought == Sought::Folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    const QString clips =
        tr("Clips and pictures (%1)")
            .arg("*.mp4 *.m4v *.mov *.webm *.mkv *.gif *.png *.apng *.webp *.jpg *.jpeg *.bmp *.aseprite *.ase");
    const QString meshes = tr("Meshes (%1)").arg("*." + meshSuffixes().join(" *.")), all = tr("All files (*)");
    if (sought == Sought::Clips) dialog->setNameFilters({clips, meshes, all});
    if (sought == Sought::Meshes) dialog->setNameFilters({meshes, all});
    const auto chosen = [this](const QStringList& paths) {
        if (!paths.isEmpty()) QSettings().setValue(folderSetting, QFileInfo(paths.first()).path());
        take(paths);
    };
    connect(dialog, &QFileDialog::filesSelected, this, chosen, Qt::QueuedConnection);
    dialog->open();
}

void ImportCommands::openSample() {
    m_projects.leave([this] {
        try {
            const QString path = m_sample.path("fox-walk.mp4");
            m_session.createUntitled();
            m_session.importFiles({path}, Asset::Origin::Sample);
        } catch (const Error& error) {
            m_session.report(error);
        }
    });
}

}  // namespace cw
