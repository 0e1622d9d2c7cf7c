#pragma once

#include "core/ops/generate/style.h"

/// Frames of animations as pictures to learn from.
namespace cw {

/// One for each source frame that it shows, in playing order.
[[nodiscard]] QList<StylePicture> stylePicturesOf(const AnimationEntry& entry);

/// The animation's frames by source frame, as the game gets them but large, each on a square of its own. Throws Error.
[[nodiscard]] QMap<int, QImage> framesToLearn(const Project& project, const QString& animationId, const Store& store,
                                              const Job& job);

}  // namespace cw
