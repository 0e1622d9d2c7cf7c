#pragma once

#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"

#include <QStringList>

namespace cw {

/// Places pelvis, neck and chin, and the left_ and right_ shoulder, elbow, wrist, hip, knee and ankle. Those that are
/// `given` stay. The hips are optional in an Anatomy.
[[nodiscard]] Markers placeHumanoidMarkers(const Solid& solid, const Markers& given, const Job& job);

/// Why this pose will not rig well, and what to do, in translated sentences. Empty if all is well.
[[nodiscard]] QStringList doubtsAboutPose(const Solid& solid, const Markers& markers);

}  // namespace cw
