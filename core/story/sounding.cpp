#include "core/story/sounding.h"

#include "core/sound/synthesiser.h"

namespace cw {
namespace {

int lengthOf(const Storyboard& board) {
    int frames = 0;
    for (const StoryShot& shot : board.shots) frames += shot.frames;
    return frames;
}

void addTakes(QList<PlacedSound>& sounds, const Storyboard& board, const SoundFinder& find) {
    int start = 0;
    for (const StoryShot& shot : board.shots) {
        const int first = std::exchange(start, start + shot.frames);
        if (shot.isComposed || shot.take.isEmpty() || shot.takeVolume <= 0) continue;
        sounds.append(placedTake(board, shot, first, find({.asset = shot.take})));
    }
}

void addEvents(QList<PlacedSound>& sounds, const Storyboard& board, const QList<FilmEvent>& events,
               const SoundFinder& find) {
    for (const EventSound& rule : board.sound.events) {
        int turn = 0;
        for (const FilmEvent& event : events) {
            if (event.name.compare(rule.event, Qt::CaseInsensitive) != 0) continue;
            const Sound sound = find({rule.source.asset, detuned(rule.source.chip, turn++)});
            sounds.append({.sound = sound,
                           .start = tickOfFrame(board, event.frame),
                           .length = sound.ticks(),
                           .volume = rule.volume});
        }
    }
}

}  // namespace

std::int64_t tickOfFrame(const Storyboard& board, std::int64_t frame) {
    return (frame * Sound::rate + board.rate / 2) / board.rate;
}

int startOfCue(const Storyboard& board, const SoundCue& cue) {
    int start = 0;
    for (const StoryShot& shot : board.shots) {
        if (shot.id == cue.shot) return start + cue.frame;
        start += shot.frames;
    }
    return cue.frame;
}

PlacedSound placedCue(const Storyboard& board, const SoundCue& cue, const Sound& sound) {
    const int first = startOfCue(board, cue), filmEnd = lengthOf(board);
    const int end = cue.frames > 0 ? std::min(filmEnd, first + cue.frames) : filmEnd;
    const std::int64_t start = tickOfFrame(board, first), skipped = tickOfFrame(board, cue.skipped);
    const std::int64_t room = tickOfFrame(board, end) - start;
    return {.sound = sound,
            .start = start,
            .length = std::max<std::int64_t>(0, cue.loops ? room : std::min(room, sound.ticks() - skipped)),
            .skipped = skipped,
            .loops = cue.loops,
            .volume = cue.volume,
            .fadeIn = tickOfFrame(board, cue.fadeIn),
            .fadeOut = tickOfFrame(board, cue.fadeOut)};
}

PlacedSound placedTake(const Storyboard& board, const StoryShot& shot, int first, const Sound& sound) {
    return {.sound = sound,
            .start = tickOfFrame(board, first),
            .length = tickOfFrame(board, first + shot.frames) - tickOfFrame(board, first),
            .skipped = tickOfFrame(board, shot.skipped),
            .volume = shot.takeVolume,
            .fadeIn = tickOfFrame(board, shot.fadeIn),
            .fadeOut = tickOfFrame(board, shot.fadeOut)};
}

QList<PlacedSound> placedSounds(const Storyboard& board, const QList<FilmEvent>& events, const SoundFinder& find) {
    QList<PlacedSound> sounds;
    for (const SoundTrack& track : board.sound.tracks) {
        if (track.isMuted) continue;
        for (const SoundCue& cue : track.cues) {
            sounds.append(placedCue(board, cue, find(cue.source)));
            sounds.last().volume *= track.volume;
        }
    }
    addTakes(sounds, board, find);
    addEvents(sounds, board, events, find);
    sounds.removeIf([](auto& placed) { return placed.sound.ticks() == 0 || placed.length == 0 || placed.volume <= 0; });
    return sounds;
}

}  // namespace cw
