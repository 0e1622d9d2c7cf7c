#pragma once

#include "core/story/story.h"

#include <functional>

/// Each returns the next board, which is the same for an id that it lacks, and can always be saved.
namespace cw {

constexpr int mostStoryFrame = 1'000'000;     ///< of a key, or skipped of a take
constexpr int mostSoundFrames = 100'000'000;  ///< more than a week
constexpr double mostVolume = 16;             ///< times a sound's own

/// Gives an id that nothing has had: pass `newId`.
using IdMaker = std::function<QString()>;

/// The ids of the shots that an edit has added, in playing order: what to select after it.
[[nodiscard]] QStringList shotsAdded(const Storyboard& before, const Storyboard& after);
/// The index of the shot that plays at a frame of the film; -1 outside it.
[[nodiscard]] int shotIndexAt(const Storyboard& board, int frame);
/// Its heading, or else "Scene 3". Empty for an id that the board lacks.
[[nodiscard]] QString sceneLabel(const Storyboard& board, const QString& sceneId);
/// All who are seen or heard, in the order in which they come.
[[nodiscard]] QStringList castOf(const QList<StoryShot>& shots);

/// Two seconds long, in the scene of the shot `afterId`.
[[nodiscard]] StoryShot blankShot(const Storyboard& board, const QString& id, const QString& afterId = {});
/// After the shot `afterId`, or last.
[[nodiscard]] Storyboard withShotsAdded(Storyboard board, QList<StoryShot> shots, const QString& afterId = {});
/// In place of the shot with its id. Its length is held to what is allowed, and its fades to its length.
[[nodiscard]] Storyboard withShot(Storyboard board, StoryShot shot);
/// The copies follow the last of them, with copies of their cues. They do not follow the script.
[[nodiscard]] Storyboard withShotsCopied(Storyboard board, const QStringList& ids, const IdMaker& makeId);
/// Their cues keep their time in the film, and go on with the shots that then play there.
[[nodiscard]] Storyboard withoutShots(Storyboard board, const QStringList& ids);
/// Together and in their order, into the gap before the shot that now has the index `gap`.
[[nodiscard]] Storyboard withShotsMoved(Storyboard board, const QStringList& ids, int gap);
/// `frame`, from the shot's start, becomes the first of the shot `secondId`. Takes and cues play on through the cut.
[[nodiscard]] Storyboard withShotSplit(Storyboard board, const QString& id, int frame, const QString& secondId);
/// Takes frames off its start and its end, or gives them back if they are negative. One is always left, and a take or
/// a pixel scene cannot start before its beginning. Later shots follow, and cues stay with the picture.
[[nodiscard]] Storyboard withShotTrimmed(Storyboard board, const QString& id, int offStart, int offEnd);
/// Cuts, fades, keys and cues keep their time, to the nearest frame.
[[nodiscard]] Storyboard withStoryRate(Storyboard board, int rate);

/// An empty `asset` takes it away.
[[nodiscard]] Storyboard withShotPanel(Storyboard board, const QString& id, const QString& asset);
/// The same. A shot that was composed shows the take, and keeps its pixel scene.
[[nodiscard]] Storyboard withShotTake(Storyboard board, const QString& id, const QString& asset);

/// In place of the track with its id, or last. A name that another has gets a number.
[[nodiscard]] Storyboard withSoundTrack(Storyboard board, SoundTrack track);
[[nodiscard]] Storyboard withoutSoundTrack(Storyboard board, const QString& id);

/// Null if there is none. They last until the board changes.
[[nodiscard]] const SoundCue* findCue(const Storyboard& board, const QString& id);
[[nodiscard]] const SoundTrack* trackOfCue(const Storyboard& board, const QString& id);
/// Adds it, or moves the cue with its id, to a track and a frame of the film. It goes with the shot that plays there.
[[nodiscard]] Storyboard withCuePlaced(Storyboard board, SoundCue cue, const QString& trackId, int frame);
/// In place of the cue with its id.
[[nodiscard]] Storyboard withCue(Storyboard board, SoundCue cue);
[[nodiscard]] Storyboard withoutCues(Storyboard board, const QStringList& ids);

}  // namespace cw
