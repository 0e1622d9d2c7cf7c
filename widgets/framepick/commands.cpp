#include "widgets/framepick/commands.h"

#include "core/project/edits.h"
#include "core/recipe/propose.h"
#include "core/recipe/studies.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/editor.h"

namespace cw {

Commands::Commands(Editor& editor) : m_editor(editor) {
    makePlayMenu();
    makeRangeCommands();
    makePickCommands();
    makeNudges();
    makeMendingCommands();
    makeAnimationCommands();
    connect(&editor, &Editor::changed, this, &Commands::refresh);
    connect(&editor.playhead(), &Playhead::moved, this, &Commands::refresh);
    refresh();
}

QAction* Commands::add(QList<QAction*>& menu, Needs needs, QAction* action, const std::function<void()>& act) {
    menu.append(action);
    m_needs.append({action, needs});
    connect(action, &QAction::triggered, this, [this, needs, act] {
        if (needs == Needs::Selection) m_editor.playhead().pause();
        act();
    });
    return action;
}

void Commands::refresh() {
    const bool hasClip = m_editor.frameCount() > 0, hasPicks = hasClip && !m_editor.recipe().picks.isEmpty();
    const bool canEdit = hasPicks && m_editor.isEditable();
    const std::array met{hasClip, hasPicks, canEdit, canEdit && m_editor.playhead().pick() >= 0};
    for (const auto& [action, needs] : std::as_const(m_needs)) action->setEnabled(met.at(size_t(needs)));
    mirror->setChecked(m_editor.recipe().isMirrored);
}

void Commands::makePlayMenu() {
    Playhead& playhead = m_editor.playhead();
    const auto offer = [&](const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                           const std::function<void()>& act, Needs needs = Needs::Clip) {
        return add(playMenu, needs, makeAction(id, text, icon, keys, this), act);
    };
    play = offer("play.toggle", tr("&Play or pause"), "play", {Qt::Key_Space, Qt::Key_Return, Qt::Key_Enter},
                 [&playhead] { playhead.isPlaying() ? playhead.pause() : playhead.play(); });
    play->setAutoRepeat(false);
    connect(&playhead, &Playhead::playingChanged, play,
            [this](bool playing) { play->setIcon(themeIcon(playing ? "pause" : "play")); });
    offer("play.backward", tr("Play the clip &backwards"), {}, {Qt::Key_J}, [&playhead] { playhead.shuttle(-1); });
    offer("play.stop", tr("&Stop"), {}, {Qt::Key_K}, [&playhead] { playhead.pause(); });
    offer("play.forward", tr("Play the &clip forwards"), {}, {Qt::Key_L}, [&playhead] { playhead.shuttle(1); });
    looping = offer("play.loop", tr("&Repeat at the end"), "loop", {Qt::Key_Backslash, Qt::CTRL | Qt::Key_Slash},
                    [this] { m_editor.playhead().setLooping(looping->isChecked()); });
    looping->setCheckable(true);
    looping->setChecked(true);
    playMenu.append(nullptr);
    previous = offer("play.previous", tr("Pre&vious frame"), "previous", {Qt::Key_Left},
                     [&playhead] { playhead.showFrame(playhead.frame() - 1); });
    next = offer("play.next", tr("&Next frame"), "next", {Qt::Key_Right},
                 [&playhead] { playhead.showFrame(playhead.frame() + 1); });
    offer(
        "play.previous-pick", tr("Previous p&ick"), {}, {Qt::Key_Comma}, [&playhead] { playhead.stepPick(-1); },
        Needs::Picks);
    offer(
        "play.next-pick", tr("Next pic&k"), {}, {Qt::Key_Period}, [&playhead] { playhead.stepPick(1); }, Needs::Picks);
    offer("play.first", tr("&First frame"), {}, {Qt::Key_Home}, [&playhead] { playhead.showFrame(0); });
    offer("play.last", tr("&Last frame"), {}, {Qt::Key_End},
          [this] { m_editor.playhead().showFrame(m_editor.frameCount() - 1); });
}

void Commands::makeRangeCommands() {
    // A point that is set past the other one takes that along, at the same length.
    markIn = add(
        framesMenu, Needs::EditablePicks, makeAction("frames.in", tr("Set &in point"), "mark-in", {Qt::Key_I}, this),
        [this] {
            m_editor.derive(tr("Set in point"), [frame = m_editor.playhead().frame()](
                                                    const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
                const FrameRange range = recipe.action.range;
                return withRange(cutouts, recipe, {frame, frame < range.end ? range.end : frame + range.length()}, job);
            });
        });
    markOut = add(
        framesMenu, Needs::EditablePicks, makeAction("frames.out", tr("Set &out point"), "mark-out", {Qt::Key_O}, this),
        [this] {
            m_editor.derive(tr("Set out point"), [end = m_editor.playhead().frame() + 1](
                                                     const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
                const FrameRange range = recipe.action.range;
                return withRange(cutouts, recipe, {end > range.first ? range.first : end - range.length(), end}, job);
            });
        });
    add(framesMenu, Needs::Selection,
        makeAction("frames.loop-selection", tr("Set in and out to the se&lection"), {}, {Qt::Key_F2}, this), [this] {
            const PickRange selected = m_editor.playhead().selection();
            const auto [first, last] = std::ranges::minmax(
                m_editor.recipe().picks.mid(selected.first, selected.length()), {}, &Pick::sourceFrame);
            m_editor.derive(tr("Set in and out"), [range = FrameRange{first.sourceFrame, last.sourceFrame + 1}](
                                                      const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
                return withRange(cutouts, recipe, range, job);
            });
        });
    framesMenu.append(nullptr);
}

void Commands::toggleFrame(int frame) {
    m_editor.playhead().pause();
    const bool isPicked = std::ranges::count(m_editor.recipe().picks, frame, &Pick::sourceFrame) > 0;
    if (isPicked) return m_editor.edit(tr("Drop frame %1").arg(frame), withoutFrame(m_editor.recipe(), frame));
    m_editor.derive(tr("Pick frame %1").arg(frame),
                    [frame](const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
                        return withFramePicked(cutouts, recipe, frame, job);
                    });
}

void Commands::makePickCommands() {
    Playhead& playhead = m_editor.playhead();
    togglePick = add(framesMenu, Needs::EditablePicks,
                     makeAction("frames.pick", tr("&Pick or drop this frame"), "pick", {Qt::Key_X}, this),
                     [this] { toggleFrame(m_editor.playhead().frame()); });
    duplicate = add(framesMenu, Needs::Selection,
                    makeAction("frames.duplicate", tr("&Duplicate"), "duplicate", {Qt::CTRL | Qt::Key_D}, this),
                    [this, &playhead] {
                        const PickRange picks = playhead.selection();
                        m_editor.edit(tr("Duplicate frames"), withPicksCopied(m_editor.recipe(), picks, picks.end));
                        playhead.select({picks.end, picks.end + picks.length()}, picks.end);
                    });
    remove = add(framesMenu, Needs::Selection,
                 makeAction("frames.remove", tr("R&emove"), "remove-frame", {Qt::Key_Delete}, this), [this, &playhead] {
                     const PickRange picks = playhead.selection();
                     m_editor.edit(tr("Remove frames"), withoutPicks(m_editor.recipe(), picks));
                     playhead.showPick(std::min(picks.first, int(m_editor.recipe().picks.size()) - 1));
                 });
    add(framesMenu, Needs::Picks,
        makeAction("frames.select-all", tr("Select &all picks"), {}, {QKeySequence::SelectAll}, this),
        [this, &playhead] { playhead.select({0, int(m_editor.recipe().picks.size())}, std::max(0, playhead.pick())); });
    setHold =
        add(framesMenu, Needs::Selection, makeAction("frames.hold", tr("Set &hold…"), {}, {Qt::Key_P}, this), [] {});
    const auto replace = [this, &playhead](int step) {
        const int pick = playhead.pick();
        m_editor.edit(tr("Replace with a neighbour"), withNeighbour(m_editor.recipe(), pick, step));
        playhead.showPick(pick);
    };
    usePrevious = add(
        framesMenu, Needs::Selection,
        makeAction("frames.use-previous", tr("Replace with the frame &before"), {}, {Qt::SHIFT | Qt::Key_Left}, this),
        [replace] { replace(-1); });
    useNext =
        add(framesMenu, Needs::Selection,
            makeAction("frames.use-next", tr("Replace with the frame a&fter"), {}, {Qt::SHIFT | Qt::Key_Right}, this),
            [replace] { replace(1); });
    framesMenu.append(nullptr);
    reverse =
        add(framesMenu, Needs::EditablePicks,
            makeAction("frames.reverse", tr("&Reverse"), "reverse", {Qt::ALT | Qt::Key_I}, this), [this, &playhead] {
                const PickRange selected = playhead.selection(), all{0, int(m_editor.recipe().picks.size())};
                m_editor.edit(tr("Reverse frames"),
                              withPicksReversed(m_editor.recipe(), selected.length() > 1 ? selected : all));
                if (selected.length() > 1) playhead.select(selected, selected.first);
            });
    mirror = add(framesMenu, Needs::EditablePicks,
                 makeAction("frames.mirror", tr("&Mirror"), "mirror", {Qt::SHIFT | Qt::Key_H}, this),
                 [this] { m_editor.edit(tr("Mirror"), withMirror(m_editor.recipe(), !m_editor.recipe().isMirrored)); });
    mirror->setCheckable(true);
    framesMenu.append(nullptr);
}

void Commands::makeNudges() {
    const auto offer = [this](const char* id, const QString& text, const QString& icon, Qt::Key key, QPoint step) {
        nudges.append(
            add(framesMenu, Needs::Selection, makeAction(id, text, icon, {Qt::CTRL | key}, this), [this, step] {
                m_editor.edit(tr("Nudge"), withNudge(m_editor.recipe(), m_editor.playhead().selection(), step));
            }));
    };
    offer("frames.nudge-left", tr("Nudge left"), "nudge-left", Qt::Key_Left, {-1, 0});
    offer("frames.nudge-up", tr("Nudge up"), "nudge-up", Qt::Key_Up, {0, -1});
    offer("frames.nudge-down", tr("Nudge down"), "nudge-down", Qt::Key_Down, {0, 1});
    offer("frames.nudge-right", tr("Nudge right"), "nudge-right", Qt::Key_Right, {1, 0});
    framesMenu.append(nullptr);
}

void Commands::makeMendingCommands() {
    redraw = makeAction("frames.redraw", tr("Redra&w with a model…"), {}, {Qt::SHIFT | Qt::Key_R}, this);
    cutByModel = makeAction("frames.cut-by-model", tr("Remove the back&ground with a model…"), {}, {}, this);
    useOriginal = makeAction("frames.use-original", tr("Go back to the original &clip"), {}, {}, this);
    framesMenu.append({redraw, cutByModel, useOriginal, nullptr});
}

void Commands::makeAnimationCommands() {
    Session& session = m_editor.session();
    copyAnimation =
        add(framesMenu, Needs::EditablePicks,
            makeAction("frames.copy-animation", tr("&New animation from this clip"), {}, {}, this), [this, &session] {
                AnimationEntry copy = m_editor.entry();
                const QString original = std::exchange(copy.id, newId());
                session.apply(tr("New animation"), withAnimation(session.project(), copy, original));
                session.setCurrentAnimation(copy.id);
            });
    splitJump = add(
        framesMenu, Needs::EditablePicks, makeAction("frames.split-jump", tr("Split &jump into parts"), {}, {}, this),
        [this, &session] {
            const AnimationEntry whole = m_editor.entry();
            const auto work = [studies = session.studies(), cutouts = m_editor.cutouts(),
                               path = session.pathOf(whole.source), matte = m_editor.matte(),
                               recipe = whole.recipe](const Job& job) {
                return cw::splitJump(*(cutouts ? cutouts : studies->cutouts(path, matte, job)), recipe, job);
            };
            session.jobs().add(tr("Split %1").arg(whole.name), work, [&session, whole](const QList<JumpPart>& parts) {
                Project project = session.project();
                QStringList ids{whole.id};
                for (const JumpPart& part : parts) {
                    ids.append(newId());
                    project = withAnimation(
                        project, {ids.last(), whole.name + '_' + part.name, whole.character, whole.source, part.recipe},
                        ids[ids.size() - 2]);
                }
                session.apply(tr("Split jump"), project);
                if (session.currentAnimation() == whole.id) session.setCurrentAnimation(ids[1]);
            });
        });
}

}  // namespace cw
