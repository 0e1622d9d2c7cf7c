#pragma once

#include "core/ops/story/story_orders.h"
#include "core/story/story.h"

/// What models are told of a storyboard, in English, and what is made of a language model's answer.
namespace cw::storytelling {

/// Keys of Purpose::more.
inline constexpr auto shotKey = "shot", basisKey = "basis", trackKey = "track", frameKey = "frame", loopsKey = "loops",
                      rateKey = "rate";

/// What a result of the task would replace, in a few characters. If it has changed by the time that the result comes,
/// the artist has decided otherwise meanwhile. `shot` is null for a script.
[[nodiscard]] QString basisOf(StoryTask task, const Storyboard& board, const StoryShot* shot);

/// The pictures of the project's characters who are in the shot, as assets' ids.
[[nodiscard]] QStringList castPicturesOf(const Project& project, const StoryShot& shot);
/// With the cast and the bible in it. Its pictures are the project's own, not yet prepared. `shot` is an index, or -1.
[[nodiscard]] Wish wishFor(const Project& project, const StoryAsk& ask, int shot, const Model& model);
/// Translated sentences on what the wish leaves out.
[[nodiscard]] QStringList omissionsOf(const Project& project, const StoryAsk& ask, int shot, const Model& model);

/// As Fountain. They throw Error if the answer is malformed.
[[nodiscard]] QString scriptIn(const QByteArray& answer);
[[nodiscard]] StoryShot rewrittenBy(const QByteArray& answer, StoryShot shot, int rate, const QStringList& characters);

/// The forms that those answers are asked to have.
[[nodiscard]] QJsonObject scriptSchema();
[[nodiscard]] QJsonObject shotSchema();
/// In the second of them.
[[nodiscard]] QJsonObject planOf(const StoryShot& shot, int rate);

}  // namespace cw::storytelling
