#pragma once

#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"
#include "core/rig/skeleton.h"

#include <optional>

namespace cw {

/// Markers, and chains for the tails, ears and wings that are plain to see. Without `plan`, it goes by the legs that
/// it finds. The markers that are `given` stay.
[[nodiscard]] Anatomy proposeAnatomy(const Solid& solid, std::optional<BodyPlan> plan, const Markers& given,
                                     const Job& job);

/// Never empty: a marker that is missing is guessed. A humanoid's bones have Mixamo's names.
[[nodiscard]] Skeleton skeletonOf(const Anatomy& anatomy, const Solid& solid);

}  // namespace cw
