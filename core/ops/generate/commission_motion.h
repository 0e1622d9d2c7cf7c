#pragma once

#include "core/ops/animate/animator.h"
#include "core/ops/generate/errand.h"
#include "core/ops/generate/motion_orders.h"

namespace cw {

/// What a command that orders a motion takes, beside the wish.
struct MotionErrandOptions {
    QString preset{}, character{}, mesh{}, model{};
    QString loop{};  ///< as in MotionRecipe; empty for the preset's own, or "auto"
    QString out{};

    [[nodiscard]] static const Fields<MotionErrandOptions>& fields();
};

struct CommissionedMotion {
    Reckoning reckoning{};
    bool wasFree = false;              ///< the project had the result of the same request
    QString character{};               ///< its name
    std::optional<FittedClip> clip{};  ///< under its name in the project; none if nothing came
};

/// Orders the motion, waits for it, and saves it as a clip of the 3D character. Throws Error.
[[nodiscard]] CommissionedMotion commissionMotion(ProjectErrand& errand, MotionWish wish,
                                                  const MotionErrandOptions& options, const Job& job);

}  // namespace cw
