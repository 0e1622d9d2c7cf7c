#include "core/rig/weights/limbs.h"

#include <bitset>
#include <map>
#include <numbers>

namespace cw::weights {
namespace {

constexpr int spokes = 6;
constexpr float clearOfTrunk = 0.6F;  // of the way along a limb's first rod

/// Looks all round from the place `along` the rod, and calls `visit(spoke, spot)` where a line leaves the flesh.
template <class Visit> void lookRound(const Rod& rod, float along, float reach, const Proxy& proxy, Visit visit) {
    const QVector3D axis = rod.span.isNull() ? QVector3D(0, 1, 0) : unit(rod.span);
    // The mirror image of a rod gets the mirror image of its spokes.
    const QVector3D aside =
        unit(QVector3D::crossProduct(axis, std::abs(axis.z()) < 0.9F ? QVector3D(0, 0, 1) : QVector3D(0, 1, 0)));
    const QVector3D across = QVector3D::crossProduct(axis, aside);
    for (int spoke = 0; spoke < spokes; ++spoke) {
        const float angle = 2 * std::numbers::pi_v<float> * float(spoke) / spokes;
        proxy.tree.cross(rod.head + rod.span * along, aside * std::cos(angle) + across * std::sin(angle), reach,
                         [&](const TriangleSpot& spot, bool enters) {
                             if (!enters) visit(spoke, spot);
                             return reach;
                         });
    }
}

float girthOf(const Rod& rod, const Proxy& proxy) {
    constexpr float thinnest = 2e-3F, thickest = 0.2F;
    std::array<float, spokes> depths;
    depths.fill(thickest);
    lookRound(rod, clearOfTrunk, thickest, proxy,
              [&](int spoke, const TriangleSpot& spot) { depths[spoke] = std::min(depths[spoke], spot.distance); });
    std::ranges::sort(depths);
    return std::max((depths[(spokes - 1) / 2] + depths[spokes / 2]) / 2, thinnest);
}

/// A sleeve over the arm counts, but the trunk that the arm starts in does not, since it lies much further off than the
/// arm's own skin.
std::vector<int> homesOf(const Rod& rod, const Pyramid& body) {
    constexpr float snug = 1.8F;   // girths
    constexpr int snugSpokes = 2;  // fewer may have found a neighbour
    constexpr float buried = 2;    // girths: so much of a limb may lie in the trunk
    const float firstLook =
        std::clamp(buried * rod.girth / std::max(lengthOf(rod.span), rod.girth), 0.3F, clearOfTrunk);
    std::vector<int> homes;
    const auto look = [&](float along, float reach, int fewestSpokes) {
        std::map<int, std::bitset<spokes>> met;  // by piece
        lookRound(rod, along, reach * rod.girth, body.proxy, [&](int spoke, const TriangleSpot& spot) {
            const int piece = body.coarsest().nodes[body.proxy.nodeAt(spot)].piece;
            if (int(met[piece].set(spoke).count()) == fewestSpokes && std::ranges::count(homes, piece) == 0)
                homes.push_back(piece);
        });
    };
    for (const float along : {firstLook, clearOfTrunk, 0.9F}) look(along, snug, snugSpokes);
    // A skirt stands further off, but goes right round.
    constexpr float loose = 4;  // girths
    constexpr int looseSpokes = 3;
    if (const float along = (skirtLength * rod.limbGirth - rod.downLimb) / lengthOf(rod.span);
        rod.isOfLimb() && rod.hang == 0 && along < 1)
        look(std::max(along, firstLook), loose, looseSpokes);
    return homes;
}

/// How far a rod runs back along the `trunk` rod that carries it, if there is any trunk for it to run beside.
float hangOf(const Rod& rod, const Rod& trunk, const Rod& root) {
    constexpr float leastHang = 0.35F, fullHang = 0.7F;  // sines of an arm's drop: 20 and 45 degrees
    const QVector3D up = unit(trunk.head + trunk.span - root.head);
    if (dot(rod.head - root.head, up) < lengthOf(rod.span) / 2) return 0;
    return ramp(-dot(unit(rod.span), up), leastHang, fullHang);
}

/// A limb starts at a slender rod that carries a small part of the skeleton, and is not a mere collar bone.
void findLimbs(std::vector<Rod>& rods) {
    constexpr float slender = 1;         // girths
    constexpr float mostCarried = 0.3F;  // of the length of all rods
    constexpr float collar = 0.7F;       // of the next rod's length
    std::vector<float> carried(rods.size()), longestNext(rods.size());
    for (int index = int(rods.size()) - 1; index >= 0; --index) {
        const float length = lengthOf(rods[index].span);
        carried[index] += length;
        if (const int above = rods[index].above; above >= 0) {
            carried[above] += carried[index];
            longestNext[above] = std::max(longestNext[above], length);
        }
    }
    const auto isTrunk = [&](int index) { return index == 0 || carried[index] > mostCarried * carried[0]; };
    for (int index = 1; index < int(rods.size()); ++index) {
        if (isTrunk(index)) continue;
        Rod& rod = rods[index];
        const Rod& above = rods[rod.above];
        const float length = lengthOf(rod.span);
        if (rod.isSkull) continue;
        constexpr float earGirth = 0.5F;  // of the skull's, at most
        if (above.isSkull && rod.girth < earGirth * above.girth) {
            rod.limb = index;
            rod.isEar = true;
            rod.hang = 1;
            rod.limbGirth = rod.girth;
            continue;
        }
        const bool mayStart =
            length > slender * rod.girth && longestNext[index] > 0 && length > collar * longestNext[index];
        int trunk = rod.above;
        while (!isTrunk(trunk)) trunk = rods[trunk].above;
        // A long collar bone passes for a limb's start, but the limb starts anew where it begins to hang.
        const float hang = mayStart && above.downLimb == 0 ? hangOf(rod, rods[trunk], rods.front()) : 0;
        if (mayStart && (!above.isOfLimb() || (above.hang == 0 && hang > 0.5F))) {
            rod.limb = index;
            rod.hang = hang;
            rod.limbGirth = rod.girth;
        } else if (above.isOfLimb()) {
            rod.limb = above.limb;
            rod.hang = above.hang;
            // A hand's rod may pass between the fingers, where it finds no girth.
            rod.limbGirth = std::clamp(rod.girth, above.limbGirth, 2 * above.limbGirth);
            rod.downLimb = above.downLimb + rod.fromRoot - above.fromRoot;
        }
    }
}

/// Specks beside a body of one piece do not count.
bool hasParts(const Pyramid& body) {
    constexpr float specks = 0.002F;  // of the area
    std::vector<float> areas(body.pieceCount);
    for (const Node& node : body.coarsest().nodes) areas[node.piece] += node.area;
    return std::ranges::max(areas) < (1 - specks) * std::reduce(areas.begin(), areas.end());
}

/// A place on the skeleton.
struct Seat {
    int rod;
    float fromRoot;
};

/// How far apart two places are along the skeleton. Fingers are meant to touch, so the way round a fork within one limb
/// does not count.
float wayBetween(Seat a, Seat b, const std::vector<Rod>& rods) {
    const float direct = std::abs(a.fromRoot - b.fromRoot), both = a.fromRoot + b.fromRoot;
    while (a.rod != b.rod) {
        Seat& lower = a.rod > b.rod ? a : b;
        lower = {rods[lower.rod].above, rods[lower.rod].joinedAt};
    }
    return rods[a.rod].isOfLimb() ? direct : both - 2 * std::min(a.fromRoot, b.fromRoot);
}

}  // namespace

void gaugeLimbs(std::vector<Rod>& rods, const Pyramid& body, Crew& crew, const Job& job) {
    const int count = int(rods.size());
    crew.run(count, job.part(0, 0.3), [&](int rod, int) { rods[rod].girth = girthOf(rods[rod], body.proxy); });
    findLimbs(rods);
    if (hasParts(body))
        crew.run(count, job.part(0.3, 1), [&](int rod, int) { rods[rod].homes = homesOf(rods[rod], body); });
}

Rows<Link> partedAtWebs(const Net& net, const std::vector<Exposure>& exposures, const std::vector<Rod>& rods) {
    // The way along the skeleton over the way through the flesh: up to the first it is a joint, from the second a web.
    constexpr float jointDetour = 2.5F, webDetour = 4;
    constexpr float tight = 1.1F, loose = 1.3F;  // girths: a skirt stands off the legs that it spans, and must stretch
    constexpr float leastKept = 0.01F;           // of a link's conductance
    const auto seatOf = [&](int node) {
        const Rod& rod = rods[exposures[node].rod];
        return Seat{exposures[node].rod, rod.fromRoot + rod.shareNearest(net.nodes[node].point) * lengthOf(rod.span)};
    };
    Rows<Link> links = net.links;
    for (int node = 0; node < net.size(); ++node)
        for (int at = links.starts[node]; at < links.starts[node + 1]; ++at) {
            Link& link = links.items[at];
            const Exposure &own = exposures[node], &other = exposures[link.to];
            const Rod &rod = rods[own.rod], &otherRod = rods[other.rod];
            // The rod of a shaded node is a guess, and it has nothing but its links to take heat from.
            if (rod.meets(otherRod) || own.isShaded || other.isShaded) continue;
            const float depths = own.distance + other.distance;
            const float direct = depths + lengthOf(net.nodes[node].point - net.nodes[link.to].point);
            float web = ramp(wayBetween(seatOf(node), seatOf(link.to), rods) / direct, jointDetour, webDetour);
            if (rod.hang == 0 && otherRod.hang == 0) web *= ramp(depths / (rod.girth + otherRod.girth), loose, tight);
            link.conductance *= std::pow(leastKept, web);
        }
    return links;
}

void confine(Glow& glow, const Rod& rod, const Net& net) {
    constexpr float fullReach = 1.3F;  // girths
    constexpr float fall = 8;          // a girth further out, a ninth is left
    constexpr float leastFade = 0.02F;
    for (auto& [node, share] : glow) {
        const QVector3D point = net.nodes[node].point;
        const float stray = lengthOf(point - rod.nearest(point)) / rod.limbGirth - fullReach;
        if (stray <= 0) continue;
        // It scales the odds, so what is wholly the limb's stays so, however far it juts out.
        const float fade = std::max(leastFade, 1 / (1 + fall * rod.hang * stray * stray)), own = std::min(share, 1.0F);
        share = own * fade / (1 - own * (1 - fade));
    }
}

}  // namespace cw::weights
