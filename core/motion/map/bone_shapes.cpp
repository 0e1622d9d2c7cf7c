#include "core/motion/map/bone_shapes.h"

#include "core/motion/turns.h"

namespace cw::mocap {
namespace {

using BoneChain = std::vector<int>;

/// Two chains from one parent that may be each other's mirror image.
struct Twins {
    int parent = -1;
    std::array<BoneChain, 2> chains{};
    float worth = 0;
};

/// The joints of one limb, from the body outwards; the first and the last two may be -1.
struct Joints {
    int before = -1, upper = -1, lower = -1, end = -1, after = -1;
};

std::vector<Twins> twinsIn(const BoneTree& tree) {
    constexpr float leastLikeness = 0.7F;  // captured people and sculpted figures differ by a fifth from side to side
    constexpr size_t mostChildren = 32, mostKept = 32;
    std::vector<Twins> found;
    for (int parent = 0; parent < tree.size(); ++parent) {
        std::vector<BoneChain> chains;
        for (const int child : tree.childrenOf(parent))
            if (tree.reachOf(child) > 0 && chains.size() < mostChildren) chains.push_back(tree.longestChain(child));
        for (size_t one = 0; one < chains.size(); ++one)
            for (size_t other = 0; other < one; ++other) {
                const BoneChain &first = chains[one], &second = chains[other];
                const float reach = std::max(tree.reachOf(first[0]), tree.reachOf(second[0]));
                float misfit = std::abs(tree.reachOf(first[0]) - tree.reachOf(second[0]));
                for (size_t joint = 0; joint < std::min(first.size(), second.size()); ++joint)
                    misfit = std::max(
                        misfit, std::abs(tree.distance(parent, first[joint]) - tree.distance(parent, second[joint])));
                if (misfit < (1 - leastLikeness) * reach)
                    found.push_back({parent, {first, second}, reach - misfit / (1 - leastLikeness)});
            }
    }
    std::ranges::stable_sort(found, std::greater(), &Twins::worth);
    found.resize(std::min(found.size(), mostKept));
    return found;
}

QVector3D middleOf(const BoneTree& tree, const Twins& twins, bool atTips) {
    const auto end = [&](const BoneChain& chain) { return tree[atTips ? chain.back() : chain.front()].head; };
    return (end(twins.chains[0]) + end(twins.chains[1])) / 2;
}

bool areLegsAndArms(const BoneTree& tree, const Twins& legs, const Twins& arms) {
    constexpr float mostStoop = 55;  // degrees between the legs and the trunk; an animal's is near 90
    if (legs.parent == arms.parent || !tree.holds(legs.parent, arms.parent)) return false;
    if (tree.holds(legs.chains[0][0], arms.parent) || tree.holds(legs.chains[1][0], arms.parent)) return false;
    const QVector3D hips = middleOf(tree, legs, false);
    return angleBetween(middleOf(tree, arms, false) - hips, hips - middleOf(tree, legs, true)) < mostStoop;
}

/// The place in `chain`, from `first` to `last`, that lies nearest to `distance` from the bone `from`.
size_t nearestTo(const BoneTree& tree, const BoneChain& chain, size_t first, size_t last, int from, float distance) {
    const auto miss = [&](size_t place) { return std::abs(tree.distance(from, chain[place]) - distance); };
    size_t best = first;
    for (size_t place = first; place <= last; ++place)
        if (miss(place) < miss(best)) best = place;
    return best;
}

/// The first place in `chain` that is at least `offset` from its twin's, halved.
size_t firstApart(const BoneTree& tree, const BoneChain& chain, const BoneChain& twin, float offset) {
    size_t place = 0;
    while (place + 3 < std::min(chain.size(), twin.size()) && tree.distance(chain[place], twin[place]) < 2 * offset)
        ++place;
    return place;
}

Joints armIn(const BoneTree& tree, const BoneChain& chain, const BoneChain& twin) {
    // Shares of a whole arm, from the spine to the fingertips, in people and in most cartoons.
    constexpr float leastShoulder = 0.13F, usualWrist = 0.8F, usualElbow = 0.53F;
    if (chain.size() < 3) return {};
    const size_t shoulder = firstApart(tree, chain, twin, leastShoulder * tree.reachOf(chain[0]));
    const int upper = chain[shoulder];
    size_t wrist =
        nearestTo(tree, chain, shoulder + 2, chain.size() - 1, upper, usualWrist * tree.distance(upper, chain.back()));
    for (size_t place = wrist; place >= shoulder + 2; --place)
        if (tree.childrenOf(chain[place]).size() > 1) wrist = place;
    const size_t elbow =
        nearestTo(tree, chain, shoulder + 1, wrist - 1, upper, usualElbow * tree.distance(upper, chain[wrist]));
    return {shoulder > 0 ? chain[shoulder - 1] : -1, upper, chain[elbow], chain[wrist]};
}

/// A foot that hangs from the root: a bone of another branch that starts where the shin ends.
int looseFoot(const BoneTree& tree, int thigh, int shin, QVector3D ankle) {
    constexpr float mostGap = 0.3F;  // of the thigh
    int best = -1;
    float nearest = mostGap * tree.distance(thigh, shin);
    for (int bone = 0; bone < tree.size(); ++bone)
        if (const float gap = tree[bone].head.distanceToPoint(ankle);
            gap < nearest && tree[bone].deforms && !tree.holds(thigh, bone) && !tree.holds(bone, thigh)) {
            nearest = gap;
            best = bone;
        }
    return best;
}

Joints legIn(const BoneTree& tree, const BoneChain& chain, const BoneChain& twin) {
    constexpr float leastHip = 0.03F;   // of the leg, from the body's middle
    constexpr float leastAnkle = 0.7F;  // of the way from the hip to the tip
    constexpr float leastInstep = 25;   // degrees between the leg and the foot
    const size_t hip = firstApart(tree, chain, twin, leastHip * tree.reachOf(chain[0]));
    const int thigh = chain[hip];
    if (chain.size() < hip + 3) {
        const int shin = chain.back();
        const bool hasTail = tree[shin].tail != tree[shin].head;
        return {-1, thigh, shin,
                looseFoot(tree, thigh, shin, hasTail ? tree[shin].tail : 2 * tree[shin].head - tree[thigh].head)};
    }
    size_t ankle = hip + 2;
    for (; ankle + 1 < chain.size(); ++ankle) {
        const QVector3D at = tree[chain[ankle]].head, leg = at - tree[thigh].head;
        if (leg.length() > leastAnkle * tree.distance(thigh, chain.back()) &&
            angleBetween(leg, tree[chain[ankle + 1]].head - at) > leastInstep)
            break;
    }
    const int shin = chain[nearestTo(tree, chain, hip + 1, ankle - 1, thigh, tree.distance(thigh, chain[ankle]) / 2)];
    if (ankle + 1 < chain.size()) return {-1, thigh, shin, chain[ankle], chain[ankle + 1]};
    const int loose = tree[chain[ankle]].deforms ? -1 : looseFoot(tree, thigh, shin, tree[chain[ankle]].head);
    return {-1, thigh, shin, loose < 0 ? chain[ankle] : loose};
}

/// The way that the toes point, or failing those the knees, or failing those the usual way for this up axis.
QVector3D frontOf(const BoneTree& tree, const std::array<Joints, 2>& legs, QVector3D up, QVector3D sideways) {
    constexpr float leastLead = 0.02F;  // of the thigh
    const QVector3D axis = cross(sideways, up).normalized();
    float toes = 0, knees = 0;
    for (const Joints& leg : legs) {
        const Bone& foot = tree[leg.end];
        toes += dot((leg.after < 0 ? foot.tail : tree[leg.after].head) - foot.head, axis);
        knees += dot(tree[leg.lower].head - (tree[leg.upper].head + foot.head) / 2, axis);
    }
    for (const float lead : {toes, knees})
        if (std::abs(lead) > leastLead * tree.distance(legs[0].upper, legs[0].lower)) return axis * lead;
    return dot(axis, forward - upward) < 0 ? -axis : axis;
}

void fill(BoneMap& map, int side, const Joints& arm, const Joints& leg) {
    using enum BoneRole;
    const auto set = [&](BoneRole role, int bone) { map[onSide(role, side)] = bone; };
    if (map[onSide(LeftUpperArm, side)] < 0) {
        set(LeftCollar, arm.before);
        set(LeftUpperArm, arm.upper);
        set(LeftForearm, arm.lower);
        set(LeftHand, arm.end);
    }
    if (map[onSide(LeftFoot, side)] < 0) {
        set(LeftThigh, leg.upper);
        set(LeftShin, leg.lower);
        set(LeftFoot, leg.end);
        set(LeftToes, leg.after);
    }
}

}  // namespace

void findLimbsByShape(const BoneTree& tree, const std::vector<BoneName>& names, BoneMap& map) {
    const std::vector<Twins> twins = twinsIn(tree);
    std::array<Joints, 2> arms, legs;
    float best = 0;
    for (const Twins& lower : twins)
        for (const Twins& upper : twins) {
            if (lower.worth + upper.worth <= best || !areLegsAndArms(tree, lower, upper)) continue;
            const std::array someArms{armIn(tree, upper.chains[0], upper.chains[1]),
                                      armIn(tree, upper.chains[1], upper.chains[0])};
            const std::array someLegs{legIn(tree, lower.chains[0], lower.chains[1]),
                                      legIn(tree, lower.chains[1], lower.chains[0])};
            if (std::min({someArms[0].end, someArms[1].end, someLegs[0].end, someLegs[1].end}) < 0) continue;
            best = lower.worth + upper.worth;
            arms = someArms;
            legs = someLegs;
        }
    if (best == 0) return;
    const auto span = [&](int from, int to) { return tree[to].head - tree[from].head; };
    const QVector3D up = span(legs[0].end, arms[0].upper) + span(legs[1].end, arms[1].upper);
    const QVector3D sideways = span(legs[1].upper, legs[0].upper);
    const int namedSide = names[legs[0].upper].side;
    if (namedSide >= 0 ? namedSide == 1 : dot(cross(up, frontOf(tree, legs, up, sideways)), sideways) < 0)
        std::swap(legs[0], legs[1]);
    if (dot(span(arms[1].upper, arms[0].upper), span(legs[1].upper, legs[0].upper)) < 0) std::swap(arms[0], arms[1]);
    for (int side = 0; side < 2; ++side) fill(map, side, arms[side], legs[side]);
}

}  // namespace cw::mocap
