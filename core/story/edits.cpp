#include "core/story/edits.h"

#include "core/base/names.h"

#include <QObject>
#include <QSet>

#include <cmath>

namespace cw {
namespace {

QSet<QString> setOf(const QStringList& ids) {
    return {ids.begin(), ids.end()};
}

/// By shot's id.
QHash<QString, int> startsById(const Storyboard& board) {
    const QList<int> starts = board.starts();
    QHash<QString, int> byId;
    for (qsizetype index = 0; index < board.shots.size(); ++index) byId.insert(board.shots[index].id, starts[index]);
    return byId;
}

int indexAt(const QList<int>& starts, int frame) {
    return frame >= starts.last() ? -1 : int(std::ranges::upper_bound(starts, frame) - starts.begin()) - 1;
}

/// `starts` are those of `shots`.
void anchor(SoundCue& cue, const QList<StoryShot>& shots, const QList<int>& starts, int frame) {
    frame = std::clamp(frame, 0, mostShots * mostShotFrames);
    const int index = indexAt(starts, frame);
    cue.shot = index < 0 ? QString() : shots[index].id;
    cue.frame = index < 0 ? frame : frame - starts[index];
}

void forEachCue(Storyboard& board, const std::function<void(SoundCue&)>& change) {
    for (SoundTrack& track : board.sound.tracks)
        for (SoundCue& cue : track.cues) change(cue);
}

void holdToLimits(StoryShot& shot) {
    shot.frames = std::clamp(shot.frames, 1, mostShotFrames);
    shot.skipped = std::clamp(shot.skipped, 0, mostStoryFrame);
    shot.fadeIn = std::clamp(shot.fadeIn, 0, shot.frames);
    shot.fadeOut = std::clamp(shot.fadeOut, 0, shot.frames);
    shot.takeVolume = std::clamp(shot.takeVolume, 0.0, mostVolume);
}

void holdToLimits(SoundCue& cue) {
    cue.frame = std::clamp(cue.frame, 0, mostShots * mostShotFrames);
    for (int* frames : {&cue.frames, &cue.skipped, &cue.fadeIn, &cue.fadeOut})
        *frames = std::clamp(*frames, 0, mostSoundFrames);
    cue.volume = std::clamp(cue.volume, 0.0, mostVolume);
}

bool hasFootage(const StoryShot& shot) {
    return shot.isComposed || !shot.take.isEmpty();
}

StoryShot offshootOf(StoryShot shot, const QString& id) {
    shot.kin.append(std::exchange(shot.id, id));
    return shot;
}

/// How many lines are more than half spoken when `share` of the shot has played.
qsizetype linesSpokenBy(const QList<SpokenLine>& lines, double share) {
    double left = 0;
    for (const SpokenLine& line : lines) left += share * double(line.words.size());
    qsizetype count = 0;
    for (; count < lines.size() && double(lines[count].words.size()) / 2 <= left; ++count)
        left -= double(lines[count].words.size());
    return count;
}

struct Rescaler {
    double factor;

    [[nodiscard]] int place(int frame, int most = mostShots * mostShotFrames) const {
        return int(std::min<double>(std::round(frame * factor), most));
    }
    /// What had a length keeps one.
    [[nodiscard]] int length(int frames) const { return frames == 0 ? 0 : std::max(1, place(frames, mostSoundFrames)); }
    void apply(QList<SceneKey>& keys) const {
        int least = 0;  // no key is lost under another
        for (SceneKey& key : keys) {
            key.frame = std::min(std::max(least, place(key.frame)), mostStoryFrame);
            least = key.frame + 1;
        }
    }
};

}  // namespace

QStringList shotsAdded(const Storyboard& before, const Storyboard& after) {
    const QHash<QString, int> known = startsById(before);
    QStringList ids;
    for (const StoryShot& shot : after.shots)
        if (!known.contains(shot.id)) ids.append(shot.id);
    return ids;
}

int shotIndexAt(const Storyboard& board, int frame) {
    return indexAt(board.starts(), frame);
}

QString sceneLabel(const Storyboard& board, const QString& sceneId) {
    const auto scene = std::ranges::find(board.scenes, sceneId, &StoryScene::id);
    if (scene == board.scenes.end()) return {};
    return scene->heading.isEmpty() ? QObject::tr("Scene %1").arg(scene - board.scenes.begin() + 1) : scene->heading;
}

QStringList castOf(const QList<StoryShot>& shots) {
    QStringList names;
    QSet<QString> seen{QString()};
    const auto add = [&](const QString& name) {
        if (seen.contains(name.toCaseFolded())) return;
        seen.insert(name.toCaseFolded());
        names.append(name);
    };
    for (const StoryShot& shot : shots) {
        for (const QString& name : shot.cast) add(name);
        for (const SpokenLine& line : shot.dialogue) add(line.speaker);
    }
    return names;
}

StoryShot blankShot(const Storyboard& board, const QString& id, const QString& afterId) {
    const int after = board.indexOf(afterId);
    return {.id = id,
            .scene = board.shots.value(after < 0 ? board.shots.size() - 1 : after).scene,
            .frames = 2 * board.rate};
}

Storyboard withShotsAdded(Storyboard board, QList<StoryShot> shots, const QString& afterId) {
    if (board.shots.size() + shots.size() > mostShots) return board;
    const int after = board.indexOf(afterId);
    const qsizetype gap = after < 0 ? board.shots.size() : after + 1;
    for (StoryShot& shot : shots) holdToLimits(shot);
    board.shots = board.shots.first(gap) + shots + board.shots.sliced(gap);
    return board;
}

Storyboard withShot(Storyboard board, StoryShot shot) {
    const int index = board.indexOf(shot.id);
    holdToLimits(shot);
    if (index >= 0) board.shots[index] = std::move(shot);
    return board;
}

Storyboard withShotsCopied(Storyboard board, const QStringList& ids, const IdMaker& makeId) {
    const QSet<QString> chosen = setOf(ids);
    QList<StoryShot> copies;
    QHash<QString, QString> copyIds;
    for (const StoryShot& shot : std::as_const(board.shots)) {
        if (!chosen.contains(shot.id)) continue;
        StoryShot& copy = copies.emplace_back(offshootOf(shot, makeId()));
        copy.origin.clear();
        copy.hasLeftScript = false;
        copyIds.insert(shot.id, copy.id);
    }
    if (copies.isEmpty() || board.shots.size() + copies.size() > mostShots) return board;
    for (SoundTrack& track : board.sound.tracks)
        for (SoundCue cue : QList(track.cues)) {
            // A loop with no end is the film's music, and would play over itself.
            if (!copyIds.contains(cue.shot) || (cue.loops && cue.frames == 0)) continue;
            cue.id = makeId();
            cue.shot = copyIds[cue.shot];
            track.cues.append(cue);
        }
    return withShotsAdded(std::move(board), copies, copies.last().kin.last());
}

Storyboard withoutShots(Storyboard board, const QStringList& ids) {
    const QHash<QString, int> wasAt = startsById(board);
    const QSet<QString> gone = setOf(ids);
    board.shots.removeIf([&](const StoryShot& shot) { return gone.contains(shot.id); });
    const QList<int> starts = board.starts();
    forEachCue(board, [&](SoundCue& cue) {
        if (gone.contains(cue.shot)) anchor(cue, board.shots, starts, wasAt.value(cue.shot) + cue.frame);
    });
    return board;
}

Storyboard withShotsMoved(Storyboard board, const QStringList& ids, int gap) {
    const QSet<QString> chosen = setOf(ids);
    QList<StoryShot> before, moved, after;
    for (int index = 0; index < board.shots.size(); ++index) {
        const StoryShot& shot = board.shots.at(index);
        (chosen.contains(shot.id) ? moved : index < gap ? before : after).append(shot);
    }
    board.shots = before + moved + after;
    return board;
}

Storyboard withShotSplit(Storyboard board, const QString& id, int frame, const QString& secondId) {
    const int index = board.indexOf(id);
    if (index < 0 || frame < 1 || frame >= board.shots[index].frames || board.shots.size() == mostShots) return board;
    StoryShot& first = board.shots[index];
    StoryShot second = offshootOf(first, secondId);
    const qsizetype spoken = linesSpokenBy(first.dialogue, double(frame) / first.frames);
    second.dialogue = first.dialogue.sliced(spoken);
    second.frames -= frame;
    second.skipped += hasFootage(first) ? frame : 0;
    second.fadeIn = 0;
    first.dialogue.resize(spoken);
    first.frames = frame;
    first.fadeOut = 0;
    first.endsOnNextPanel = false;
    holdToLimits(first);
    forEachCue(board, [&](SoundCue& cue) {
        if (cue.shot != id || cue.frame < frame) return;
        cue.shot = secondId;
        cue.frame -= frame;
    });
    return withShotsAdded(std::move(board), {second}, id);
}

Storyboard withShotTrimmed(Storyboard board, const QString& id, int offStart, int offEnd) {
    const int index = board.indexOf(id);
    if (index < 0) return board;
    StoryShot& shot = board.shots[index];
    const int room = mostShotFrames - shot.frames;
    offStart = std::clamp(offStart, -(hasFootage(shot) ? std::min(shot.skipped, room) : room), shot.frames - 1);
    shot.frames -= offStart + std::clamp(offEnd, -mostShotFrames, mostShotFrames);
    const bool hasSlipped = hasFootage(shot) && offStart != 0;
    if (hasSlipped) shot.skipped += offStart;
    holdToLimits(shot);
    if (!hasSlipped) return board;
    const QList<int> starts = board.starts();
    forEachCue(board, [&](SoundCue& cue) {
        if (cue.shot != id) return;
        cue.frame -= offStart;
        if (cue.frame < 0) anchor(cue, board.shots, starts, starts[index] + cue.frame);
    });
    return board;
}

Storyboard withStoryRate(Storyboard board, int rate) {
    rate = std::clamp(rate, 1, mostStoryRate);
    if (rate == board.rate) return board;
    const Rescaler scale{double(rate) / board.rate};
    const QHash<QString, int> wasAt = startsById(board);
    int oldEnd = 0, end = 0;  // cuts are rounded, not lengths, so that errors do not add up
    for (StoryShot& shot : board.shots) {
        oldEnd += shot.frames;
        shot.frames = scale.place(oldEnd) - end;
        shot.skipped = scale.place(shot.skipped);
        shot.fadeIn = scale.length(shot.fadeIn);
        shot.fadeOut = scale.length(shot.fadeOut);
        scale.apply(shot.pixels.camera);
        for (SceneLayer& layer : shot.pixels.layers) scale.apply(layer.keys);
        holdToLimits(shot);
        end += shot.frames;
    }
    const QHash<QString, int> isAt = startsById(board);
    forEachCue(board, [&](SoundCue& cue) {
        cue.frame = scale.place(wasAt.value(cue.shot) + cue.frame) - isAt.value(cue.shot);
        cue.skipped = scale.place(cue.skipped);
        for (int* frames : {&cue.frames, &cue.fadeIn, &cue.fadeOut}) *frames = scale.length(*frames);
        holdToLimits(cue);
    });
    board.rate = rate;
    return board;
}

Storyboard withShotPanel(Storyboard board, const QString& id, const QString& asset) {
    if (const int index = board.indexOf(id); index >= 0) board.shots[index].panel = asset;
    return board;
}

Storyboard withShotTake(Storyboard board, const QString& id, const QString& asset) {
    const int index = board.indexOf(id);
    if (index < 0) return board;
    StoryShot& shot = board.shots[index];
    if (!asset.isEmpty() && std::exchange(shot.isComposed, false)) shot.skipped = 0;
    shot.take = asset;
    return board;
}

Storyboard withSoundTrack(Storyboard board, SoundTrack track) {
    QList<SoundTrack>& tracks = board.sound.tracks;
    QStringList taken;
    for (const SoundTrack& other : std::as_const(tracks))
        if (other.id != track.id) taken.append(other.name);
    track.name = distinctName(track.name.trimmed().isEmpty() ? QObject::tr("Sound") : track.name.trimmed(), taken);
    track.volume = std::clamp(track.volume, 0.0, mostVolume);
    for (SoundCue& cue : track.cues) holdToLimits(cue);
    const auto found = std::ranges::find(tracks, track.id, &SoundTrack::id);
    (found == tracks.end() ? tracks.emplace_back() : *found) = std::move(track);
    return board;
}

Storyboard withoutSoundTrack(Storyboard board, const QString& id) {
    board.sound.tracks.removeIf([&](const SoundTrack& track) { return track.id == id; });
    return board;
}

const SoundCue* findCue(const Storyboard& board, const QString& id) {
    const SoundTrack* track = trackOfCue(board, id);
    return track ? &*std::ranges::find(track->cues, id, &SoundCue::id) : nullptr;
}

const SoundTrack* trackOfCue(const Storyboard& board, const QString& id) {
    for (const SoundTrack& track : board.sound.tracks)
        if (std::ranges::find(track.cues, id, &SoundCue::id) != track.cues.end()) return &track;
    return nullptr;
}

Storyboard withCuePlaced(Storyboard board, SoundCue cue, const QString& trackId, int frame) {
    if (std::ranges::count(board.sound.tracks, trackId, &SoundTrack::id) == 0) return board;
    anchor(cue, board.shots, board.starts(), frame);
    if (const SoundTrack* track = trackOfCue(board, cue.id); !track || track->id != trackId) {
        board = withoutCues(std::move(board), {cue.id});
        std::ranges::find(board.sound.tracks, trackId, &SoundTrack::id)->cues.append(cue);
    }
    return withCue(std::move(board), std::move(cue));
}

Storyboard withCue(Storyboard board, SoundCue cue) {
    holdToLimits(cue);
    forEachCue(board, [&](SoundCue& each) {
        if (each.id == cue.id) each = cue;
    });
    return board;
}

Storyboard withoutCues(Storyboard board, const QStringList& ids) {
    for (SoundTrack& track : board.sound.tracks)
        track.cues.removeIf([&](const SoundCue& cue) { return ids.contains(cue.id); });
    return board;
}

}  // namespace cw
