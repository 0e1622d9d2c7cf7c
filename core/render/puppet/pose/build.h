#pragma once

#include "core/render/puppet/figure/figure_study.h"
#include "core/render/puppet/pose/attitude.h"

namespace cw::puppet {

[[nodiscard]] constexpr PuppetPart sided(PuppetPart left, int side) {
    return PuppetPart(int(left) + side);
}

/// A drawn figure's measures, in the picture's px about its pivot.
struct Build {
    struct Arm {
        bool isFree = false;
        bool holds = false;                 ///< a prop
        bool wields = false;                ///< that is long and thin, and held by one end, as a sword is
        float contact = 0;                  ///< the share of its rim, and its prop's, that touches other parts
        std::array<float, 2> clearances{};  ///< the least angles from straight down at which its bones clear the body
    };
    struct Foot {
        float depth = 0;            ///< of the sole below the ankle
        float left = 0, right = 0;  ///< its ends, from the ankle
    };

    Attitude drawn{};
    float height = 1;
    float halfWidth = 0;  ///< of the whole figure
    float pixel = 0;      ///< the side of a cell of pixel art; else 0
    float facing = 0;     ///< 1 to the right, -1 to the left, and 0 to the viewer
    bool areLegsFree = false;
    std::array<Arm, 2> arms{};
    std::array<Foot, 2> feet{};
    /// The side of one that cannot be seen from the side, so that a copy of the other has to stand in; else -1.
    int hiddenLeg = -1, hiddenArm = -1;
    float neckWidth = 0;  ///< of the seam between the head and the body

    [[nodiscard]] bool hasFreeLimbs() const { return areLegsFree || arms[0].isFree || arms[1].isFree; }
    /// Whether that arm is plainly fitter than the other to wave or strike with.
    [[nodiscard]] bool prefersArm(int side) const;
    /// With hidden limbs as their stand-ins have them.
    [[nodiscard]] Attitude understudied() const;
};

[[nodiscard]] Build buildOf(const PuppetRecipe& recipe, const PartMap& map, QPointF pivot, float height, float pixel);

}  // namespace cw::puppet
