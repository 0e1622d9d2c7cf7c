#include "core/story/cut_edits.h"

#include "core/sound/synthesiser.h"
#include "core/story/edits.h"

#include <QCoreApplication>
#include <QHash>

namespace cw {
namespace {

FrameRange spanOf(const SoundCue& cue, int start, int filmFrames, int soundFrames) {
    const int whole = cue.loops ? filmFrames - start : soundFrames - cue.skipped;
    const int length = cue.frames == 0 ? whole : cue.loops ? cue.frames : std::min(cue.frames, whole);
    return {start, start + std::max(1, length)};
}

FrameRange spanOf(const Storyboard& board, const SoundCue& cue, const SoundLength& lengthOf) {
    return spanOf(cue, startOfCue(board, cue), board.starts().last(), lengthOf(cue));
}

QString nameOf(const ChipSound& chip) {
    for (const Choice& kind : ChipSound::fields().front().info.choices)
        if (chip.kind == kind.word) return QCoreApplication::translate("Options", kind.label);
    return chip.kind;
}

auto isFor(const QString& event) {
    return [event](const EventSound& sound) { return sound.event.compare(event, Qt::CaseInsensitive) == 0; };
}

}  // namespace

int framesOfTicks(const Storyboard& board, std::int64_t ticks) {
    return std::max(1, int((ticks * board.rate + Sound::rate - 1) / Sound::rate));
}

QList<CueSpan> cueSpans(const Storyboard& board, const SoundLength& lengthOf) {
    QHash<QString, int> starts;
    int filmFrames = 0;
    for (const StoryShot& shot : board.shots) starts[shot.id] = std::exchange(filmFrames, filmFrames + shot.frames);
    QList<CueSpan> spans;
    for (int track = 0; track < board.sound.tracks.size(); ++track)
        for (const SoundCue& cue : board.sound.tracks[track].cues)
            spans.append({track, cue, spanOf(cue, starts.value(cue.shot) + cue.frame, filmFrames, lengthOf(cue))});
    std::ranges::stable_sort(spans, {}, [](const CueSpan& span) { return std::pair(span.track, span.frames.first); });
    return spans;
}

PlacedSound placedAlone(SoundCue cue, const Sound& sound, int rate) {
    Storyboard empty{.rate = rate};
    empty.shots.emplace_back().frames = cue.frames > 0 ? cue.frames : framesOfTicks(empty, sound.ticks());
    cue.frame = 0;
    return placedCue(empty, cue, sound);
}

Storyboard withCueAdded(Storyboard board, const SoundCue& cue, const QString& trackId, int frame,
                        const SoundLength& lengthOf) {
    QStringList free;
    for (const SoundTrack& track : std::as_const(board.sound.tracks)) {
        if (track.id == trackId) return withCuePlaced(board, cue, trackId, frame);
        if (!track.isMuted) free.append(track.id);
    }
    const FrameRange wanted = spanOf(cue, frame, board.starts().last(), lengthOf(cue));
    for (const CueSpan& other : cueSpans(board, lengthOf))
        if (other.frames.first < wanted.end && wanted.first < other.frames.end)
            free.removeOne(board.sound.tracks.at(other.track).id);
    if (free.isEmpty()) board = withSoundTrack(std::move(board), {.id = trackId});
    return withCuePlaced(std::move(board), cue, free.value(0, trackId), frame);
}

Storyboard withCueTrimmed(Storyboard board, const QString& id, int offStart, int offEnd, const SoundLength& lengthOf) {
    if (!findCue(board, id)) return board;
    SoundCue cue = *findCue(board, id);
    const QString track = trackOfCue(board, id)->id;
    const FrameRange was = spanOf(board, cue, lengthOf);
    offStart = std::clamp(offStart, -std::min(cue.loops ? was.first : cue.skipped, was.first), was.length() - 1);
    cue.skipped += offStart;
    // A loop that is pulled out past its beginning starts in the round before.
    if (const int round = lengthOf(cue); cue.skipped < 0) cue.skipped = (cue.skipped % round + round) % round;
    const int first = was.first + offStart, left = std::max(1, lengthOf(cue) - cue.skipped);
    const int length = std::clamp(was.end - offEnd - first, 1, cue.loops ? mostSoundFrames : left);
    if (offStart == 0 && length == was.length()) return board;
    // One that plays out goes on doing so when its sound or the film grows.
    cue.frames = length == (cue.loops ? board.starts().last() - first : left) ? 0 : length;
    cue.fadeIn = std::min(cue.fadeIn, length);
    cue.fadeOut = std::min(cue.fadeOut, length);
    return withCuePlaced(std::move(board), cue, track, first);
}

Storyboard withCueSplit(Storyboard board, const QString& id, int frame, const QString& secondId,
                        const SoundLength& lengthOf) {
    if (!findCue(board, id)) return board;
    SoundCue first = *findCue(board, id), second = first;
    const QString track = trackOfCue(board, id)->id;
    const FrameRange was = spanOf(board, first, lengthOf);
    if (frame <= was.first || frame >= was.end) return board;
    first.frames = frame - was.first;
    first.fadeIn = std::min(first.fadeIn, first.frames);
    first.fadeOut = 0;
    second.id = secondId;
    second.skipped += first.frames;
    second.frames = second.frames == 0 ? 0 : was.end - frame;
    second.fadeIn = 0;
    second.fadeOut = std::min(second.fadeOut, was.end - frame);
    return withCuePlaced(withCue(std::move(board), first), second, track, frame);
}

SoundCue withChip(SoundCue cue, const ChipSound& chip) {
    if (cue.name.isEmpty() || cue.name == nameOf(cue.source.chip)) cue.name = nameOf(chip);
    if (isMusic(chip) != isMusic(cue.source.chip)) {
        cue.loops = isMusic(chip);
        cue.frames = cue.skipped = 0;
    }
    cue.source = {.chip = chip};
    return cue;
}

QStringList eventNames(const Storyboard& board, const QList<FilmEvent>& events) {
    QStringList names;
    const auto add = [&](const QString& name) {
        if (!names.contains(name, Qt::CaseInsensitive)) names.append(name);
    };
    for (const EventSound& sound : board.sound.events) add(sound.event);
    for (const FilmEvent& event : events) add(event.name);
    return names;
}

const EventSound* soundOfEvent(const Storyboard& board, const QString& event) {
    const auto found = std::ranges::find_if(board.sound.events, isFor(event));
    return found == board.sound.events.end() ? nullptr : &*found;
}

Storyboard withEventSound(Storyboard board, const EventSound& sound) {
    QList<EventSound>& sounds = board.sound.events;
    const auto found = std::ranges::find_if(sounds, isFor(sound.event));
    EventSound& kept = found == sounds.end() ? sounds.emplace_back() : *found;
    kept = sound;
    kept.volume = std::clamp(kept.volume, 0.0, mostVolume);
    return board;
}

Storyboard withoutEventSound(Storyboard board, const QString& event) {
    board.sound.events.removeIf(isFor(event));
    return board;
}

QString subtitleText(const QList<SpokenLine>& dialogue) {
    QStringList lines;
    for (const SpokenLine& line : dialogue) lines.append(line.words.simplified());
    return lines.join('\n');
}

QList<SpokenLine> withSubtitleText(const QList<SpokenLine>& dialogue, const QString& text) {
    QList<SpokenLine> lines, unclaimed = dialogue;
    QList<qsizetype> reworded;
    for (const QString& typed : text.split('\n')) {
        const QString words = typed.simplified();
        if (words.isEmpty()) continue;
        const auto same =
            std::ranges::find(unclaimed, words, [](const SpokenLine& line) { return line.words.simplified(); });
        if (same == unclaimed.end()) {
            reworded.append(lines.size());
            lines.append({.words = words});
        } else {
            lines.append(unclaimed.takeAt(same - unclaimed.begin()));
        }
    }
    // A new line goes on with whoever spoke last.
    for (const qsizetype index : std::as_const(reworded))
        lines[index].speaker = (unclaimed.isEmpty() ? lines.value(index - 1) : unclaimed.takeFirst()).speaker;
    return lines;
}

}  // namespace cw
