#pragma once

#include "core/base/fields.h"
#include "core/rig/rig_recipe.h"

#include <optional>

namespace cw {

constexpr double leastRigHeight = 0.01, mostRigHeight = 1000;  // m
constexpr int leastTriangleBudget = 100;                       // fewer hold no limbs

struct RigOptions {
    QString markers{};       ///< a file
    QString savedMarkers{};  ///< a file to write
    bool keepsSkeleton = false;
    QString body = "auto";
    QString up = "auto", facing = "auto";
    double height = 0;  ///< m; 0 is chosen
    int triangles = 0;  ///< 0 keeps them all

    static const Fields<RigOptions>& fields();

    [[nodiscard]] std::optional<BodyPlan> plan() const;
    /// The turn that brings `up` and `facing` to +Y and +Z. What they leave open is as near to `found` as can be.
    [[nodiscard]] QQuaternion turn(const QQuaternion& found) const;
    /// Throws UsageError for options that contradict each other.
    void requireSense() const;
};

/// As --body takes it.
[[nodiscard]] QString wordOf(BodyPlan plan);

}  // namespace cw
