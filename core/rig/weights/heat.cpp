#include "core/rig/weights/heat.h"

#include "core/rig/weights/influence.h"
#include "core/rig/weights/limbs.h"

#include <limits>
#include <map>

namespace cw::weights {
namespace {

constexpr float nearestCounted = 1e-4F;  // heat grows without bound at a rod
constexpr float leastFacing = 0.02F;     // so that a rod straight ahead is far off but not endlessly so
constexpr float shadedShare = 1e-4F;     // keeps a piece that sees no bone from making the system singular
constexpr float heatRate = 4;            // the higher, the narrower the blend at a joint
constexpr float tie = 0.001F;            // rods whose remoteness differs by less than this share are equally near
constexpr float secondBest = 2;          // a hidden rod gives way to one up to so many times as remote
constexpr float secondFirmness = 0.5F;
constexpr int mostLooks = 3;          // each is a ray, which is most of the cost
constexpr float foreignToll = 4;      // for a rod that lives in another piece
constexpr float wornFirmness = 0.1F;  // a garment goes with the body under it more than with the bones

/// How far a rod counts as being from a node. It counts as further as far as it lies in front of the surface, which
/// `outwards`, the part of the `distance` that runs along the normal, tells.
inline float remoteness(float distance, float outwards) {
    return distance * distance / std::max(leastFacing * distance, (distance + outwards) / 2);
}

/// From 0 at a hem to 1 at a skirt.
float drapeOf(const Rod& rod, QVector3D point) {
    return rod.isOfLimb() && rod.hang == 0 ? ramp(rod.girthsDown(point), hemLength, skirtLength) : 0;
}

/// A piece that has bones of its own, as a doll's trunk has, takes little from those of the next piece.
float tollOf(const Rod& rod, const Node& node) {
    if (rod.homes.empty() || rod.livesIn(node.piece)) return 1;
    return foreignToll + (1 - foreignToll) * drapeOf(rod, node.point);
}

/// Heat spreads further the thicker the flesh is, so that of the neck would reach the eyes and squash the face.
float firmnessOnSkull(const Rod& skull, QVector3D point) {
    constexpr float jaw = 0, cheek = 0.3F;  // girths beyond the joint
    constexpr float firmest = 16;
    return std::pow(firmest, ramp(dot(point - skull.head, unit(skull.span)) / skull.girth, jaw, cheek));
}

/// The rods' coordinates in rows, so that a node is measured against several at once.
class RodRows {
public:
    explicit RodRows(const std::vector<Rod>& rods)
        : m_blocks((rods.size() + width - 1) / width), m_all(m_blocks.size() * width), m_count(rods.size()) {
        for (size_t index = 0; index < m_all.size(); ++index) {
            const Rod& rod = rods[std::min(index, rods.size() - 1)];
            Block& block = m_blocks[index / width];
            for (int axis = 0; axis < 3; ++axis) {
                block.head[axis][index % width] = rod.head[axis];
                block.span[axis][index % width] = rod.span[axis];
            }
            block.inverse[index % width] = 1 / (dot(rod.span, rod.span) + nearestCounted * nearestCounted);
        }
    }

    /// For each rod. It lasts until the next call.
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
                along = (std::abs(along) - std::abs(along - 1) + 1) / 2;  // held to 0..1 without a branch
                x -= along * block.span[0][lane];
                y -= along * block.span[1][lane];
                z -= along * block.span[2][lane];
                each[lane] = remoteness(std::sqrt(x * x + y * y + z * z) + nearestCounted,
                                        x * normal.x() + y * normal.y() + z * normal.z());
            }
            std::ranges::copy(each, m_all.begin() + std::ptrdiff_t(index * width));
        }
        return {m_all.data(), m_count};
    }

private:
    static constexpr size_t width = 8;
    struct Block {
        std::array<std::array<float, width>, 3> head, span;
        std::array<float, width> inverse;
    };
    std::vector<Block> m_blocks;
    std::vector<float> m_all;
    size_t m_count;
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

/// A face that the line enters blocks it, unless the node is of a garment and the face of the body under it. One that
/// it leaves is the inner wall of a hollow shell, unless the rod is far off: then the node is a bare tip beside
/// other flesh.
Sight sightFrom(int index, const Rod& rod, const Pyramid& body, bool isWorn) {
    constexpr float start = 1e-3F;        // of the way, to be clear of the node's own faces
    constexpr float bareReach = 2.5F;     // girths
    constexpr float thickestWall = 0.6F;  // of the way
    const std::vector<Node>& nodes = body.coarsest().nodes;
    const Node& node = nodes[index];
    const QVector3D way = rod.nearest(node.point) - node.point;
    const bool isInwards = dot(way, node.normal) < 0;
    const bool isFar = lengthOf(way) > bareReach * rod.girth;
    const bool isCloth = isWorn || (rod.livesIn(node.piece) && drapeOf(rod, node.point) > 0);
    Sight sight;
    float nearest = 1;
    const auto meet = [&](const TriangleSpot& spot, bool enters) {
        const Triangle& face = body.proxy.faces[spot.triangle];
        if (std::ranges::count(face, std::uint32_t(index)) > 0) return 1 - start;
        const bool isOwn = nodes[face[0]].piece == node.piece;
        if (enters ? isOwn || !isInwards : isOwn && isFar && !isWorn) {
            sight = {false};
            return -1.0F;
        }
        sight.isVeiled |= enters;
        const bool isLayer = enters || (isOwn && spot.distance < thickestWall);
        if (isLayer && isInwards && spot.distance < nearest) {
            nearest = spot.distance;
            sight.covered = body.proxy.nodeAt(spot);
        }
        return 1 - start;
    };
    body.proxy.tree.cross(node.point + way * start, way, 1 - start, meet);
    return sight.isVeiled && !isCloth ? Sight{false, true} : sight;
}

void addRival(Exposure& exposure, int rod, float toll) {
    const auto end = exposure.rivals.begin() + exposure.rivalCount;
    if (exposure.rivalCount < Exposure::mostRivals &&
        std::ranges::find(exposure.rivals.begin(), end, rod, &Exposure::Rival::rod) == end)
        exposure.rivals[exposure.rivalCount++] = {rod, toll};
}

/// Works out how nodes stand to one set of rods. Each thread needs its own.
class Exposer {
public:
    Exposer(const Pyramid& body, const std::vector<Rod>& rods)
        : m_body(body), m_rods(rods), m_rows(rods), m_isHome(body.pieceCount) {
        for (int index = 0; index < int(rods.size()); ++index) {
            const Rod& rod = rods[index];
            for (const int piece : rod.homes) m_isHome[piece] = 1;
            if (rod.limb == index) m_limbStarts.push_back(index);
        }
    }

    /// With an `onlyLimb`, the other limbs give no heat.
    [[nodiscard]] Exposure exposureOf(int index, bool isWorn, int onlyLimb = -1) {
        const Node& node = m_body.coarsest().nodes[index];
        const Candidates near = nearestTo(node, onlyLimb);
        Exposure exposure{.isWorn = isWorn};
        Candidates seen;
        for (int place = 0; place < near.count; ++place) {
            const Candidate candidate = near.list[place];
            const Rod& rod = m_rods[candidate.rod];
            if (seen.count > 0) {
                const Candidate first = seen.list[0];
                const bool isTie = candidate.remoteness < first.remoteness * (1 + tie);
                if (rod.meets(m_rods[first.rod]) || (isTie && sightFrom(index, rod, m_body, isWorn).isClear))
                    seen.offer(candidate);
            } else if (place < mostLooks) {
                const Sight sight = sightFrom(index, rod, m_body, isWorn);
                if (place == 0) exposure.isVeiled = sight.isVeiled;
                if (sight.isClear) seen.offer(candidate);
                exposure.covered = sight.covered;
                exposure.firmness = place == 0 ? 1 : secondFirmness;
            }
        }
        exposure.isShaded = seen.count == 0;
        const Candidates& sources = exposure.isShaded ? near : seen;
        exposure.rod = sources.list[0].rod;
        exposure.distance = lengthOf(node.point - m_rods[exposure.rod].nearest(node.point)) + nearestCounted;
        if (exposure.isShaded)
            exposure.firmness = shadedShare;
        else if (isWorn && exposure.isVeiled)
            exposure.firmness = wornFirmness;
        else if (m_rods[exposure.rod].isSkull)
            exposure.firmness *= firmnessOnSkull(m_rods[exposure.rod], node.point);
        else if (!m_rods[exposure.rod].isOfLimb())
            exposure.firmness *= firmnessBesideLimbs(node, sources.list[0].remoteness);
        exposure.warmth = warmthFrom(sources, node.area * exposure.firmness, m_rods);
        for (const auto& [rod, remote] : std::span(seen.list).first(seen.count))
            if (remote <= seen.list[0].remoteness + 2 * std::sqrt(node.area))
                addRival(exposure, rod, m_isHome[node.piece] ? tollOf(m_rods[rod], node) : 1);
        return exposure;
    }

private:
    [[nodiscard]] Candidates nearestTo(const Node& node, int onlyLimb) {
        const std::span<float> all = m_rows.remotenessFrom(node);
        for (size_t rod = 0; rod < all.size() && onlyLimb >= 0; ++rod)
            if (m_rods[rod].isOfLimb() && m_rods[rod].limb != onlyLimb) all[rod] = std::numeric_limits<float>::max();
        const auto withTolls = [&](int rod) {
            return all[rod] * strayToll(m_rods[rod], node.point) *
                   (m_isHome[node.piece] ? tollOf(m_rods[rod], node) : 1);
        };
        // Tolls only add, so most rods are ruled out without them.
        const float bound = withTolls(int(std::ranges::min_element(all) - all.begin())) * secondBest;
        Candidates near;
        for (int rod = 0; rod < int(all.size()); ++rod)
            if (!(all[rod] > bound)) near.offer({rod, withTolls(rod)});
        while (near.list[near.count - 1].remoteness > near.list[0].remoteness * secondBest) --near.count;
        return near;
    }

    /// A thick trunk is far from its bones and so holds on weakly. Beside a limb it holds as firmly as the limb pulls.
    [[nodiscard]] float firmnessBesideLimbs(const Node& node, float remote) const {
        constexpr float mostRatio = 4;
        constexpr float reach = 2;  // a limb counts as so many times further off than it is
        float nearest = remote;
        for (const int rod : m_limbStarts)
            nearest = std::min(nearest, lengthOf(node.point - m_rods[rod].nearest(node.point)) * reach);
        const float ratio = remote / std::max(nearest, remote / mostRatio);
        return ratio * ratio;
    }

    const Pyramid& m_body;
    const std::vector<Rod>& m_rods;
    RodRows m_rows;
    std::vector<std::uint8_t> m_isHome;  ///< for each piece
    std::vector<int> m_limbStarts;
};

/// For each piece, the limb that it lies on, or -1 if it is shared or lies on the trunk.
std::vector<int> soleLimbsOf(const Pyramid& body, const std::vector<Exposure>& exposures,
                             const std::vector<Rod>& rods) {
    constexpr float soleShare = 0.7F;  // of its area; trousers give each leg half
    std::vector<int> limbs(body.pieceCount, -1);
    if (body.pieceCount < 2) return limbs;
    std::vector<float> areas(body.pieceCount);
    std::map<std::pair<int, int>, float> areasOn;  // by piece and limb
    for (size_t index = 0; index < exposures.size(); ++index) {
        const Node& node = body.coarsest().nodes[index];
        areas[node.piece] += node.area;
        areasOn[{node.piece, rods[exposures[index].rod].limb}] += node.area;
    }
    for (const auto& [key, area] : areasOn)
        if (area > soleShare * areas[key.first]) limbs[key.first] = key.second;
    return limbs;
}

/// The inner wall of a hollow shell faces its own bone, and would take the heat of one across the cavity instead. It
/// is bridged to the outer wall, and needs none.
void shadeLinings(std::vector<Exposure>& exposures, const Net& net, const std::vector<Rod>& rods) {
    constexpr float squarely = 0.5F;  // cosine: a node that faces away from its rod like this is no lining
    const auto shade = [&](int index) {
        Exposure& exposure = exposures[index];
        const Node& node = net.nodes[index];
        if (exposure.isShaded ||
            dot(unit(node.point - rods[exposure.rod].nearest(node.point)), unit(node.normal)) > squarely)
            return;
        exposure.isShaded = true;
        exposure.warmth.flow *= shadedShare;
    };
    for (int index = 0; index < net.size(); ++index) {
        const int covered = exposures[index].covered;
        if (covered < 0 || net.nodes[covered].piece != net.nodes[index].piece) continue;
        shade(covered);
        for (const Link& link : net.links[covered]) shade(link.to);
    }
}

}  // namespace

std::vector<Exposure> exposuresOf(const Pyramid& body, const std::vector<Rod>& rods, Crew& crew, const Job& job) {
    const Net& net = body.coarsest();
    std::vector<Exposure> exposures(net.size());
    const Exposer common(body, rods);
    const auto forNodes = [&](const Job& step, const auto& work) {
        crew.forRuns(net.size(), step, [&](int first, int end) {
            Exposer own = common;
            for (int index = first; index < end; ++index) work(index, own);
        });
    };
    forNodes(job.part(0, 0.8), [&](int index, Exposer& own) { exposures[index] = own.exposureOf(index, false); });

    // A piece that lies mostly over others is a garment, however loosely it hangs.
    constexpr float veiledGarment = 0.5F;  // of its area
    std::vector<float> excesses(body.pieceCount);
    for (int index = 0; index < net.size(); ++index)
        excesses[net.nodes[index].piece] += net.nodes[index].area * (float(exposures[index].isVeiled) - veiledGarment);
    if (std::ranges::max(excesses) > 0)
        forNodes(job.part(0.8, 1), [&](int index, Exposer& own) {
            if (excesses[net.nodes[index].piece] > 0) exposures[index] = own.exposureOf(index, true);
        });
    // The lining of a boot has its back to the other leg, and would go with it.
    const std::vector<int> limbs = soleLimbsOf(body, exposures, rods);
    Exposer exposer = common;
    for (int index = 0; index < net.size(); ++index) {
        const int own = limbs[net.nodes[index].piece], found = rods[exposures[index].rod].limb;
        if (own >= 0 && found >= 0 && found != own)
            exposures[index] = exposer.exposureOf(index, exposures[index].isWorn, own);
    }
    shadeLinings(exposures, net, rods);

    if (body.tiers.size() == 1) return exposures;
    for (int index = 0; index < net.size(); ++index)
        for (const Link& link : net.links[index])
            if (const Exposure& other = exposures[link.to]; !exposures[index].isShaded && !other.isShaded)
                addRival(exposures[index], other.rod, other.rivals[0].toll);
    return exposures;
}

Warmth warmthOf(const Node& node, const Exposure& exposure, const std::vector<Rod>& rods) {
    if (exposure.isShaded) return {exposure.warmth.from, 0};
    const QVector3D normal = unit(node.normal);
    Candidates near;
    for (int place = 0; place < exposure.rivalCount; ++place) {
        const auto [rod, toll] = exposure.rivals[place];
        const QVector3D away = node.point - rods[rod].nearest(node.point);
        near.offer({rod, toll * strayToll(rods[rod], node.point) *
                             remoteness(lengthOf(away) + nearestCounted, dot(away, normal))});
    }
    return warmthFrom(near, node.area * exposure.firmness, rods);
}

}  // namespace cw::weights
