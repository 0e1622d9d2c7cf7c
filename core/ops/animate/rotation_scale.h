#pragma once

#include "core/motion/rigged_mesh.h"
#include "core/project/store.h"

namespace cw {

constexpr double leastRotationScale = 0.5, mostRotationScale = 1.5;

/// A person's take, Y up and at rest in a straight stand, with its joints bent `scale` times as far. The hips turn as
/// they did, and move so that what stood on the ground still does. Throws Error, about `subject`, if it is no person.
[[nodiscard]] MotionClip withRotationsScaled(const Skeleton& skeleton, MotionClip take, double scale,
                                             const QString& subject, const Job& job);

/// What a motion asset is made of.
struct MotionScaling {
    QString original{};  ///< the id of the one that the model made
    double scale = 1;
};

/// None unless a model made the motion, or it is a scaled copy of one.
[[nodiscard]] std::optional<MotionScaling> scalingOf(const Asset& asset);
/// The id of that motion, which for any scale but 1 is a copy that is added. Throws Error.
[[nodiscard]] QString scaledMotion(Store& store, const MotionScaling& scaling, const Job& job);

}  // namespace cw
