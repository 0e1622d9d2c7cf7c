#pragma once

#include "core/media/clip.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/matte/traced.h"

namespace cw {

/// The figure in each frame of a busy scene: grabbed where the hints are, and followed from there. Empty if no keep
/// hint lies on the clip.
[[nodiscard]] std::vector<Tracing> traceFigure(const Clip& clip, const QList<Hint>& hints, const Job& job);

}  // namespace cw
