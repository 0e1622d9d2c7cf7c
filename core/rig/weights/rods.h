#pragma once

#include "core/rig/skeleton.h"
#include "core/rig/weights/pyramid.h"

namespace cw::weights {

/// A straight stretch of a bone, which gives off that bone's heat.
struct Rod {
    int bone = 0;
    QVector3D head{}, span{};
    bool isSkull = false;
    int parent = -1;     ///< the bone whose flesh this one's grows from, whatever the hierarchy says
    int above = -1;      ///< the rod that it is joined to, which comes before it
    float fromRoot = 0;  ///< how far its head is from the first rod's, along the skeleton
    float joinedAt = 0;  ///< the same for the place on the rod above

    // Set by gaugeLimbs().
    float girth = 0;      ///< how far the flesh reaches round it
    int limb = -1;        ///< the rod at which its limb starts; -1 in the trunk
    float limbGirth = 0;  ///< the most of its limb's girths so far; 0 in the trunk
    float downLimb = 0;   ///< how far its head is from the limb's start
    float hang = 0;  ///< 0 to 1: how far its limb runs back beside the trunk, as an arm that hangs does; 1 in an ear
    bool isEar = false;        ///< or anything else that is slim and grows from the skull
    std::vector<int> homes{};  ///< the pieces that lie close round it, if the mesh has several

    [[nodiscard]] bool isOfLimb() const { return limb >= 0; }
    [[nodiscard]] bool livesIn(int piece) const { return std::ranges::find(homes, piece) != homes.end(); }
    /// From 0 at the head to 1 at the tail.
    [[nodiscard]] float shareNearest(QVector3D point) const {
        constexpr float shortest = 1e-12F;
        return std::min(1.0F, std::max(0.0F, dot(point - head, span) / (dot(span, span) + shortest)));
    }
    [[nodiscard]] QVector3D nearest(QVector3D point) const { return head + span * shareNearest(point); }
    /// How far down its limb `point` lies, in girths.
    [[nodiscard]] float girthsDown(QVector3D point) const {
        return (downLimb + shareNearest(point) * lengthOf(span)) / limbGirth;
    }
    [[nodiscard]] bool meets(const Rod& other) const {
        return bone == other.bone || bone == other.parent || parent == other.bone;
    }
};

/// The rods of the bones that deform, of which there must be one. A tail that is not known is told from the bone's
/// children, its axes and the flesh around it.
[[nodiscard]] std::vector<Rod> rodsOf(const Skeleton& skeleton, const UnitSpace& space, const Pyramid& body);

}  // namespace cw::weights
