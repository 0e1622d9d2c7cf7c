#include "widgets/rig/animate/clip_commands.h"

#include "core/formats/mesh/mesh_reader.h"
#include "core/ops/animate/import_motion.h"
#include "core/project/clip_edits.h"
#include "core/project/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/theme.h"
#include "widgets/rig/words/rig_words.h"

#include <QFileInfo>
#include <QMenu>

namespace cw {
namespace {

QAction* offer(QMenu& menu, const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
               const std::function<void()>& work) {
    QAction* action = makeAction(id, text, icon, keys, &menu);
    QObject::connect(action, &QAction::triggered, action, work);  // a menu disconnects from what it lets go of
    menu.addAction(action);
    return action;
}

}  // namespace

ClipCommands::ClipCommands(ClipEditor& editor, QWidget& workspace)
    : QObject(&workspace), addMenu(new QMenu(tr("&Add a clip"), &workspace)), wordsmith(makeRigWordsmith(editor, this)),
      m_editor(editor), m_workspace(workspace), m_menu(new QMenu(tr("&Clips"), &workspace)),
      m_ownMenu(new QMenu(tr("From its &own file"), &workspace)),
      m_othersMenu(new QMenu(tr("From &another character"), &workspace)) {
    sources = {offer(*addMenu, "animate.import", tr("From a &file…"), {}, {}, [this] { browse(); })};
    sources.first()->setToolTip(tr("A BVH, FBX, GLB, glTF or DAE file. You can also drop one on the window"));
    sources.append(offer(*addMenu, "animate.words", tr("From &words…"), {}, {},
                         [this] { askForMotion(*wordsmith, *m_workspace.window()); }));
    sources.last()->setToolTip(tr("Say what a person does, and a model makes the motion. It costs a few cents"));
    connect(addMenu, &QMenu::aboutToShow, this, &ClipCommands::fillAddMenu);
    m_menu->addMenu(addMenu);
    m_clipSteps = {
        offer(*m_menu, "animate.previous-clip", tr("Previous &clip"), {}, {Qt::Key_Up}, [this] { stepClip(-1); }),
        offer(*m_menu, "animate.next-clip", tr("Next c&lip"), {}, {Qt::Key_Down}, [this] { stepClip(1); })};
    makePlayActions();
    makeKeyActions();
    connect(&editor, &ClipEditor::moved, this, &ClipCommands::refresh);
    connect(&editor, &ClipEditor::changed, this, [this, wasPlaying = false]() mutable {
        if (std::exchange(wasPlaying, m_editor.isPlaying()) != m_editor.isPlaying())
            play->setIcon(themeIcon(wasPlaying ? "pause" : "play"));
    });
    refresh();
}

QAction* ClipCommands::menuAction() const {
    return m_menu->menuAction();
}

void ClipCommands::makePlayActions() {
    ClipEditor& editor = m_editor;
    m_menu->addSeparator();
    play = offer(*m_menu, "animate.play", tr("&Play or pause"), "play", {Qt::Key_Space},
                 [&editor] { editor.setPlaying(!editor.isPlaying()); });
    play->setAutoRepeat(false);
    previous = offer(*m_menu, "animate.previous", tr("Pre&vious frame"), "previous", {Qt::Key_Left},
                     [&editor] { editor.showFrame(editor.frame() - 1); });
    next = offer(*m_menu, "animate.next", tr("&Next frame"), "next", {Qt::Key_Right},
                 [&editor] { editor.showFrame(editor.frame() + 1); });
    m_frameSteps = {play, previous, next,
                    offer(*m_menu, "animate.first", tr("&First frame"), {}, {Qt::CTRL | Qt::Key_Home},
                          [&editor] { editor.showFrame(0); }),
                    offer(*m_menu, "animate.last", tr("Las&t frame"), {}, {Qt::CTRL | Qt::Key_End},
                          [&editor] { editor.showFrame(-1); })};
    m_menu->addSeparator();
    // A point that is set past the other one sends that back to its end of the source.
    markIn = offer(*m_menu, "animate.in", tr("Set &in point"), "mark-in", {Qt::Key_I}, [&editor] {
        const double end = editor.clip().recipe.trimEnd;
        editor.trim(editor.time(), end > editor.time() ? end : editor.shown()->sourceSeconds);
    });
    markOut = offer(*m_menu, "animate.out", tr("Set &out point"), "mark-out", {Qt::Key_O}, [&editor] {
        const double start = editor.clip().recipe.trimStart;
        editor.trim(start < editor.time() ? start : 0, editor.time());
    });
    untrim = offer(*m_menu, "animate.untrim", tr("Use the &whole source"), "retry", {},
                   [&editor] { editor.trim(0, editor.shown()->sourceSeconds); });
}

void ClipCommands::makeKeyActions() {
    ClipEditor& editor = m_editor;
    m_menu->addSeparator();
    setKey = offer(*m_menu, "animate.set-key", tr("Set a &key"), {}, {Qt::Key_K},
                   [&editor] { editor.setOffset(editor.offset()); });
    removeKey = offer(*m_menu, "animate.remove-key", tr("&Remove the key"), {}, {Qt::Key_Backspace}, [&editor] {
        editor.setOffsets(tr("Remove a key of %1").arg(editor.bone()),
                          withoutKey(editor.clip().offsets, editor.bone(), editor.time(), editor.keyReach()));
    });
    clearBone = offer(*m_menu, "animate.clear-bone", tr("Clear the &bone's keys"), {}, {}, [&editor] {
        PoseOffsets offsets = editor.clip().offsets;
        offsets.remove(editor.bone());
        editor.setOffsets(tr("Clear the keys of %1").arg(editor.bone()), offsets);
    });
    clearKeys = offer(*m_menu, "animate.clear-keys", tr("Cl&ear all keys"), {}, {},
                      [&editor] { editor.setOffsets(tr("Clear all keys"), {}); });
    clearBone->setIconText(tr("Clear this bone"));
    clearKeys->setIconText(tr("Clear all"));
    previousKey =
        offer(*m_menu, "animate.previous-key", tr("Previou&s key"), {}, {Qt::Key_Comma}, [this] { stepKey(-1); });
    nextKey = offer(*m_menu, "animate.next-key", tr("Ne&xt key"), {}, {Qt::Key_Period}, [this] { stepKey(1); });
}

void ClipCommands::fillAddMenu() {
    for (QAction* action : addMenu->actions()) {
        addMenu->removeAction(action);
        if (!sources.contains(action) && !action->menu()) action->deleteLater();
    }
    m_ownMenu->clear();
    for (const MotionSource& source : m_editor.offers()) {
        const bool isOwn = source.kind == MotionSource::Kind::Own;
        if (isOwn && std::ranges::count(m_editor.clips(), source, &RigClip::source) > 0) continue;
        (isOwn ? m_ownMenu : addMenu)->addAction(newClip(source).name.replace('&', "&&"), this, [this, source] {
            add(source);
        });
    }
    addMenu->addSeparator();
    m_othersMenu->clear();
    for (const RigEntry& other : m_editor.rig.session.project().rigs)
        for (const RigClip& clip : other.clips)
            if (other.id != m_editor.rig.current() && clip.source.kind != MotionSource::Kind::Own)
                m_othersMenu->addAction(tr("%1: %2").arg(other.name, clip.name).replace('&', "&&"), this, [this, clip] {
                    RigClip copy = clip;
                    copy.id = newId();
                    m_editor.add(m_editor.rig.current(), {copy});
                });
    for (QMenu* menu : {m_ownMenu, m_othersMenu})
        if (!menu->isEmpty()) addMenu->addMenu(menu);
    addMenu->addActions(sources);
}

void ClipCommands::add(const MotionSource& source) {
    m_editor.add(m_editor.rig.current(), {newClip(source)});
}

void ClipCommands::browse() {
    askForFiles(m_workspace, tr("Add clips from a file"), tr("Motions"), motionSuffixes(),
                [this](const QStringList& paths) { importFiles(paths, false); });
}

void ClipCommands::importFiles(const QStringList& paths, bool mayBeMeshes) {
    Session& session = m_editor.rig.session;
    if (const std::optional<Error> refusal = session.store()->whyReadOnly()) return session.report(*refusal);
    for (const QString& path : paths) {
        const auto work = [path, mayBeMesh = mayBeMeshes && isMeshPath(path), store = session.store(),
                           project = session.project()](const Job& job) -> std::optional<ImportedMotion> {
            try {
                return importMotion(*store, project, path, job);
            } catch (const Error&) {
                if (!mayBeMesh) throw;
                return std::nullopt;  // if it is no mesh either, that import says why
            }
        };
        const auto done = [this, &session, path,
                           rig = m_editor.rig.current()](const std::optional<ImportedMotion>& got) {
            if (!got) return emit meshGiven(path);
            session.refreshAssets();
            if (got->clips.isEmpty()) return session.tell(tr("%1 is back in the project").arg(got->asset.name));
            m_editor.add(rig, got->clips);
        };
        session.jobs().add(tr("Add %1").arg(QFileInfo(path).fileName()), work, done, AtExit::Cancel);
    }
}

void ClipCommands::addAsset(const QString& assetId) {
    Session& session = m_editor.rig.session;
    const auto work = [assetId, store = session.store()](const Job& job) {
        return clipsIn(openMotion(store->assets(), assetId, job), assetId);
    };
    const auto done = [this, rig = m_editor.rig.current()](const QList<RigClip>& clips) { m_editor.add(rig, clips); };
    session.jobs().add(tr("Add clips to %1").arg(m_editor.rig.entry().name), work, done, AtExit::Cancel);
}

void ClipCommands::stepClip(int by) {
    const QList<RigClip>& clips = m_editor.clips();
    m_editor.setCurrent(clips[(clips.indexOf(m_editor.clip()) + by + clips.size()) % clips.size()].id);
}

void ClipCommands::stepKey(int by) {
    const PoseOffsets offsets = m_editor.clip().offsets;
    const int count = m_editor.frameCount();
    int nearest = count;  // frames away, going round
    for (auto keys = offsets.begin(); keys != offsets.end(); ++keys) {
        if (offsets.contains(m_editor.bone()) && keys.key() != m_editor.bone()) continue;
        for (const PoseKey& key : *keys)
            if (const std::optional<int> frame = m_editor.frameAt(key.time); frame && *frame != m_editor.frame())
                nearest = std::min(nearest, ((*frame - m_editor.frame()) * by + count) % count);
    }
    m_editor.showFrame(m_editor.frame() + nearest * by);
}

void ClipCommands::refresh() {
    const RigClip clip = m_editor.clip();
    const bool isActive = m_editor.isActive(), canEdit = isActive && m_editor.isEditable();
    const bool plays = isActive && m_editor.frameCount() > 0;
    const auto enable = [](const QList<QAction*>& actions, bool isEnabled) {
        for (QAction* action : actions) action->setEnabled(isEnabled);
    };
    enable(sources + QList{addMenu->menuAction()}, canEdit);
    enable(m_clipSteps, isActive && m_editor.clips().size() > 1);
    enable(m_frameSteps, plays);
    enable({markIn, markOut}, canEdit && plays);
    enable({untrim}, canEdit && m_editor.shown() && (clip.recipe.trimStart > 0 || clip.recipe.trimEnd > 0));
    enable({setKey}, isActive && m_editor.canKey());
    enable({removeKey}, isActive && m_editor.canKey() && m_editor.isOnKey() && !m_editor.isPlaying());
    enable({clearBone}, canEdit && clip.offsets.contains(m_editor.bone()));
    enable({clearKeys}, canEdit && !clip.offsets.isEmpty());
    enable({previousKey, nextKey}, plays && !clip.offsets.isEmpty());
}

}  // namespace cw
