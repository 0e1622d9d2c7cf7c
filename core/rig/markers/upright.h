#pragma once

#include "core/base/job.h"
#include "core/rig/mesh.h"
#include "core/rig/rig_recipe.h"
#include "core/rig/skeleton.h"

#include <optional>

namespace cw {

/// Finds up, facing, scale and the middle. A skeleton that came with the file, if any, helps. Without `plan`, it goes
/// by what the shape looks like.
[[nodiscard]] Upright findUpright(const Mesh& mesh, const Skeleton& skeleton, std::optional<BodyPlan> plan,
                                  const Job& job);
/// For a turn that the artist gives: the soles on the ground and the middle at x = 0. A `height`, in m, of 0 is chosen.
[[nodiscard]] Upright uprightBy(const Mesh& mesh, const QQuaternion& turn, float height = 0);

[[nodiscard]] QMatrix4x4 matrixOf(const Upright& upright);
[[nodiscard]] Mesh stood(Mesh mesh, const Upright& upright);
[[nodiscard]] Skeleton stood(Skeleton skeleton, const Upright& upright);

}  // namespace cw
