#pragma once

#include "core/rig/skeleton.h"

namespace cw {

struct TestPose {
    QString word;   ///< such as "squat"; it never changes
    QString label;  ///< translated
    SkeletonPose pose;
};

/// Strong poses that show up bad weights, for any skeleton, ours or imported.
[[nodiscard]] QList<TestPose> testPosesOf(const Skeleton& skeleton);

}  // namespace cw
