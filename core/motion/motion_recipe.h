#pragma once

#include "core/base/fields.h"

namespace cw {

/// All that turns a motion into one of a character's clips.
struct MotionRecipe {
    QString loop = "auto";  ///< or "once" or "always"
    bool hasRootMotion = false;
    double trimStart = 0, trimEnd = 0;  ///< s in the source; an end of 0 is the source's own
    double speed = 1;
    bool isMirrored = false;
    double armSpacing = 0;  ///< degrees
    bool hasFreeArms = false;
    double stride = 1, bounce = 1;  ///< of a preset
    QString bones{};                ///< corrections of the source's bone map, as mapBones() takes them

    [[nodiscard]] static const Fields<MotionRecipe>& fields();
    bool operator==(const MotionRecipe&) const = default;
};

}  // namespace cw
