#pragma once

#include "tests/support/stage/part.h"
#include "tests/support/stage/shot.h"

#include <QPointF>

/// Lengths are in the units of the SVG parts, from the ground between the feet, with y down. Angles are in degrees.
namespace cw::test::fox {

constexpr double height = 400;  ///< to the ear tips, at rest
constexpr double stride = 240;  ///< ground covered by two steps
constexpr double thighLength = 60;
constexpr double shinLength = 48;
constexpr double ankleHeight = 24;
constexpr QPointF nearHip(-7, 0);  ///< from the middle of the hips
constexpr QPointF farHip(7, 0);

struct Foot {
    QPointF ankle;
    double pitch = 0;  ///< toe down
};

struct Arm {
    double shoulder = 0;  ///< forwards from hanging along the body
    double elbow = 0;     ///< forwards from straight
    double wrist = 0;     ///< backwards from straight, which tips the blade down
};

/// The defaults are the rest pose.
struct Pose {
    QPointF hips{0, -127};
    double lean = 2;    ///< forwards
    double breath = 0;  ///< share by which the chest is stretched
    double nod = -2;    ///< down, from the line of the body
    double ears = 0;    ///< forwards
    Foot nearFoot{{-31, -ankleHeight}};
    Foot farFoot{{29, -ankleHeight}};
    Arm swordArm{-16, 36, 36};
    Arm shieldArm{30, 62, 84};
    Bend tail;  ///< positive lifts it, as it does the scarf and cape
    Bend scarf{-14, -26, -34};
    Bend cape;
};

[[nodiscard]] Pose poseAt(Move move, double phase);

}  // namespace cw::test::fox
