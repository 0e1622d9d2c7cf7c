#pragma once

#include "core/sprite/animation.h"
#include "core/story/sounding.h"

/// The edits of a timeline that depend on how long sounds are. They keep the promises of edits.h.
namespace cw {

/// The length of a cue's whole sound, in the board's frames; at least 1.
using SoundLength = std::function<int(const SoundCue&)>;

/// The frames that so many ticks reach into; at least 1.
[[nodiscard]] int framesOfTicks(const Storyboard& board, std::int64_t ticks);

/// Where a cue lies in the film. It may reach past the film's end.
struct CueSpan {
    int track = 0;  ///< its index
    SoundCue cue{};
    FrameRange frames{};
};

/// Track by track, and from left to right.
[[nodiscard]] QList<CueSpan> cueSpans(const Storyboard& board, const SoundLength& lengthOf);

/// The cue as it is heard outside the film, from the tick 0. A loop with no end plays once.
[[nodiscard]] PlacedSound placedAlone(SoundCue cue, const Sound& sound, int rate);

/// On the track `trackId`, or else on the first that is free there, or else on a new one with that id.
[[nodiscard]] Storyboard withCueAdded(Storyboard board, const SoundCue& cue, const QString& trackId, int frame,
                                      const SoundLength& lengthOf);
/// Takes frames off its start and its end, or gives them back. What is left keeps its time in the film.
[[nodiscard]] Storyboard withCueTrimmed(Storyboard board, const QString& id, int offStart, int offEnd,
                                        const SoundLength& lengthOf);
/// `frame`, of the film, becomes the first of the cue `secondId`.
[[nodiscard]] Storyboard withCueSplit(Storyboard board, const QString& id, int frame, const QString& secondId,
                                      const SoundLength& lengthOf);
/// With another sound of the synthesiser's. Music loops and an effect does not, and a name that was the kind's follows.
[[nodiscard]] SoundCue withChip(SoundCue cue, const ChipSound& chip);

/// Those that have a sound, and then those that occur and have none. Case does not tell two apart.
[[nodiscard]] QStringList eventNames(const Storyboard& board, const QList<FilmEvent>& events);
/// Null if the event is silent. It lasts until the board changes.
[[nodiscard]] const EventSound* soundOfEvent(const Storyboard& board, const QString& event);
/// In place of the event's sound, if it has one.
[[nodiscard]] Storyboard withEventSound(Storyboard board, const EventSound& sound);
[[nodiscard]] Storyboard withoutEventSound(Storyboard board, const QString& event);

/// The words alone, a line for each.
[[nodiscard]] QString subtitleText(const QList<SpokenLine>& dialogue);
/// The dialogue after that text has been edited. A line keeps its speaker, though it be moved or reworded.
[[nodiscard]] QList<SpokenLine> withSubtitleText(const QList<SpokenLine>& dialogue, const QString& text);

}  // namespace cw
