#include "core/rig/weights/refine.h"

#include "core/rig/weights/influence.h"
#include "core/rig/weights/limbs.h"

namespace cw::weights {
namespace {

constexpr int sweeps = 3;  // a patch is about two nodes across

void warm(Warming& warming, int node, const Net& net, const std::vector<Exposure>& exposures,
          const std::vector<Rod>& rods) {
    warming.warmths[node] = warmthOf(net.nodes[node], exposures[warming.patchOf[node]], rods);
    float conductance = warming.warmths[node].flow;
    for (const Link& link : net.links[node]) conductance += link.conductance;
    warming.resistances[node] = conductance > 0 ? 1 / conductance : 0;
}

/// What flows in along a node's links. A loop of as many steps as it has links would end at a wrong guess half of the
/// time, so it takes a fixed count, and masks those that belong to the next node.
inline float heatAround(int node, const Rows<Link>& links, const std::vector<float>& shares) {
    constexpr int usual = 8;
    static constexpr std::array<float, 2 * size_t(usual)> masks{1, 1, 1, 1, 1, 1, 1, 1};
    const int first = links.starts[node], count = links.starts[node + 1] - first;
    const Link* own = links.items.data() + first;
    if (count > usual || size_t(first) + usual > links.items.size()) {
        float heat = 0;
        for (int at = 0; at < count; ++at) heat += own[at].conductance * shares[own[at].to];
        return heat;
    }
    const auto flow = [&](int at) { return masks[usual - count + at] * own[at].conductance * shares[own[at].to]; };
    return ((flow(0) + flow(1)) + (flow(2) + flow(3))) + ((flow(4) + flow(5)) + (flow(6) + flow(7)));
}

/// Gauss-Seidel sweeps of one bone's glow over the nodes that it reaches. `shares` is all zeros before and after.
Glow relaxed(const Glow& coarse, int bone, std::span<const int> warmed, const Rows<int>& members, const Net& net,
             const Warming& warming, std::vector<float>& shares) {
    constexpr float settled = 1 - faintestShare;
    size_t most = warmed.size();
    for (const NodeShare& group : coarse) most += members[group.node].size();
    Glow open, done;  // in `open` a share is first the heat that the node takes from this bone
    open.reserve(most);
    const auto start = [&](int node, float share) {
        const Warmth& warmth = warming.warmths[node];
        const float own = warmth.from.shareOf(bone);
        shares[node] = share;
        if (warming.resistances[node] == 0 || (share > settled && own == 1))
            done.push_back({node, share});
        else
            open.push_back({node, warmth.flow * own});
    };
    for (const NodeShare& group : coarse)
        for (const int node : members[group.node]) start(node, group.share);
    // A bone that was too short to show on the coarser net starts here.
    for (const int node : warmed)
        if (shares[node] == 0) start(node, faintestShare);

    const auto relax = [&](const NodeShare& each) {
        shares[each.node] = (each.share + heatAround(each.node, net.links, shares)) * warming.resistances[each.node];
    };
    for (int sweep = 0; sweep < sweeps; ++sweep)
        if (sweep % 2 == 0)
            std::for_each(open.begin(), open.end(), relax);
        else
            std::for_each(open.rbegin(), open.rend(), relax);

    for (NodeShare& each : open) each.share = std::exchange(shares[each.node], 0.0F);
    for (const NodeShare& each : done) shares[each.node] = 0;
    std::erase_if(open, [](const NodeShare& each) { return each.share <= faintestShare; });
    open.insert(open.end(), done.begin(), done.end());
    return open;
}

/// The strongest four at each node. One fades out as it nears the fifth, so no weight jumps where they change places.
std::vector<Influence> strongestOf(const std::vector<Glow>& glows, const std::vector<int>& patchOf,
                                   const std::vector<Exposure>& exposures, Crew& crew, const Job& job) {
    std::vector<Influence> influences(patchOf.size());
    std::vector<float> fifths(patchOf.size());
    crew.run(crew.size(), job, [&](int part, int) {
        const size_t first = patchOf.size() * part / crew.size(), end = patchOf.size() * (part + 1) / crew.size();
        for (int bone = 0; bone < int(glows.size()); ++bone)
            for (const auto& [node, share] : glows[bone])
                if (node - first < end - first)
                    fifths[node] = std::max(fifths[node], insert(influences[node], bone, share));
        for (size_t node = first; node < end; ++node) {
            Influence& influence = influences[node];
            if (influence.shares[0] == 0) influence = exposures[patchOf[node]].warmth.from;
            constexpr float faint = 0.025F;               // a far bone's trace only makes the skin swim
            constexpr float fading = 2, fifthFading = 4;  // slopes at which a share comes back to its full value
            const float strongest = influence.shares[0];
            const float least = std::min(faint, strongest / 2), fifth = std::min(fifths[node], strongest / 2);
            for (float& share : influence.shares)
                share = std::min({share, (share - least) * fading, (share - fifth) * fifthFading});
            influence = normalised(influence);
        }
    });
    return influences;
}

}  // namespace

Refiner::Refiner(const Pyramid& body, const std::vector<Exposure>& exposures, const std::vector<Rod>& rods, Crew& crew,
                 const Job& job, const std::function<void()>& beside)
    : m_body(body), m_exposures(exposures), m_rods(rods), m_crew(crew), m_warmings(body.tiers.size()) {
    m_warmings.back().patchOf.resize(exposures.size());
    std::iota(m_warmings.back().patchOf.begin(), m_warmings.back().patchOf.end(), 0);
    for (size_t tier = body.tiers.size() - 1; tier > 0; --tier) {
        const Rows<int>& members = body.tiers[tier].members;
        const size_t count = members.items.size();
        Warming& fine = m_warmings[tier - 1];
        fine.patchOf.resize(count);
        fine.warmths.resize(count);
        fine.resistances.resize(count);
        for (int group = 0; group < members.count(); ++group)
            for (const int node : members[group]) fine.patchOf[node] = m_warmings[tier].patchOf[group];
    }
    const auto warmRun = [&](int first, int end) {
        for (size_t tier = 0; tier + 1 < body.tiers.size(); ++tier) {
            const Net& net = body.tiers[tier].net;
            for (int node = first; node < std::min(end, net.size()); ++node)
                warm(m_warmings[tier], node, net, exposures, rods);
        }
    };
    crew.forRuns(body.tiers.front().net.size(), job, warmRun, beside);
}

std::vector<Influence> Refiner::refined(const std::vector<Glow>& coarsest, const Job& job,
                                        const std::function<void()>& beside) const {
    const int boneCount = int(coarsest.size());
    const Net& sites = m_body.tiers.front().net;
    std::vector<Rows<int>> warmed;  // for each tier, by bone
    for (const Warming& warming : m_warmings)
        warmed.push_back(grouped(boneCount, int(warming.warmths.size()),
                                 [&](int node) { return warming.warmths[node].from.bones[0]; }));
    std::vector<Glow> glows(boneCount);
    std::vector<std::vector<float>> shares(m_crew.size());
    m_crew.run(1 + boneCount, job.part(0, 0.8), [&](int task, int hand) {
        if (task == 0) return beside();
        const int bone = task - 1;
        shares[hand].resize(sites.size());
        Glow glow = coarsest[bone];
        for (size_t tier = m_body.tiers.size() - 1; tier > 0; --tier)
            glow = relaxed(glow, bone, warmed[tier - 1][bone], m_body.tiers[tier].members, m_body.tiers[tier - 1].net,
                           m_warmings[tier - 1], shares[hand]);
        for (const Rod& rod : m_rods)
            if (rod.bone == bone && rod.hang > 0) confine(glow, rod, sites);
        glows[bone] = std::move(glow);
    });
    return strongestOf(glows, m_warmings.front().patchOf, m_exposures, m_crew, job.part(0.8, 1));
}

}  // namespace cw::weights
