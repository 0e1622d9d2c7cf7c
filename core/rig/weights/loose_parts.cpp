#include "core/rig/weights/loose_parts.h"

#include "core/rig/weights/influence.h"

#include <map>
#include <numbers>

namespace cw::weights {
namespace {

constexpr float closeGap = 0.004F;                  // pieces this near are taken to be fixed to each other
constexpr float touchGap = 0.015F;                  // and this near, to lie on each other
constexpr float trinketSize = 0.12F;                // corner to corner: a buckle or a pouch, but not a belt
constexpr float garmentShare = 0.4F;                // of its area lies on the body; a sword or a hat has less
constexpr float mostFlow = 3;                       // one node right at a rod must not outweigh all the others
constexpr float ownersShare = 0.3F;                 // of a rod's heat
constexpr float halfRound = 0.8F, allRound = 0.5F;  // the length of the mean direction from a rod to a piece
constexpr float shieldSize = 3;                     // times the area of a tight sleeve
constexpr float shieldReach = 1.7F;                 // girths from the rod, on average; a thick, loose sleeve has less
constexpr float oneLimbsShare = 0.8F;               // of a shield's area; a gown is shared by two legs
constexpr float thinnestGap = 0.25F;                // of the distance to the rod
constexpr float rigidShare = 0.95F;                 // with so much of any piece, a bone gets it all
constexpr float helmetShare = 0.88F;                // the same for the skull; a head with its neck has less
constexpr float ampleShare = 0.7F;                  // with so much of a trinket, a bone gets it all

bool isSmall(const Bounds& bounds) {
    return lengthOf(bounds.size()) < trinketSize;
}

/// The proxy without the faces of one piece.
Proxy proxyWithout(int piece, const Pyramid& body) {
    Proxy rest{body.proxy.points};
    std::ranges::copy_if(body.proxy.faces, std::back_inserter(rest.faces),
                         [&](const Triangle& face) { return body.coarsest().nodes[face[0]].piece != piece; });
    rest.tree = TriangleTree(rest.points, rest.faces);
    return rest;
}

std::vector<LooseParts::Layout::Touch> touchesOf(const Pyramid& body, Crew& crew, const Job& job) {
    const Net& net = body.coarsest();
    // If most nodes are of one piece, they need not search through their own.
    std::vector<int> sizes(body.pieceCount);
    for (const Node& node : net.nodes) ++sizes[node.piece];
    const auto most = std::ranges::max_element(sizes);
    const int largest = 2 * *most > net.size() ? int(most - sizes.begin()) : -1;
    const Proxy rest = largest < 0 ? Proxy() : proxyWithout(largest, body);

    std::vector<LooseParts::Layout::Touch> touches(net.size());
    std::vector<QVector3D> places(net.size());  // where each touches
    crew.forRuns(net.size(), job, [&](int first, int end) {
        for (int index = first; index < end; ++index) {
            const Node& node = net.nodes[index];
            auto& touch = touches[index] = {index, -1, touchGap};
            const auto offer = [&](int to, QVector3D place) {
                if (lengthOf(place - node.point) > touch.gap) return;
                touch = {index, to, lengthOf(place - node.point)};
                places[index] = place;
            };
            // What a neighbour touches narrows the search, or spares it.
            for (const Link& link : net.links[index])
                if (link.to >= first && link.to < index && touches[link.to].to >= 0)
                    offer(touches[link.to].to, places[link.to]);
            const Proxy& around = node.piece == largest ? rest : body.proxy;
            const auto isOther = [&](int face) { return net.nodes[around.faces[face][0]].piece != node.piece; };
            if (touch.gap < closeGap) continue;
            const TriangleSpot spot = around.tree.nearest(node.point, touch.gap, isOther);
            if (spot.triangle >= 0) offer(around.nodeAt(spot), around.pointAt(spot));
        }
    });
    std::erase_if(touches, [](const auto& touch) { return touch.to < 0; });
    return touches;
}

/// For a bone that has weight.
const Rod& rodOf(int bone, const std::vector<Rod>& rods) {
    return *std::ranges::find(rods, bone, &Rod::bone);
}

/// The strongest bone, or its parent if a sibling holds on too: a cape that lies on both shoulders goes with the chest.
int bearerOf(const Influence& hold, const std::vector<Rod>& rods) {
    constexpr float siblingShare = 0.3F;  // of the strongest one's
    const int parent = rodOf(hold.bones[0], rods).parent;
    for (int place = 1; place < Influence::most && hold.shares[place] > siblingShare * hold.shares[0]; ++place)
        if (parent >= 0 && rodOf(hold.bones[place], rods).parent == parent) return parent;
    return hold.bones[0];
}

}  // namespace

LooseParts::Layout LooseParts::layoutOf(const Pyramid& body, Crew& crew, const Job& job) {
    Layout layout;
    if (body.pieceCount < 2) return layout;
    layout.bounds = pieceBoundsOf(body.tiers.front().net);
    layout.touches = touchesOf(body, crew, job);
    return layout;
}

LooseParts::LooseParts(const Pyramid& body, const Layout& layout, const std::vector<Exposure>& exposures,
                       const std::vector<Rod>& rods)
    : m_nodes(body.coarsest().nodes), m_layout(layout), m_exposures(exposures), m_rods(rods),
      m_propOf(std::max<size_t>(1, layout.bounds.size()), -1) {
    const int count = int(layout.bounds.size());
    if (count < 2) return;
    m_roles = findRoles();
    const auto isBoned = [&](int piece) { return m_roles[piece] != Role::Loose; };
    // A sword's blade, guard and grip are one prop.
    Unions props(count);
    for (const auto& [from, to, gap] : layout.touches)
        if (gap < closeGap && !isBoned(pieceOf(from)) && !isBoned(pieceOf(to))) props.join(pieceOf(from), pieceOf(to));

    std::vector<std::uint8_t> isLying(m_nodes.size());
    for (const auto& touch : layout.touches) isLying[touch.from] = isBoned(pieceOf(touch.to));
    std::vector<float> areas(count), lyingAreas(count);
    for (int node = 0; node < int(m_nodes.size()); ++node) {
        const int prop = props.find(pieceOf(node));
        areas[prop] += m_nodes[node].area;
        lyingAreas[prop] += isLying[node] ? m_nodes[node].area : 0;
    }
    for (int piece = 0; piece < count; ++piece) {
        const int prop = props.find(piece);
        if (isBoned(piece)) continue;
        if (lyingAreas[prop] < garmentShare * areas[prop])
            m_propOf[piece] = prop;
        else if (isSmall(layout.bounds[piece]))
            m_propOf[piece] = piece;
    }
}

/// A piece has a bone in it if it takes a good part of that bone's heat, from more than one side. It is a shield if an
/// arm that has flesh of its own runs through it, and it is far too large for a sleeve.
std::vector<LooseParts::Role> LooseParts::findRoles() const {
    struct Cover {
        float flow = 0, area = 0;
        float standOff = 0;  ///< area times distance
        QVector3D side;
    };
    std::map<std::pair<int, int>, Cover> covers;  // by piece and rod
    std::vector<float> flows(m_rods.size());
    for (size_t node = 0; node < m_nodes.size(); ++node) {
        const Exposure& exposure = m_exposures[node];
        const Node& own = m_nodes[node];
        Cover& cover = covers[{own.piece, exposure.rod}];
        const float flow = std::min(exposure.warmth.flow, mostFlow);
        cover.flow += flow;
        cover.area += own.area;
        cover.standOff += own.area * exposure.distance;
        cover.side += unit(own.point - m_rods[exposure.rod].nearest(own.point)) * own.area;
        flows[exposure.rod] += flow;
    }
    struct Piece {
        float area = 0, oneSided = 0;
        int owned = 0, filled = 0;  ///< rods of whose heat it takes a good part, and the most
        float mostCover = 0;
        int limb = -1;  ///< of the rod that covers most
        float areaOnLimb = 0, sleeveArea = 0;
        float girthsOff = 0;  ///< times the area
    };
    std::vector<Piece> pieces(m_layout.bounds.size());
    for (const auto& [key, cover] : covers) {
        Piece& piece = pieces[key.first];
        piece.area += cover.area;
        piece.oneSided += lengthOf(cover.side);
        piece.owned += cover.flow > ownersShare * flows[key.second];
        piece.filled += cover.flow > flows[key.second] / 2;
        if (cover.area > piece.mostCover) piece.limb = m_rods[key.second].limb;
        piece.mostCover = std::max(piece.mostCover, cover.area);
    }
    for (const auto& [key, cover] : covers) {
        Piece& piece = pieces[key.first];
        const Rod& rod = m_rods[key.second];
        if (!rod.isOfLimb() || rod.limb != piece.limb) continue;
        piece.areaOnLimb += cover.area;
        piece.girthsOff += cover.standOff / rod.limbGirth;
        piece.sleeveArea += 2 * std::numbers::pi_v<float> * rod.limbGirth * lengthOf(rod.span);
    }
    std::vector<Role> roles;
    for (const Piece& piece : pieces) {
        const bool isBoned = piece.owned > 1 || piece.oneSided < (piece.owned ? halfRound : allRound) * piece.area;
        const bool isShield = piece.filled <= 1 && piece.areaOnLimb > oneLimbsShare * piece.area &&
                              piece.areaOnLimb > shieldSize * piece.sleeveArea &&
                              piece.girthsOff > shieldReach * piece.areaOnLimb;
        roles.push_back(!isBoned ? Role::Loose : isShield ? Role::Shield : Role::Flesh);
    }
    if (std::ranges::count(roles, Role::Flesh) == 0)
        roles[std::ranges::max_element(pieces, {}, &Piece::area) - pieces.begin()] = Role::Flesh;
    return roles;
}

std::vector<Bridge> LooseParts::bridges() const {
    std::vector<Bridge> bridges;
    // Heat crosses a gap as it would through solid flesh, up to a bound that lets each side keep its own slope.
    const auto bridge = [&](int from, int to, float gap) {
        if (!bends(from) || !bends(to)) return;
        const float length = std::max(gap, m_exposures[from].distance * thinnestGap);
        bridges.push_back({from, to, m_nodes[from].area / (length * length)});
    };
    for (int node = 0; node < int(m_nodes.size()); ++node)
        if (const int covered = m_exposures[node].covered; covered >= 0)
            bridge(node, covered, lengthOf(m_nodes[node].point - m_nodes[covered].point));
    // Two pieces that each have their own bones are left to slide, or a doll's arm would drag its trunk.
    for (const auto& [from, to, gap] : m_layout.touches) {
        const Exposure &own = m_exposures[from], &other = m_exposures[to];
        const bool isAdrift = own.isShaded || (own.isWorn && own.covered < 0);
        if (isAdrift && m_rods[own.rod].meets(m_rods[other.rod])) bridge(from, to, gap);
    }
    return bridges;
}

/// The mounts of the pieces that have a bone in them but are better not bent, such as a helmet or a shield.
std::vector<Influence> LooseParts::stiffened(const std::vector<Influence>& solved) const {
    std::vector<Influence> mounts(m_propOf.size());
    std::vector<Blend> means(mounts.size());
    for (size_t node = 0; node < m_nodes.size(); ++node)
        means[pieceOf(int(node))].add(solved[node], m_nodes[node].area);
    for (size_t piece = 0; piece < mounts.size(); ++piece) {
        if (m_propOf[piece] >= 0 || means[piece].isEmpty()) continue;
        const Influence mean = means[piece].influence();
        if (m_roles[piece] == Role::Shield ||
            mean.shares[0] > (rodOf(mean.bones[0], m_rods).isSkull ? helmetShare : rigidShare))
            mounts[piece] = wholly(mean.bones[0]);
    }
    return mounts;
}

std::vector<Influence> LooseParts::mounts(const std::vector<Glow>& glows) const {
    if (m_propOf.size() < 2) return {Influence()};
    std::vector<Influence> solved(m_nodes.size());
    for (int bone = 0; bone < int(glows.size()); ++bone)
        for (const auto& [node, share] : glows[bone]) insert(solved[node], bone, share);
    std::vector<Influence> mounts = stiffened(solved);
    for (int node = 0; node < int(m_nodes.size()); ++node)
        if (const Influence& mount = mounts[pieceOf(node)]; mount.shares[0] > 0) solved[node] = mount;

    // Where a prop is held: by what it touches, the closer the more, or else by the bone that comes nearest.
    struct Hold {
        int prop, node;
        float grip;
    };
    std::vector<Hold> holds;
    for (auto [from, to, gap] : m_layout.touches) {
        if (bends(from)) std::swap(from, to);
        if (bends(from) || !bends(to)) continue;
        const float looseness = (gap + closeGap) * m_exposures[to].distance;
        holds.push_back({m_propOf[pieceOf(from)], to, 1 / (looseness * looseness)});
    }
    const Rows<int> holdsOf =
        grouped(int(mounts.size()), int(holds.size()), [&](int hold) { return holds[hold].prop; });
    std::vector<int> nearestOf(mounts.size(), -1);
    for (int node = 0; node < int(m_nodes.size()); ++node) {
        if (bends(node)) continue;
        int& nearest = nearestOf[m_propOf[pieceOf(node)]];
        if (nearest < 0 || m_exposures[node].distance < m_exposures[nearest].distance) nearest = node;
    }

    for (size_t piece = 0; piece < mounts.size(); ++piece) {
        const int prop = m_propOf[piece];
        if (prop < 0) continue;
        if (prop != int(piece)) {
            mounts[piece] = mounts[prop];
            continue;
        }
        Blend all, held;
        for (const int hold : holdsOf[prop]) all.add(solved[holds[hold].node], holds[hold].grip);
        if (all.isEmpty()) {
            mounts[piece] = wholly(m_rods[m_exposures[nearestOf[prop]].rod].bone);
            continue;
        }
        // A sword in the hand that grazes the thigh takes nothing from the thigh.
        const int bone = all.influence().bones[0];
        for (const int hold : holdsOf[prop])
            if (const Influence& there = solved[holds[hold].node]; there.shareOf(bone) > 0)
                held.add(there, holds[hold].grip);
        // A button over a joint would slide on the cloth if it went with one bone.
        const Influence blend = held.influence();
        mounts[piece] = blend.shares[0] < ampleShare && isSmall(m_layout.bounds[piece])
                            ? blend
                            : wholly(bearerOf(all.influence(), m_rods));
    }
    return mounts;
}

}  // namespace cw::weights
