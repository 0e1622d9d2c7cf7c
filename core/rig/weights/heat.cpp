#include "core/rig/weights/heat.h"

#include "core/rig/weights/influence.h"

#include <limits>

namespace cw::weights {
namespace {

constexpr float nearestCounted = 1e-4F;  // heat grows without bound at a rod
constexpr float leastFacing = 0.02F;     // so that a rod straight ahead is far off but not endlessly so
constexpr float shadedShare = 1e-3F;     // keeps a piece that sees no bone from making the system singular
constexpr float heatRate = 2.5F;         // the higher, the narrower the blend at a joint
constexpr float tie = 0.002F;            // rods whose remoteness differs by less than this share are equally near
constexpr float secondBest = 2;          // a hidden rod gives way to one up to so many times as remote
constexpr float looks = 3;
constexpr float ownFlesh = 1.5F;  // girths
constexpr float strayToll = 0.5F;
constexpr float behindToll = 0;
constexpr float thinLayer = 0.3F;      // of the way to the rod
constexpr float veiledGarment = 0.5F;  // of a piece's area

/// How far a rod counts as being from a node. It counts as further if it lies in front of the surface (`outwards` is
/// below `distance`), and if the node is far outside its own flesh, as the ribs are for a thin arm.
inline float remoteness(float distance, float outwards, float behind, float slimness) {
    const float stray = distance * slimness - ownFlesh;
    return distance * (distance * (1 + strayToll * (stray + std::abs(stray)) / 2) + behindToll * behind) /
           std::max(leastFacing * distance, (distance + outwards) / 2);
}

/// The rods' coordinates in rows, so that a node is measured against several at once.
class RodRows {
public:
    explicit RodRows(const std::vector<Rod>& rods)
        : m_blocks((rods.size() + width - 1) / width), m_all(m_blocks.size() * width) {
        for (size_t index = 0; index < m_all.size(); ++index) {
            const Rod& rod = rods[std::min(index, rods.size() - 1)];
            Block& block = m_blocks[index / width];
            for (int axis = 0; axis < 3; ++axis) {
                block.head[axis][index % width] = rod.head[axis];
                block.span[axis][index % width] = rod.span[axis];
            }
            block.inverse[index % width] = 1 / (dot(rod.span, rod.span) + nearestCounted * nearestCounted);
            block.slimness[index % width] = 1 / rod.girth;
            block.length[index % width] = lengthOf(rod.span);
        }
    }

    /// For each rod, and then the last again to fill a block. It lasts until the next call.
    std::span<float> remotenessFrom(const Node& node) {
        const QVector3D point = node.point, normal = unit(node.normal);
        for (size_t index = 0; index < m_blocks.size(); ++index) {
            const Block& block = m_blocks[index];
            std::array<float, width> each;
            for (size_t lane = 0; lane < width; ++lane) {
                float x = point.x() - block.head[0][lane], y = point.y() - block.head[1][lane],
                      z = point.z() - block.head[2][lane];
                float along =
                    (x * block.span[0][lane] + y * block.span[1][lane] + z * block.span[2][lane]) * block.inverse[lane];
                const float behind = (std::abs(along) - along) / 2 * block.length[lane];
                along = (std::abs(along) - std::abs(along - 1) + 1) / 2;  // held to 0..1 without a branch
                x -= along * block.span[0][lane];
                y -= along * block.span[1][lane];
                z -= along * block.span[2][lane];
                each[lane] = remoteness(std::sqrt(x * x + y * y + z * z) + nearestCounted,
                                        x * normal.x() + y * normal.y() + z * normal.z(), behind, block.slimness[lane]);
            }
            std::ranges::copy(each, m_all.begin() + std::ptrdiff_t(index * width));
        }
        return m_all;
    }

private:
    static constexpr size_t width = 8;
    struct Block {
        std::array<std::array<float, width>, 3> head, span;
        std::array<float, width> inverse, slimness, length;
    };
    std::vector<Block> m_blocks;
    std::vector<float> m_all;
};

struct Candidate {
    int rod;
    float remoteness;
};

/// The nearest few rods, nearest first.
struct Candidates {
    std::array<Candidate, Exposure::mostRivals> list;
    int count = 0;

    void offer(Candidate candidate) {
        if (count == int(list.size()) && candidate.remoteness >= list.back().remoteness) return;
        count = std::min(count + 1, int(list.size()));
        int place = count - 1;
        for (; place > 0 && list[place - 1].remoteness > candidate.remoteness; --place) list[place] = list[place - 1];
        list[place] = candidate;
    }
};

/// Bones that are as good as equally near share the node, which keeps a symmetric figure's weights symmetric.
Warmth warmthFrom(const Candidates& seen, float area, const std::vector<Rod>& rods) {
    const float nearest = seen.list[0].remoteness;
    Warmth warmth{wholly(rods[seen.list[0].rod].bone), heatRate * area / (nearest * nearest)};
    for (int place = 1; place < seen.count; ++place) {
        const float share = 1 - (seen.list[place].remoteness / nearest - 1) / tie;
        if (share <= 0) break;
        const int bone = rods[seen.list[place].rod].bone;
        if (warmth.from.shareOf(bone) == 0) insert(warmth.from, bone, share);
    }
    if (warmth.from.shares[1] > 0) warmth.from = normalised(warmth.from);
    return warmth;
}

struct Sight {
    bool isClear = true;
    bool isVeiled = false;
    int covered = -1;
};

/// Only a face that the line enters blocks it, since the inner wall of a hollow shell is only ever left. On the way
/// inwards another piece does not either, if it lies close under the node or the node is of a garment.
Sight sightFrom(int index, QVector3D target, const Pyramid& body, bool isGarment) {
    constexpr float start = 1e-3F;  // of the way, to be clear of the node's own faces
    const std::vector<Node>& nodes = body.coarsest().nodes;
    const Node& node = nodes[index];
    const QVector3D way = target - node.point;
    const bool isInwards = dot(way, node.normal) < 0;
    Sight sight;
    float nearest = 1;
    const auto meet = [&](const TriangleSpot& spot, bool enters) {
        const Triangle& face = body.proxy.faces[spot.triangle];
        if (std::ranges::count(face, std::uint32_t(index)) > 0) return 1 - start;
        if (enters && (!isInwards || nodes[face[0]].piece == node.piece)) {
            sight = {false};
            return -1.0F;
        }
        if (enters) {
            sight.isVeiled = true;
            sight.isClear &= isGarment || spot.distance < thinLayer;
        }
        if (spot.distance < nearest && isInwards) {
            nearest = spot.distance;
            sight.covered = body.proxy.nodeAt(spot);
        }
        return 1 - start;
    };
    body.proxy.tree.cross(body.proxy.points, node.point + way * start, way, 1 - start, meet);
    if (!sight.isClear || (!sight.isVeiled && sight.covered >= 0 && nodes[sight.covered].piece != node.piece))
        sight.covered = -1;
    return sight;
}

void addRival(Exposure& exposure, int rod) {
    const auto end = exposure.rivals.begin() + exposure.rivalCount;
    if (exposure.rivalCount < Exposure::mostRivals && std::find(exposure.rivals.begin(), end, rod) == end)
        exposure.rivals[exposure.rivalCount++] = rod;
}

Exposure exposureOf(int index, RodRows& rows, const Pyramid& body, const std::vector<Rod>& rods, bool isGarment) {
    const Node& node = body.coarsest().nodes[index];
    const std::span<float> all = rows.remotenessFrom(node);
    std::array<float, 4> lanes{all[0], all[1], all[2], all[3]};
    for (size_t at = 4; at < all.size(); at += 4)
        for (size_t lane = 0; lane < 4; ++lane) lanes[lane] = std::min(lanes[lane], all[at + lane]);
    const float bound = std::ranges::min(lanes) * secondBest;
    Candidates near;
    for (int rod = 0; rod < int(rods.size()); ++rod)
        if (!(all[rod] > bound)) near.offer({rod, all[rod]});

    Exposure exposure;
    Candidates seen;
    for (int place = 0; place < near.count; ++place) {
        const Candidate candidate = near.list[place];
        const Rod& rod = rods[candidate.rod];
        if (seen.count > 0) {
            const Candidate first = seen.list[0];
            const bool isTie = candidate.remoteness < first.remoteness * (1 + tie);
            if (rod.meets(rods[first.rod]) ||
                (isTie && sightFrom(index, rod.nearest(node.point), body, isGarment).isClear))
                seen.offer(candidate);
        } else if (place < looks) {
            const Sight sight = sightFrom(index, rod.nearest(node.point), body, isGarment);
            if (place == 0) exposure.isVeiled = sight.isVeiled;
            if (sight.isClear) seen.offer(candidate);
            exposure.covered = sight.covered;
        }
    }
    exposure.isShaded = seen.count == 0;
    const Candidates& sources = exposure.isShaded ? near : seen;
    exposure.rod = sources.list[0].rod;
    exposure.distance = lengthOf(node.point - rods[exposure.rod].nearest(node.point)) + nearestCounted;
    exposure.warmth = warmthFrom(sources, node.area, rods);
    if (exposure.isShaded) exposure.warmth.flow *= shadedShare;
    for (int place = 0; place < seen.count; ++place)
        if (place == 0 || seen.list[place].remoteness < seen.list[0].remoteness + 2 * std::sqrt(node.area))
            addRival(exposure, seen.list[place].rod);
    return exposure;
}

}  // namespace

std::vector<Exposure> exposuresOf(const Pyramid& body, const std::vector<Rod>& rods, const Job& job) {
    const Net& net = body.coarsest();
    RodRows rows(rods);
    std::vector<Exposure> exposures;
    exposures.reserve(net.nodes.size());
    constexpr int nodesToCheckpoint = 1024;
    for (int index = 0; index < net.size(); ++index) {
        if (index % nodesToCheckpoint == 0) job.checkpoint(double(index) / net.size());
        exposures.push_back(exposureOf(index, rows, body, rods, false));
    }
    // A piece that lies mostly over others is a garment, however loosely it hangs.
    std::vector<float> veiledExcess(net.size());  // by piece
    for (int index = 0; index < net.size(); ++index)
        veiledExcess[net.nodes[index].piece] +=
            net.nodes[index].area * (float(exposures[index].isVeiled) - veiledGarment);
    for (int index = 0; index < net.size(); ++index)
        if (exposures[index].isVeiled && veiledExcess[net.nodes[index].piece] > 0)
            exposures[index] = exposureOf(index, rows, body, rods, true);
    if (body.tiers.size() == 1) return exposures;
    for (int index = 0; index < net.size(); ++index)
        for (const Link& link : net.links[index])
            if (!exposures[index].isShaded && !exposures[link.to].isShaded)
                addRival(exposures[index], exposures[link.to].rod);
    return exposures;
}

Warmth warmthOf(const Node& node, const Exposure& exposure, const std::vector<Rod>& rods) {
    if (exposure.isShaded) return {exposure.warmth.from, 0};
    const QVector3D normal = unit(node.normal);
    Candidates near;
    for (int place = 0; place < exposure.rivalCount; ++place) {
        const int rod = exposure.rivals[place];
        const QVector3D away = node.point - rods[rod].nearest(node.point);
        near.offer({rod, remoteness(lengthOf(away) + nearestCounted, dot(away, normal),
                                    std::max(0.0F, dot(rods[rod].head - node.point, unit(rods[rod].span))),
                                    1 / rods[rod].girth)});
    }
    return warmthFrom(near, node.area, rods);
}

}  // namespace cw::weights
