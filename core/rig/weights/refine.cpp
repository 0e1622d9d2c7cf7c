#include "core/rig/weights/refine.h"

#include "core/base/parallel.h"
#include "core/rig/weights/influence.h"
#include "core/rig/weights/limbs.h"

namespace cw::weights {
namespace {

constexpr int sweeps = 4;  // a patch is about two nodes across

/// What one tier's nodes take from the bones.
struct Warming {
    std::vector<Warmth> warmths;
    std::vector<float> resistances;  ///< one over all of a node's conductances
};

Warming warmingOf(const Net& net, const std::vector<int>& patchOf, const std::vector<Exposure>& exposures,
                  const std::vector<Rod>& rods, const Job& job) {
    Warming warming{std::vector<Warmth>(net.size()), std::vector<float>(net.size())};
    forRuns(net.size(), job, [&](int first, int end) {
        for (int node = first; node < end; ++node) {
            warming.warmths[node] = warmthOf(net.nodes[node], exposures[patchOf[node]], rods);
            float conductance = warming.warmths[node].flow;
            for (const Link& link : net.links[node]) conductance += link.conductance;
            warming.resistances[node] = conductance > 0 ? 1 / conductance : 0;
        }
    });
    return warming;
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
        float heat = each.share;
        for (const Link& link : net.links[each.node]) heat += link.conductance * shares[link.to];
        shares[each.node] = heat * warming.resistances[each.node];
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
                                   const std::vector<Exposure>& exposures) {
    std::vector<Influence> influences(patchOf.size());
    std::vector<float> fifths(patchOf.size());
    for (int bone = 0; bone < int(glows.size()); ++bone)
        for (const auto& [node, share] : glows[bone])
            fifths[node] = std::max(fifths[node], insert(influences[node], bone, share));
    for (size_t node = 0; node < influences.size(); ++node) {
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
    return influences;
}

}  // namespace

std::vector<Influence> refined(std::vector<Glow> glows, const Pyramid& body, const std::vector<Exposure>& exposures,
                               const std::vector<Rod>& rods, const Job& job) {
    const int boneCount = int(glows.size());
    const double sites = body.tiers.front().net.size();
    std::vector<int> patchOf(exposures.size());  // each node's in the coarsest net
    std::iota(patchOf.begin(), patchOf.end(), 0);
    for (size_t tier = body.tiers.size() - 1; tier > 0; --tier) {
        const Rows<int>& members = body.tiers[tier].members;
        const Net& net = body.tiers[tier - 1].net;
        const Job step = job.part(members.count() / sites, net.size() / sites);
        std::vector<int> finePatchOf(net.size());
        for (int group = 0; group < members.count(); ++group)
            for (const int node : members[group]) finePatchOf[node] = patchOf[group];
        patchOf = std::move(finePatchOf);

        const Warming warming = warmingOf(net, patchOf, exposures, rods, step.part(0, 0.3));
        const Rows<int> warmed =
            grouped(boneCount, net.size(), [&](int node) { return warming.warmths[node].from.bones[0]; });
        const int threads = threadsFor(net.size());
        parallelFor(threads, step.part(0.3, 1), [&](int thread) {
            std::vector<float> shares(net.size());
            for (int bone = thread; bone < boneCount; bone += threads)
                glows[bone] = relaxed(glows[bone], bone, warmed[bone], members, net, warming, shares);
        });
    }
    for (const Rod& rod : rods)
        if (rod.hang > 0) confine(glows[rod.bone], rod, body.tiers.front().net);
    return strongestOf(glows, patchOf, exposures);
}

}  // namespace cw::weights
