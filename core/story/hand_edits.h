#pragma once

#include "core/story/story.h"

/// Edits as the artist makes them on a board whose shots lie under their scenes.
namespace cw {

/// withShotsMoved(), and they join the scene with that id, or none.
[[nodiscard]] Storyboard withShotsDropped(Storyboard board, const QStringList& ids, int gap, const QString& scene);
/// Together, past one shot or else across the edge of their scene.
[[nodiscard]] Storyboard withShotsStepped(Storyboard board, const QStringList& ids, bool isLater);

/// A line for each, as "FOX: Who is there?"
[[nodiscard]] QString typedDialogue(const QList<SpokenLine>& dialogue);
/// The reverse. A line that does not begin with a name and a colon has no speaker.
[[nodiscard]] QList<SpokenLine> dialogueTypedAs(const QString& text);

}  // namespace cw
