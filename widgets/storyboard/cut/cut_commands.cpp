#include "widgets/storyboard/cut/cut_commands.h"

#include "core/ops/story/story_results.h"
#include "core/project/edits.h"
#include "core/story/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_parts.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/cut/cut_parts.h"
#include "widgets/storyboard/cut/film_player.h"

namespace cw::cutting {

using Kind = InHand::Kind;

int usualFade(const Storyboard& board) {
    return std::max(1, board.rate / 2);
}

CutCommands::CutCommands(Cutter& cutter, FilmPlayer& player, QWidget& page)
    : QObject(&page), m_cutter(cutter), m_director(cutter.director), m_player(player), m_page(page) {
    makePlayMenu();
    makeEditMenu();
    makeSoundMenu();
    zoomIn = add(viewMenu, "cut.zoom-in", tr("Zoom &in"), "zoom-in", {Qt::Key_Plus, Qt::Key_Equal}, {});
    zoomOut = add(viewMenu, "cut.zoom-out", tr("Zoom &out"), "zoom-out", {Qt::Key_Minus}, {});
    zoomToFit = add(viewMenu, "cut.fit", tr("&Fit the film"), "zoom-fit", {Qt::CTRL | Qt::Key_0, Qt::Key_0}, {});
    exportFilm = makeAction("", tr("&Export film…"), {}, {}, this);
    connect(exportFilm, &QAction::triggered, this, [this] {
        finishTyping(*m_page.window());
        m_player.setSpeed(0);
        askToExportFilm(m_director, *m_page.window());
    });

    for (const auto signal : {&Cutter::changed, &Cutter::inHandChanged})
        connect(&cutter, signal, this, &CutCommands::refresh);
    for (const auto signal : {&Director::changed, &Director::selectionChanged, &Director::playheadChanged})
        connect(&m_director, signal, this, &CutCommands::refresh);
    refresh();
}

QAction* CutCommands::add(QList<QAction*>& menu, const char* id, const QString& text, const QString& icon,
                          const QList<QKeySequence>& keys, const std::function<void()>& act, const Test& isPossible) {
    QAction* action = makeAction(id, text, icon, keys, this);
    if (act) connect(action, &QAction::triggered, this, act);
    menu.append(action);
    m_tests.append({action, isPossible});
    return action;
}

void CutCommands::refresh() {
    const bool hasShots = !m_cutter.board().shots.isEmpty(), isShown = hasShots && m_cutter.isActive();
    exportFilm->setEnabled(hasShots);
    // Those with a test are edits.
    for (const auto& [action, isPossible] : std::as_const(m_tests))
        action->setEnabled(isShown && (!isPossible || ((m_cutter.isEditable() || action == hear) && isPossible())));
    if (!isShown) return;
    const int track = m_cutter.trackIndex();
    mute->setChecked(m_cutter.board().sound.tracks.value(track).isMuted);
    const CueSpan* cue = m_cutter.cue();
    fade->setChecked(cue ? cue->cue.fadeIn > 0 : m_director.currentShot() && m_director.currentShot()->fadeIn > 0);
}

bool CutCommands::holds(Kind kind) const {
    return m_cutter.inHand().kind == kind;
}

FrameRange CutCommands::heldFrames() const {
    if (const CueSpan* cue = m_cutter.cue()) return cue->frames;
    const StoryShot* shot = m_director.currentShot();
    const int start = m_director.playhead() - m_director.frameInShot();
    return shot && holds(Kind::Shot) ? FrameRange{start, start + shot->frames} : FrameRange();
}

QString CutCommands::heldTrack() const {
    return holds(Kind::Track) ? m_cutter.inHand().id : QString();
}

QList<Asset> CutCommands::takes() const {
    if (!m_cutter.session.store()) return {};
    return assetsOfShot(m_cutter.board(), m_director.current(), StoryTask::Take, m_cutter.session.orders(),
                        m_cutter.session.store()->assets());
}

void CutCommands::makePlayMenu() {
    const auto offer = [this](const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys,
                              const std::function<void()>& act) { return add(playMenu, id, text, icon, keys, act); };
    const auto step = [this](int frames) { m_player.showFrame(m_director.playhead() + frames); };
    // Not Enter: Qt passes on the one that chooses from a list, and a chosen sound is to be heard alone.
    play = offer("cut.play", tr("&Play or pause"), "play", {Qt::Key_Space},
                 [this] { m_player.setSpeed(m_player.speed() == 0 ? 1 : 0); });
    play->setAutoRepeat(false);
    connect(&m_player, &FilmPlayer::changed, play,
            [this] { play->setIcon(themeIcon(m_player.speed() == 0 ? "play" : "pause")); });
    offer("cut.backward", tr("Play &backwards"), {}, {Qt::Key_J}, [this] { m_player.shuttle(-1); });
    offer("cut.stop", tr("&Stop"), {}, {Qt::Key_K}, [this] { m_player.setSpeed(0); });
    offer("cut.forward", tr("Play for&wards"), {}, {Qt::Key_L}, [this] { m_player.shuttle(1); });
    looping = offer("cut.loop", tr("&Repeat at the end"), "loop", {Qt::Key_Backslash, Qt::CTRL | Qt::Key_Slash},
                    [this] { m_player.setLooping(looping->isChecked()); });
    looping->setCheckable(true);
    looping->setChecked(m_player.loops());
    playMenu.append(nullptr);
    previous = offer("cut.previous", tr("Pre&vious frame"), "previous", {Qt::Key_Left}, [step] { step(-1); });
    next = offer("cut.next", tr("&Next frame"), "next", {Qt::Key_Right}, [step] { step(1); });
    offer("cut.second-back", tr("A second bac&k"), {}, {Qt::SHIFT | Qt::Key_Left},
          [this, step] { step(-m_cutter.board().rate); });
    offer("cut.second-on", tr("A second &on"), {}, {Qt::SHIFT | Qt::Key_Right},
          [this, step] { step(m_cutter.board().rate); });
    offer("cut.first", tr("&First frame"), {}, {Qt::Key_Home}, [this] { m_player.showFrame(0); });
    offer("cut.last", tr("&Last frame"), {}, {Qt::Key_End},
          [this] { m_player.showFrame(m_director.film().frameCount() - 1); });
    playMenu.append(nullptr);
    offer("cut.earlier", tr("Pr&evious in the lane"), {}, {Qt::Key_Comma}, [this] { stepAlong(-1); });
    offer("cut.later", tr("Ne&xt in the lane"), {}, {Qt::Key_Period}, [this] { stepAlong(1); });
    offer("cut.above", tr("Lane &above"), {}, {Qt::Key_Up}, [this] { stepAcross(-1); });
    offer("cut.below", tr("Lane &under it"), {}, {Qt::Key_Down}, [this] { stepAcross(1); });
}

void CutCommands::makeEditMenu() {
    const auto hasFrames = [this] { return heldFrames().length() > 0; };
    const auto hasCue = [this] { return holds(Kind::Cue); };
    trimStart = add(
        editMenu, "cut.in", tr("Trim the &start to the playhead"), "mark-in", {Qt::Key_I},
        [this] { trim(m_director.playhead() - heldFrames().first, 0); },
        [this, hasFrames] { return hasFrames() && m_director.playhead() < heldFrames().end; });
    trimEnd = add(
        editMenu, "cut.out", tr("Trim the &end to the playhead"), "mark-out", {Qt::Key_O},
        [this] { trim(0, heldFrames().end - m_director.playhead() - 1); },
        [this, hasFrames] { return hasFrames() && m_director.playhead() >= heldFrames().first; });
    split = add(
        editMenu, "cut.split", tr("S&plit at the playhead"), "split", {Qt::Key_S}, [this] { splitHeld(); },
        [this] { return heldFrames().contains(m_director.playhead()) && m_director.playhead() > heldFrames().first; });
    fade = add(editMenu, "cut.fade", tr("&Fade in"), {}, {Qt::Key_F}, [this] { toggleFade(); }, hasFrames);
    fade->setCheckable(true);
    nextTake = add(
        editMenu, "cut.take", tr("Next &take"), {}, {Qt::Key_T}, [this] { swapTake(); },
        [this] { return holds(Kind::Shot); });
    editMenu.append(nullptr);
    add(
        editMenu, "cut.move-earlier", tr("Move e&arlier"), {}, {Qt::ALT | Qt::Key_Left}, [this] { moveAlong(-1); },
        hasFrames);
    add(
        editMenu, "cut.move-later", tr("Move &later"), {}, {Qt::ALT | Qt::Key_Right}, [this] { moveAlong(1); },
        hasFrames);
    add(
        editMenu, "cut.move-up", tr("Move &up a track"), {}, {Qt::ALT | Qt::Key_Up}, [this] { moveAcross(-1); },
        hasCue);
    add(
        editMenu, "cut.move-down", tr("Move d&own a track"), {}, {Qt::ALT | Qt::Key_Down}, [this] { moveAcross(1); },
        hasCue);
    editMenu.append(nullptr);
    copy =
        add(editMenu, "cut.duplicate", tr("Dupli&cate"), "duplicate", {Qt::Key_D}, [this] { copyHeld(); }, hasFrames);
    remove = add(
        editMenu, "cut.delete", tr("&Delete"), "remove-frame", {Qt::Key_Delete, Qt::Key_Backspace},
        [this] { removeHeld(); },
        [this] { return !holds(Kind::Event) || soundOfEvent(m_cutter.board(), m_cutter.inHand().id); });
    remove->setAutoRepeat(false);
}

void CutCommands::makeSoundMenu() {
    const auto always = [] { return true; };
    synthesise = add(
        soundMenu, "cut.synthesise", tr("&Synthesise a sound"), {}, {Qt::Key_N},
        [this] { m_cutter.addChip({}, heldTrack(), m_director.playhead()); }, always);
    synthesise->setIconText(tr("Synthesise"));
    import = add(
        soundMenu, "cut.import", tr("&Import sounds…"), {}, {Qt::SHIFT | Qt::Key_N},
        [this] {
            m_player.setSpeed(0);
            askForFiles(m_page, tr("Import sounds"), tr("Sounds"), soundEndings(), [this](const QStringList& paths) {
                m_cutter.importSounds(paths, heldTrack(), m_director.playhead());
            });
        },
        always);
    import->setIconText(tr("Import…"));
    generate = add(
        soundMenu, "cut.generate", tr("&Generate a sound…"), {}, {Qt::Key_G},
        [this] {
            m_player.setSpeed(0);
            askToGenerateSound(m_cutter, m_page);
        },
        always);
    generate->setIconText(tr("Generate…"));
    addTrack = add(
        soundMenu, "cut.add-track", tr("Add a &track"), {}, {},
        [this] {
            const QString id = newId();
            m_director.apply(tr("Add a track"), withSoundTrack(m_cutter.board(), {.id = id}));
            m_cutter.takeUp({Kind::Track, id});
        },
        always);
    soundMenu.append(nullptr);
    hear = add(
        soundMenu, "cut.hear", tr("&Hear it alone"), "sound", {Qt::Key_H},
        [this] {
            m_player.setSpeed(0);
            m_cutter.hear();
        },
        [this] {
            return holds(Kind::Cue) || (holds(Kind::Event) && soundOfEvent(m_cutter.board(), m_cutter.inHand().id));
        });
    hear->setIconText(tr("Hear"));
    mute = add(
        soundMenu, "cut.mute", tr("&Mute the track"), {}, {Qt::Key_M},
        [this] {
            m_cutter.editTrack(mute->isChecked() ? tr("Mute a track") : tr("Unmute a track"), m_cutter.trackIndex(),
                               [](SoundTrack& track) { track.isMuted = !track.isMuted; });
        },
        [this] { return m_cutter.trackIndex() >= 0; });
    mute->setCheckable(true);
}

void CutCommands::stepAlong(int direction) {
    const int playhead = m_director.playhead();
    if (holds(Kind::Shot)) {
        const int index = m_director.currentIndex() + (direction < 0 && m_director.frameInShot() > 0 ? 0 : direction);
        return m_player.showFrame(m_director.film().startOf(index));
    }
    // The lane's things from left to right.
    QList<std::pair<int, InHand>> things;
    if (holds(Kind::Event))
        for (const FilmEvent& event : m_cutter.events()) things.append({event.frame, {Kind::Event, event.name}});
    const int track = m_cutter.trackIndex();
    for (const CueSpan& span : m_cutter.spans())
        if (span.track == track) things.append({span.frames.first, {Kind::Cue, span.cue.id}});
    if (direction < 0) std::ranges::reverse(things);
    auto found = std::ranges::find_if(things, [&](const auto& thing) {
        if (holds(Kind::Cue)) return thing.second == m_cutter.inHand();
        return (thing.first - playhead) * direction >= (holds(Kind::Event) ? 1 : 0);
    });
    if (found != things.end() && holds(Kind::Cue)) ++found;
    if (found == things.end()) return;
    m_cutter.takeUp(found->second);
    m_player.showFrame(found->first);
}

void CutCommands::stepAcross(int direction) {
    const Storyboard& board = m_cutter.board();
    constexpr int shotLane = -2, eventLane = -1;  // tracks count from 0
    int lane = direction + (holds(Kind::Shot) ? shotLane : m_cutter.trackIndex());
    if (lane == eventLane && !m_cutter.hasSprites()) lane += direction;
    if (lane >= board.sound.tracks.size()) return;
    if (lane <= shotLane) return m_cutter.takeUp({});
    if (lane == eventLane)
        return m_cutter.takeUp({Kind::Event, eventNames(board, m_cutter.events()).value(0, "footstep")});
    InHand under{Kind::Track, board.sound.tracks[lane].id};
    for (const CueSpan& span : m_cutter.spans())
        if (span.track == lane && span.frames.contains(m_director.playhead())) under = {Kind::Cue, span.cue.id};
    m_cutter.takeUp(under);
}

void CutCommands::trim(int offStart, int offEnd) {
    const Storyboard& board = m_cutter.board();
    if (holds(Kind::Cue))
        return m_director.apply(tr("Trim a sound"),
                                withCueTrimmed(board, m_cutter.inHand().id, offStart, offEnd, m_cutter.lengths()));
    const int shown = m_director.playhead() - offStart;  // the same picture, once the shots have closed up
    m_director.apply(tr("Trim a shot"), withShotTrimmed(board, m_director.current(), offStart, offEnd));
    m_director.setPlayhead(shown);
}

void CutCommands::splitHeld() {
    const QString second = newId();
    const int frame = m_director.playhead();
    if (holds(Kind::Cue)) {
        m_director.apply(tr("Split a sound"),
                         withCueSplit(m_cutter.board(), m_cutter.inHand().id, frame, second, m_cutter.lengths()));
        return m_cutter.takeUp({Kind::Cue, second});
    }
    m_director.apply(tr("Split a shot"),
                     withShotSplit(m_cutter.board(), m_director.current(), m_director.frameInShot(), second));
    m_director.setPlayhead(frame);
}

void CutCommands::copyHeld() {
    const Storyboard before = m_cutter.board();
    if (const CueSpan* held = m_cutter.cue()) {
        SoundCue twin = held->cue;
        twin.id = newId();
        // After it, or where that is past the film's end, beside it on another track.
        const bool hasRoom = held->frames.end < m_director.film().frameCount();
        m_director.apply(tr("Duplicate a sound"),
                         withCueAdded(before, twin, hasRoom ? before.sound.tracks[held->track].id : newId(),
                                      hasRoom ? held->frames.end : held->frames.first, m_cutter.lengths()));
        return m_cutter.takeUp({Kind::Cue, twin.id});
    }
    m_director.apply(tr("Duplicate a shot"), withShotsCopied(before, {m_director.current()}, newId));
    m_director.select(shotsAdded(before, m_cutter.board()));
}

void CutCommands::removeHeld() {
    const Storyboard board = m_cutter.board();
    const InHand held = m_cutter.inHand();
    switch (held.kind) {
    case Kind::Shot:
        return m_director.apply(tr("Delete a shot"), withoutShots(board, {m_director.current()}));
    case Kind::Event:
        return m_director.apply(tr("Silence %1").arg(held.id), withoutEventSound(board, held.id));
    case Kind::Track:
        return m_director.apply(tr("Delete a track"), withoutSoundTrack(board, held.id));
    case Kind::Cue:
        // The keys stay in the lane, where a second press cannot take a shot.
        m_cutter.takeUp({Kind::Track, trackOfCue(board, held.id)->id});
        return m_director.apply(tr("Delete a sound"), withoutCues(board, {held.id}));
    }
}

void CutCommands::moveAlong(int direction) {
    const Storyboard& board = m_cutter.board();
    if (const CueSpan* held = m_cutter.cue()) {
        const int frame = std::min(held->frames.first + direction, m_director.film().frameCount() - 1);
        return m_director.apply(tr("Move a sound"),
                                withCuePlaced(board, held->cue, board.sound.tracks[held->track].id, frame));
    }
    m_director.apply(tr("Move a shot"), withShotsMoved(board, {m_director.current()},
                                                       m_director.currentIndex() + (direction < 0 ? -1 : 2)));
}

void CutCommands::moveAcross(int direction) {
    Storyboard board = m_cutter.board();
    const CueSpan held = *m_cutter.cue();
    const int track = held.track + direction;
    if (track < 0) return;
    if (track == board.sound.tracks.size()) {
        if (board.sound.tracks.at(held.track).cues.size() == 1) return;  // it has the last to itself already
        board = withSoundTrack(board, {.id = newId()});
    }
    m_director.apply(tr("Move a sound"),
                     withCuePlaced(board, held.cue, board.sound.tracks.at(track).id, held.frames.first));
}

void CutCommands::toggleFade() {
    const int frames = fade->isChecked() ? std::min(usualFade(m_cutter.board()), heldFrames().length()) : 0;
    if (holds(Kind::Cue))
        return m_cutter.editCue(tr("Change a fade"), m_cutter.inHand().id, [&](SoundCue& cue) { cue.fadeIn = frames; });
    m_director.editShot(tr("Change a fade"), m_director.current(), [&](StoryShot& shot) { shot.fadeIn = frames; });
}

void CutCommands::swapTake() {
    const QList<Asset> all = takes();
    const StoryShot& shot = *m_director.currentShot();
    const qsizetype shown = shot.isComposed ? all.size() : std::ranges::find(all, shot.take, &Asset::id) - all.begin();
    if (all.isEmpty() || (all.size() == 1 && shown == 0))
        return m_cutter.session.tell(tr("This shot has no other take. They are made in the Board step."));
    m_director.apply(tr("Swap the take"),
                     withShotTake(m_cutter.board(), shot.id, all[shown + 1 < all.size() ? shown + 1 : 0].id));
}

}  // namespace cw::cutting
