#pragma once

#include "core/rig/bones/gauge.h"
#include "core/rig/rig_recipe.h"

#include <optional>

namespace cw::armature {

/// Markers and leg chains. Without `plan`, nothing unless the solid plainly walks on four legs or more.
[[nodiscard]] std::optional<Anatomy> fitCreature(const Gauge& gauge, std::optional<BodyPlan> plan, const Job& job);

}  // namespace cw::armature
