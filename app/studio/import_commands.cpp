#include "app/studio/import_commands.h"

#include "app/studio/drop_zone.h"
#include "app/studio/project_commands.h"
#include "core/ops/rig/import_mesh.h"
#include "core/ops/sample/sample_project.h"
#include "widgets/common/controls.h"
#include "widgets/common/lift_job.h"
#include "widgets/generate/puppet/puppet_intake.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>

namespace cw {
namespace {

constexpr auto folderSetting = "importFolder";

/// Jobs take turns, so this one starts when the clip is on the screen.
void addRestOfSample(Session& session, const QString& folder) {
    const auto plan = [&session, folder] {
        const Project before = session.project();
        const auto work = [before, folder, store = session.store()](const Job& job) {
            return withRestOfSample(before, *store, folder, job);
        };
        return makeTask(work, [&session, before](const Project& after) {
            const QString current = session.currentAnimation();
            session.refreshAssets();
            session.apply(ImportCommands::tr("Add the other foxes"),
                          withSampleAdditions(session.project(), before, after));
            session.setCurrentAnimation(current);
        });
    };
    session.jobs().addPlanned(ImportCommands::tr("Add the other foxes"), plan, AtExit::Cancel);
}

}  // namespace

ImportCommands::ImportCommands(Session& session, ProjectCommands& projects, SampleClip& sample, QWidget& window)
    : QObject(&window), m_session(session), m_projects(projects), m_sample(sample), m_window(window) {
    m_actions = {
        .files = makeAction("file.import", tr("&Import clips…"), {}, {Qt::CTRL | Qt::Key_I}, this),
        .folder = makeAction("file.import-folder", tr("Import a &folder of frames…"), {}, {}, this),
        .mesh = makeAction("file.import-mesh", tr("Import a &mesh…"), {}, {}, this),
        .lift = makeAction("file.lift", tr("Lift a pict&ure…"), {}, {}, this),
        .sample = makeAction("file.sample", tr("&Try the sample"), {}, {}, this),
        .paste = makeAction("edit.paste", tr("&Paste a clip or picture"), {}, {Qt::CTRL | Qt::Key_V}, this),
    };
    m_actions.lift->setToolTip(liftCaveat());
    m_actions.paste->setAutoRepeat(false);
    connect(m_actions.files, &QAction::triggered, this, [this] { browse(Sought::Clips); });
    connect(m_actions.folder, &QAction::triggered, this, [this] { browse(Sought::Folder); });
    connect(m_actions.mesh, &QAction::triggered, this, [this] { browse(Sought::Meshes); });
    connect(m_actions.lift, &QAction::triggered, this, [this] { browse(Sought::Pictures); });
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

bool ImportCommands::lift(const QStringList& paths) {
    const std::optional<LiftWish> wish = liftWishFor(paths);
    if (wish) startLift(m_session, *wish, [this](const QString& asset) { emit lifted(asset); });
    return wish.has_value();
}

void ImportCommands::lift(const QImage& picture) {
    startLift(m_session, {.name = tr("pasted"), .pasted = picture},
              [this](const QString& asset) { emit lifted(asset); });
}

void ImportCommands::paste() {
    const QMimeData* content = QGuiApplication::clipboard()->mimeData();
    if (content && (takeContent(*content) || m_textTaker(content->text()))) return;
    m_session.report({tr("Nothing to paste"), tr("The clipboard holds no file and no picture."),
                      tr("Copy a clip in your file manager, or a picture in any program.")});
}

void ImportCommands::browse(Sought sought) {
    const QString title = sought == Sought::Clips    ? tr("Import clips")
                          : sought == Sought::Folder ? tr("Import a folder of frames")
                          : sought == Sought::Meshes ? tr("Import a mesh")
                                                     : tr("Lift a picture");
    auto* dialog = new QFileDialog(&m_window, title, QSettings().value(folderSetting, QDir::homePath()).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(sought == Sought::Folder ? QFileDialog::Directory : QFileDialog::ExistingFiles);
    const QString clips =
        tr("Clips and pictures (%1)")
            .arg("*.mp4 *.m4v *.mov *.webm *.mkv *.gif *.png *.apng *.webp *.jpg *.jpeg *.bmp *.aseprite *.ase");
    const QString meshes = tr("Meshes (%1)").arg("*." + meshSuffixes().join(" *.")), all = tr("All files (*)");
    if (sought == Sought::Clips) dialog->setNameFilters({clips, meshes, all});
    if (sought == Sought::Meshes) dialog->setNameFilters({meshes, all});
    if (sought == Sought::Pictures)
        dialog->setNameFilters({tr("Pictures (%1)").arg("*.png *.webp *.jpg *.jpeg *.bmp"), all});
    const auto chosen = [this, sought](const QStringList& paths) {
        if (!paths.isEmpty()) QSettings().setValue(folderSetting, QFileInfo(paths.first()).path());
        if (sought != Sought::Pictures)
            take(paths);
        else if (!lift(paths))
            m_session.report({QDir::toNativeSeparators(paths.value(0)), tr("Lift takes one still picture."),
                              tr("Choose one, or with it a second that has \"back\" in its name.")});
    };
    connect(dialog, &QFileDialog::filesSelected, this, chosen, Qt::QueuedConnection);
    dialog->open();
}

void ImportCommands::openSample() {
    m_projects.leave([this] {
        try {
            const QString path = m_sample.path(sampleClipName);
            for (const char* name : {sampleMeshName, samplePictureName}) std::ignore = m_sample.path(name);
            m_session.createUntitled();
            m_session.importFiles({path}, Asset::Origin::Sample);
            addRestOfSample(m_session, QFileInfo(path).path());
        } catch (const Error& error) {
            m_session.report(error);
        }
    });
}

}  // namespace cw
