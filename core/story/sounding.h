#pragma once

#include "core/sound/mixer.h"
#include "core/story/story.h"

/// Where a board's sounds fall.
namespace cw {

/// A sprite of a pixel scene has reached a frame with an event.
struct FilmEvent {
    int frame = 0;  ///< of the film, at the board's rate
    QString name{};

    bool operator==(const FilmEvent&) const = default;
};

/// Gives an empty sound for a clip that has none.
using SoundFinder = std::function<Sound(const SoundSource&)>;

/// The tick at which a frame of the board starts.
[[nodiscard]] std::int64_t tickOfFrame(const Storyboard& board, std::int64_t frame);

/// The film's frame at which a cue starts. If its shot has gone, it counts from the film's start.
[[nodiscard]] int startOfCue(const Storyboard& board, const SoundCue& cue);

/// One cue, before its track's volume. It ends with the film at the latest.
[[nodiscard]] PlacedSound placedCue(const Storyboard& board, const SoundCue& cue, const Sound& sound);

/// The own sound of the take of a shot that starts at the frame `first`.
[[nodiscard]] PlacedSound placedTake(const Storyboard& board, const StoryShot& shot, int first, const Sound& sound);

/// All that is heard: the cues of tracks that are not muted, the takes' own sound, and the events' sounds.
[[nodiscard]] QList<PlacedSound> placedSounds(const Storyboard& board, const QList<FilmEvent>& events,
                                              const SoundFinder& find);

}  // namespace cw
