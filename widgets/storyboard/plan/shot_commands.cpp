#include "widgets/storyboard/plan/shot_commands.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"
#include "core/media/png.h"
#include "core/ops/film/scenery.h"
#include "core/ops/generate/intake.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/story/scripting.h"
#include "core/ops/story/story_results.h"
#include "core/project/edits.h"
#include "core/story/hand_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/plan_dialogs.h"
#include "widgets/storyboard/story_ordering.h"

#include <QFileInfo>

namespace cw {

struct ShotCommands::Arrival {
    Asset asset;
    double seconds = 0;  // of a clip
};

namespace {

using Step = Director::Step;

QStringList scriptEndings() {
    return {"fountain", "spmd", "txt", "md", "markdown"};
}

QStringList pictureEndings() {
    return {"png", "jpg", "jpeg", "webp", "bmp", "aseprite", "ase"};
}

QStringList clipEndings() {
    return {"mp4", "m4v", "mov", "webm", "mkv", "gif", "apng"};
}

Asset keepPicture(Store& store, const QImage& picture, const QString& name, const Job& job) {
    const Asset record{.name = name, .origin = Asset::Origin::Pasted, .size = picture.size(), .frameCount = 1};
    const auto write = [&](const QString& path) {
        writeAtomically(path, encodePng(picture.convertToFormat(QImage::Format_ARGB32), PngEffort::Fast));
    };
    return addWritten(store, record, "png", write, job);
}

/// A panel is the whole screen, though a sketch's hard edges pass for pixel art that is several screens large.
NewScenery sceneryOfPanel(const QString& panel, Store& store, const Project& project, const Job& job) {
    constexpr double mostScreens = 1.25;
    NewScenery scenery = sceneryOfAsset(panel, store, project, job);
    const Asset made = intactAsset(store.assets(), scenery.layers.value(0).asset);
    const QSize covering = made.size.scaled(project.storyboard->nativeSize, Qt::KeepAspectRatioByExpanding);
    if (made.size.width() <= mostScreens * covering.width()) return scenery;
    const QImage whole = Clip(store.assets().pathOf(made.id), 0).frame(0).picture();
    const QImage fitted = whole.scaled(covering, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return sceneryOfAsset(keepPicture(store, fitted, made.name, job).id, store, project, job);
}

}  // namespace

ShotCommands::ShotCommands(Director& given, QWidget& owner) : QObject(&owner), director(given), m_owner(owner) {
    const auto make = [this](const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                             const std::function<void()>& work) {
        QAction* action = makeAction(id, text, icon, keys, this);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    const auto step = [this](bool isLater) {
        director.apply(tr("Move shots"), withShotsStepped(director.board(), director.selection(), isLater));
    };
    premise = make("story.premise", tr("From a &premise…"), {}, {},
                   [this] { askForStoryWords(director, StoryTask::Script, m_owner); });
    premise->setToolTip(tr("A language model writes a script from a sentence or two"));
    openScript = make("story.open-script", tr("&Open a script…"), {}, {}, [this] {
        askForFiles(m_owner, tr("Open a script"), tr("Scripts"), scriptEndings(),
                    [this](const QStringList& paths) { takeScriptFile(paths.first()); });
    });
    add = make("story.add", tr("&Add a shot"), "library-add", {Qt::Key_N}, [this] {
        const Storyboard& board = director.board();
        applyAdding(tr("Add a shot"),
                    withShotsAdded(board, {blankShot(board, newId(), director.current())}, director.current()));
    });
    addPictures = make("story.add-pictures", tr("Add shots from pict&ures…"), "open", {}, [this] {
        askForFiles(m_owner, tr("Add shots"), tr("Pictures and clips"), pictureEndings() + clipEndings(),
                    [this](const QStringList& paths) { takePictures(paths); });
    });
    duplicate = make("story.duplicate", tr("&Duplicate"), "duplicate", {Qt::Key_D, Qt::CTRL | Qt::Key_D}, [this] {
        applyAdding(tr("Duplicate shots"), withShotsCopied(director.board(), director.selection(), newId));
    });
    remove = make("story.delete", tr("De&lete"), "remove-frame", {Qt::Key_Delete, Qt::Key_Backspace},
                  [this] { director.apply(tr("Delete shots"), withoutShots(director.board(), director.selection())); });
    earlier = make("story.earlier", tr("Move earlier"), {}, {Qt::ALT | Qt::Key_Left}, [step] { step(false); });
    later = make("story.later", tr("Move later"), {}, {Qt::ALT | Qt::Key_Right}, [step] { step(true); });
    selectAll = make("story.select-all", tr("Select all shots"), {}, {Qt::CTRL | Qt::Key_A}, [this] {
        QStringList ids;
        for (const StoryShot& shot : director.board().shots) ids.append(shot.id);
        director.select(ids, director.current());
    });
    open = make("story.open", tr("Open the shot"), {}, {Qt::Key_Return, Qt::Key_Enter}, [this] {
        const StoryShot& shot = *director.currentShot();
        (shot.isComposed ? compose : shot.take.isEmpty() ? sketch : compare)->trigger();
    });
    sketch = make("story.sketch", tr("S&ketch the panel…"), "tool-pencil", {Qt::Key_B}, [this] { sketchPanel(); });
    importPanel = make("story.import-panel", tr("&Import a panel…"), {}, {}, [this] { importInto(StoryTask::Panel); });
    importTake = make("story.import-take", tr("Import a &take…"), {}, {}, [this] { importInto(StoryTask::Take); });
    compare = make("story.compare", tr("Co&mpare takes…"), {}, {},
                   [this] { showAssetsSideBySide(director, StoryTask::Take, m_owner); });
    rewrite = make("story.rewrite", tr("&Rewrite with a model…"), {}, {},
                   [this] { askForStoryWords(director, StoryTask::Rewrite, m_owner); });
    compose = make("story.compose", {}, {}, {}, [this] { composeScene(); });
    compareStyle = make("story.consistency", tr("Check consistenc&y"), {}, {}, [this] {
        if (isComparisonDue(director.board()))
            director.apply(tr("Check consistency"), withComparisonOffered(director.board()));
        emit comparisonWanted();
    });
    followTyping = makeAction("", tr("As I type"), {}, {}, this);
    followTyping->setCheckable(true);
    sketch->setIconText(tr("Sketch…"));
    for (QAction* action : {importPanel, importTake}) action->setIconText(tr("Import…"));
    rewrite->setIconText(tr("Rewrite…"));
    for (QAction* action : {open, sketch}) action->setAutoRepeat(false);

    for (const auto signal : {&Director::changed, &Director::selectionChanged})
        connect(&director, signal, this, &ShotCommands::refresh);
    connect(&director.session, &Session::stateChanged, this, &ShotCommands::refresh);
    refresh();
}

QList<QAction*> ShotCommands::shotMenu() const {
    return {add,     addPictures, duplicate,   remove,     nullptr, earlier, later,   selectAll,
            nullptr, sketch,      importPanel, importTake, compare, nullptr, rewrite, compose};
}

void ShotCommands::refresh() {
    const StoryShot* shot = director.currentShot();
    const bool mayEdit = !director.session.isReadOnly(), isComposed = shot && shot->isComposed;
    for (QAction* action : {premise, openScript, add, addPictures}) action->setEnabled(mayEdit);
    for (QAction* action : {duplicate, remove, earlier, later, sketch, importPanel, importTake, rewrite})
        action->setEnabled(mayEdit && shot);
    for (QAction* action : {selectAll, open, compareStyle}) action->setEnabled(shot);
    compare->setEnabled(shot && !shot->take.isEmpty());
    compose->setEnabled(isComposed || (shot && mayEdit));
    compose->setText(isComposed ? tr("Edit the pi&xel scene") : tr("Make it a pi&xel scene"));
}

void ShotCommands::applyAdding(const QString& label, const Storyboard& next) {
    const QStringList added = shotsAdded(director.board(), next);
    director.apply(label, next);
    if (!added.isEmpty()) director.select(added, added.last());
}

void ShotCommands::takeScriptFile(const QString& path) {
    readScript(QFileInfo(path).fileName(), [path] { return readScriptFile(path); });
}

void ShotCommands::takeScript(const QString& text) {
    readScript(tr("the pasted script"), [text] { return text; });
}

void ShotCommands::readScript(const QString& name, const std::function<QString()>& read) {
    Session& session = director.session;
    if (!session.hasProject()) session.createUntitled();
    if (session.isReadOnly())
        return session.report({name, tr("The project is read-only."), tr("Save it under another name first.")});
    const auto work = [name, read, project = session.project(),
                       inWork = shotsInWork(director.board(), session.orders())](const Job&) {
        const QString text = read();
        if (text.trimmed().isEmpty()) throw Error(name, tr("It is empty."), tr("Write what happens in it first."));
        return revisedStory(project, text, inWork);
    };
    const auto done = [this, name, before = director.board()](const ScriptRevision& revision) {
        if (director.board() != before) return readScript(name, [text = revision.board.script] { return text; });
        director.apply(tr("Read %1").arg(name), revision.board);
        director.showStep(revision.board.shots.isEmpty() ? Step::Script : Step::Board);
        if (!before.shots.isEmpty())
            director.session.tell(revision.summary().isEmpty() ? tr("No shot has changed.") : revision.summary());
    };
    session.jobs().add(tr("Read %1").arg(name), work, done);
    director.showStep(director.step());
}

void ShotCommands::takePictures(const QStringList& paths) {
    addShots([paths](Store& store, const Job& job) {
        QList<Arrival> arrivals;
        for (const QString& path : paths) {
            const double done = double(arrivals.size()) / double(paths.size());
            job.checkpoint(done);
            Arrival arrival{takeIn(store, path, job.part(done, done))};
            if (const int frames = arrival.asset.frameCount; frames > 1)
                arrival.seconds = std::chrono::duration<double>(Clip(path, 0).startOf(frames)).count();
            arrivals.append(arrival);
        }
        return arrivals;
    });
}

void ShotCommands::takePicture(const QImage& picture) {
    addShots([picture](Store& store, const Job& job) {
        const Asset asset = keepPicture(store, picture, tr("Pasted picture"), job);
        return QList{Arrival{asset}};
    });
}

void ShotCommands::addShots(const std::function<QList<Arrival>(Store&, const Job&)>& bring) {
    const auto done = [this, after = director.current()](const QList<Arrival>& arrivals) {
        director.session.refreshAssets();
        Storyboard board = director.board();
        QString last = after;
        for (const Arrival& arrival : arrivals) {
            StoryShot shot = blankShot(board, newId(), last);
            if (arrival.seconds > 0)
                shot.frames = qRound(std::min<double>(arrival.seconds * board.rate, mostShotFrames));
            board = withShotsAdded(std::move(board), {shot}, std::exchange(last, shot.id));
            board = withShotGiven(std::move(board), shot.id, arrival.asset, director.session.orders());
        }
        applyAdding(tr("Add shots"), board);
        if (director.step() == Step::Script) director.showStep(Step::Board);
    };
    director.session.jobs().add(
        tr("Add shots"), [bring, store = director.session.store()](const Job& job) { return bring(*store, job); },
        done);
}

void ShotCommands::importInto(StoryTask task) {
    const bool isPanel = task == StoryTask::Panel;
    const QString title = isPanel ? tr("Import a panel") : tr("Import a take");
    askForFiles(m_owner, title, isPanel ? tr("Pictures") : tr("Clips"), isPanel ? pictureEndings() : clipEndings(),
                [this, title, shot = director.current()](const QStringList& paths) {
                    for (const QString& path : paths)
                        give(title, [path](Store& store, const Job& job) { return takeIn(store, path, job); }, shot);
                });
}

void ShotCommands::give(const QString& label, const std::function<Asset(Store&, const Job&)>& bring,
                        const QString& shotId) {
    const auto done = [this, label, shotId](const Asset& asset) {
        director.session.refreshAssets();
        director.apply(label, withShotGiven(director.board(), shotId, asset, director.session.orders()));
    };
    director.session.jobs().add(
        label, [bring, store = director.session.store()](const Job& job) { return bring(*store, job); }, done);
}

void ShotCommands::sketchPanel() {
    const QString name = tr("Sketch of shot %1").arg(director.currentIndex() + 1);
    askForSketch(director, m_owner, [this, name, shot = director.current()](const QImage& picture) {
        give(
            tr("Sketch a panel"),
            [picture, name](Store& store, const Job& job) { return keepPicture(store, picture, name, job); }, shot);
    });
}

void ShotCommands::composeScene() {
    const StoryShot shot = *director.currentShot();
    const auto done = [this, id = shot.id](const NewScenery& scenery) {
        director.editShot(tr("Make a pixel scene"), id, [&](StoryShot& edited) {
            edited.isComposed = true;
            if (!scenery.layers.isEmpty()) edited.pixels = withScenery(edited.pixels, scenery);
        });
        if (director.current() == id) director.showStep(Step::Scene);
    };
    if (shot.isComposed || shot.panel.isEmpty() || !shot.pixels.layers.isEmpty()) return done({});
    // Its panel is the first of its scenery.
    Session& session = director.session;
    const auto work = [panel = shot.panel, store = session.store(), project = session.project()](const Job& job) {
        return sceneryOfPanel(panel, *store, project, job);
    };
    session.jobs().add(tr("Make a pixel scene"), work, [&session, done](const NewScenery& scenery) {
        session.refreshAssets();
        done(scenery);
    });
}

bool isScriptPath(const QString& path) {
    return scriptEndings().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

QString storyLengthOf(int frames, int rate) {
    constexpr int minute = 60;
    const double seconds = double(frames) / rate;
    if (seconds < minute) return ShotCommands::tr("%1 s").arg(QLocale().toString(qRound(seconds * 10) / 10.0));
    return QString("%1:%2").arg(qRound(seconds) / minute).arg(qRound(seconds) % minute, 2, 10, QChar('0'));
}

}  // namespace cw
