#pragma once

#include "core/rig/skeleton.h"
#include "core/rig/weights/pyramid.h"

namespace cw::weights {

/// A straight stretch of a bone, which gives off that bone's heat.
struct Rod {
    int bone = 0;
    QVector3D head{}, span{};
    int parent = -1;     ///< the bone whose flesh this one's grows from, whatever the hierarchy says
    float fromRoot = 0;  ///< how far its head is from the first bone's, along the skeleton
    float girth = 1;     ///< how far the flesh reaches round it

    /// From 0 at the head to 1 at the tail.
    [[nodiscard]] float shareNearest(QVector3D point) const {
        constexpr float shortest = 1e-12F;
        return std::min(1.0F, std::max(0.0F, dot(point - head, span) / (dot(span, span) + shortest)));
    }
    [[nodiscard]] QVector3D nearest(QVector3D point) const { return head + span * shareNearest(point); }
    [[nodiscard]] bool meets(const Rod& other) const {
        return bone == other.bone || bone == other.parent || parent == other.bone;
    }
};

/// The rods of the bones that deform, of which there must be one. A tail that is not known is told from the bone's
/// children, its axes and the flesh around it.
[[nodiscard]] std::vector<Rod> rodsOf(const Skeleton& skeleton, const UnitSpace& space, const Pyramid& body);

}  // namespace cw::weights
