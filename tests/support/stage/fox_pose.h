#pragma once

#include "tests/support/stage/part.h"
#include "tests/support/stage/shot.h"

#include <QPointF>

/// Lengths are in the units of the SVG parts, from the ground between the feet, with y down. Angles are in degrees.
namespace cw::test::fox {

constexpr double height = 400;  ///< to the ear tips, at rest
constexpr double stride = 200;  ///< ground covered by two steps
constexpr double thighLength = 54;
constexpr double shinLength = 52;
constexpr double ankleHeight = 24;

struct Foot {
    QPointF ankle;
    double pitch = 0;  ///< toe down
};

struct Arm {
    double shoulder = 0;  ///< forwards from hanging along the body
    double elbow = 0;     ///< forwards from straight
    double wrist = 0;     ///< tips the blade down from square with the forearm
};

/// The defaults are the rest pose.
struct Pose {
    QPointF hips{0, -125};
    double lean = 2;    ///< forwards
    double breath = 0;  ///< share by which the chest is stretched
    double nod = -2;    ///< down, from the line of the body
    double ears = 0;    ///< forwards
    Foot nearFoot{{-26, -ankleHeight}};
    Foot farFoot{{22, -ankleHeight}};
    Arm swordArm{-14, 52, 20};
    Arm shieldArm{22, 58, 0};
    Bend tail;  ///< positive lifts it, as it does the scarf and cape
    Bend scarf{-20, -34, -44};
    Bend cape;
};

[[nodiscard]] Pose poseAt(Move move, double phase);

}  // namespace cw::test::fox
