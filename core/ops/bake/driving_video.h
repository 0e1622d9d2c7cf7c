#pragma once

#include "core/render/bake/baker.h"

namespace cw {

/// An MP4 for a reference-driven video model to follow: the whole figure, lit, large, and before a plain backdrop, with
/// a camera that never moves. A loop plays whole cycles for at least 3 s; any other clip holds its ends if it is
/// shorter. It stops at 30 s. Throws Error about `name`.
[[nodiscard]] QByteArray drivingVideoOf(const Baker& baker, const StagedClip& clip, ViewAngle angle,
                                        const QString& name, const Job& job);

}  // namespace cw
