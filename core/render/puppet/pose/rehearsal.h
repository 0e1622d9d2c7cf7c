#pragma once

#include "core/motion/retarget/performer.h"

namespace cw::puppet {

/// A usual person at one moment, on the spot. Lengths are in legs, and axes are those of mocap::Moment.
struct Glimpse {
    struct Side {
        QVector3D upperArm{}, forearm{};  ///< of unit length
        QVector3D knee{}, ankle{};
        QQuaternion foot{};
    };

    QVector3D seat{};
    QQuaternion hips{}, chest{}, head{};
    std::array<Side, 2> sides{};
};

/// A routine as a usual person plays it. It does not depend on the drawing, so a moved marker does not pay for it.
class Rehearsal {
public:
    Rehearsal(const Routine& routine, MotionRecipe recipe, const Job& job);

    [[nodiscard]] const PlayedClip& played() const { return m_played; }
    /// One for each of the clip's poses.
    [[nodiscard]] const std::vector<Glimpse>& glimpses() const { return m_glimpses; }
    [[nodiscard]] Glimpse at(double share) const;
    /// The side of the arm that does far more than the other, as in a wave or a blow; else -1.
    [[nodiscard]] int leadingArm() const;

private:
    PlayedClip m_played;
    std::vector<Glimpse> m_glimpses;
};

}  // namespace cw::puppet
