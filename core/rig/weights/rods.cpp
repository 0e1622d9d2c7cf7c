#include "core/rig/weights/rods.h"

#include <algorithm>
#include <limits>
#include <numbers>
#include <optional>

namespace cw::weights {
namespace {

constexpr float huge = std::numeric_limits<float>::max();
constexpr float samePlace = 2e-3F;    // joints nearer than this give no direction
constexpr float inLine = 0.95F;       // cosine: within 18 degrees
constexpr float deadInLine = 0.995F;  // cosine: within 6 degrees
constexpr float farFlesh = 0.2F;      // beyond this it is another limb's
constexpr float ahead = 0.7F;         // cosine: within 45 degrees
constexpr float shortLeaf = 0.02F;    // for a bone that points at no surface
constexpr float shortOfSkin = 0.9F;   // of the way to the surface, since heat grows without bound at a rod

/// A skeleton in unit space, read from parents to children.
class Joints {
public:
    Joints(const Skeleton& skeleton, const UnitSpace& space, const Pyramid& body)
        : m_bones(skeleton.bones), m_body(body), m_children(m_bones.size()), m_offspring(m_bones.size()) {
        for (Bone& bone : m_bones) {
            bone.head = space(bone.head);
            bone.tail = space(bone.tail);
        }
        for (int bone = count() - 1; bone >= 0; --bone) {
            m_offspring[bone] += at(bone).deforms;
            const int parent = at(bone).parent;
            if (parent < 0) continue;
            m_offspring[parent] += m_offspring[bone];
            std::vector<int>& siblings = m_children[parent];
            if (lengthOf(stepTo(parent, bone)) > samePlace)
                siblings.push_back(bone);
            else if (!at(bone).deforms || m_children[bone].size() == 1)
                siblings.insert(siblings.end(), m_children[bone].begin(), m_children[bone].end());
        }
        m_axis = commonAxis();
    }

    [[nodiscard]] int count() const { return int(m_bones.size()); }
    [[nodiscard]] const Bone& at(int bone) const { return m_bones[bone]; }
    /// How many bones deform among this one and all below it.
    [[nodiscard]] int offspring(int bone) const { return m_offspring[bone]; }

    [[nodiscard]] int deformingAncestor(int bone) const {
        do bone = at(bone).parent;
        while (bone >= 0 && !at(bone).deforms);
        return bone;
    }

    /// A bone that carries others from outside the body, as a root on the floor does, has no flesh of its own.
    [[nodiscard]] bool isBareRoot(int bone) const {
        constexpr int fewestCarried = 3;
        if (at(bone).tail != at(bone).head || offspring(bone) <= fewestCarried || deformingAncestor(bone) >= 0)
            return false;
        float angle = 0;  // that the surface fills as seen from behind: all round, inside even a hollow body
        for (const Node& node : m_body.coarsest().nodes) {
            const QVector3D away = node.point - at(bone).head;
            angle += std::max(0.0F, dot(unit(away), node.normal)) * node.area / (dot(away, away) + node.area / 4);
        }
        return angle < 2 * std::numbers::pi_v<float>;
    }

    /// "Head", "mixamorig:Head" or "Bip01 Head", but not "Forehead". One with bones for the jaw or the nose is meant to
    /// bend.
    [[nodiscard]] bool isSkull(int bone) const {
        constexpr QStringView word = u"head";
        const auto isOfFace = [&](int child) {
            return offspring(child) == 1 && !at(child).name.contains(u"ear", Qt::CaseInsensitive);
        };
        const QString& name = at(bone).name;
        return name.endsWith(word, Qt::CaseInsensitive) && !(' ' + name).chopped(word.size()).back().isLetter() &&
               std::ranges::none_of(m_children[bone], isOfFace);
    }

    /// Empty if only the flesh can tell.
    [[nodiscard]] std::vector<QVector3D> spansOf(int bone) const {
        std::vector<QVector3D> spans;
        if (at(bone).tail != at(bone).head) {
            spans.push_back(at(bone).tail - at(bone).head);
        } else if (m_axis) {
            const QVector3D axis = axisOf(bone);
            const int child = childAlong(bone, axis);
            spans.push_back(child >= 0 ? stepTo(bone, child) : axis * roomAlong(bone, axis));
        }
        if (!spans.empty()) return spans;
        for (const int child : m_children[bone])
            if (offspring(child) > 0) spans.push_back(stepTo(bone, child));
        if (spans.empty() && m_children[bone].size() == 1) spans.push_back(stepTo(bone, m_children[bone].front()));
        return spans;
    }

    /// How far a bone can run in `direction` before it leaves the flesh or meets the next joint.
    [[nodiscard]] float roomAlong(int bone, QVector3D direction) const {
        std::vector<std::pair<float, bool>> crossings;
        m_body.proxy.tree.cross(at(bone).head, direction, huge, [&](const TriangleSpot& spot, bool enters) {
            crossings.emplace_back(spot.distance, enters);
            return huge;
        });
        std::ranges::sort(crossings);
        // Where shells overlap it leaves several in a row. From outside, it must not reach for another limb.
        float room = 0;
        for (const auto& [distance, enters] : crossings) {
            if (enters && (room > 0 || distance > farFlesh)) break;
            if (!enters) room = distance * shortOfSkin;
        }
        if (room == 0) room = shortLeaf;
        for (int other = 0; other < count(); ++other) {
            const QVector3D step = stepTo(bone, other);
            const float along = dot(step, direction);
            if (at(other).deforms && along > samePlace && along > ahead * lengthOf(step)) room = std::min(room, along);
        }
        return room;
    }

private:
    [[nodiscard]] QVector3D stepTo(int from, int to) const { return at(to).head - at(from).head; }

    [[nodiscard]] QVector3D ownStepTo(int from, int to) const {
        return at(from).axes.conjugated().rotatedVector(unit(stepTo(from, to)));
    }

    /// Most tools run every bone along one of its own axes: Y in Blender, X in 3ds Max and Maya.
    [[nodiscard]] std::optional<int> commonAxis() const {
        constexpr float most = 0.8F;  // a rig whose axes are all the world's gets about half
        std::array<int, 3> votes{};
        int voters = 0;
        bool isAnyTurned = false;
        for (int bone = 0; bone < count(); ++bone) {
            if (!at(bone).deforms || m_children[bone].size() != 1) continue;
            ++voters;
            isAnyTurned |= std::abs(at(bone).axes.scalar()) < inLine;
            const QVector3D step = ownStepTo(bone, m_children[bone].front());
            for (int axis = 0; axis < 3; ++axis) votes[axis] += std::abs(step[axis]) > inLine;
        }
        const auto best = std::ranges::max_element(votes);
        if (!isAnyTurned || float(*best) <= most * float(voters)) return {};
        return int(best - votes.begin());
    }

    /// A mirrored limb may run against the axis, so the sign comes from the nearest bone that shows it.
    [[nodiscard]] QVector3D axisOf(int bone) const {
        QVector3D axis;
        axis[*m_axis] = 1;
        for (int shown = bone; shown >= 0; shown = at(shown).parent) {
            bool isAlong = false, isAgainst = false;
            for (const int child : m_children[shown]) {
                const float cosine = ownStepTo(shown, child)[*m_axis];
                isAlong |= cosine > inLine;
                isAgainst |= cosine < -deadInLine;
            }
            if (isAgainst && !isAlong) axis = -axis;
            if (isAlong || isAgainst) break;
        }
        return at(bone).axes.rotatedVector(axis);
    }

    /// The child in line with `axis` that carries the most bones, which passes over twist bones and controls.
    [[nodiscard]] int childAlong(int bone, QVector3D axis) const {
        int best = -1;
        std::pair bestRank(0, 0.0F);
        for (const int child : m_children[bone]) {
            const std::pair rank(offspring(child), dot(unit(stepTo(bone, child)), axis));
            if (rank.second < inLine || rank < bestRank) continue;
            best = child;
            bestRank = rank;
        }
        return best;
    }

    QList<Bone> m_bones;
    const Pyramid& m_body;
    std::vector<std::vector<int>> m_children;  ///< those at another place
    std::vector<int> m_offspring;
    std::optional<int> m_axis;
};

/// Points each of the `leaves`, which have no length yet, at the middle of the flesh that is nearest to it.
void aimAtFlesh(std::vector<Rod>& rods, const std::vector<int>& leaves, const Joints& joints, const Net& net) {
    constexpr float asNear = 1.001F;  // the parent ends at the same place
    std::vector<QVector3D> pulls(leaves.size());
    for (const Node& node : net.nodes) {
        float least = huge;
        for (const Rod& rod : rods) {
            const QVector3D away = node.point - rod.nearest(node.point);
            least = std::min(least, dot(away, away));
        }
        for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
            const QVector3D away = node.point - rods[leaves[leaf]].head;
            if (dot(away, away) <= least * asNear) pulls[leaf] += away * node.area;
        }
    }
    for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
        Rod& rod = rods[leaves[leaf]];
        const QVector3D direction = unit(pulls[leaf]);
        if (!direction.isNull()) rod.span = direction * joints.roomAlong(rod.bone, direction);
    }
}

/// Grows a tree from the bone that carries most, always by the shortest gap. The hierarchy's own parent is favoured,
/// but a foot that hangs from the root for IK still joins its shin.
std::vector<Rod> joinedUp(std::vector<Rod> rods, const Joints& joints) {
    constexpr float ownParentGap = 0.25F, strangerToll = 0.03F;
    std::vector<float> costs(rods.size(), huge);
    std::vector<int> waiting(rods.size()), ancestors;
    std::iota(waiting.begin(), waiting.end(), 0);
    for (const Rod& rod : rods) ancestors.push_back(joints.deformingAncestor(rod.bone));
    costs[*std::ranges::max_element(waiting, {}, [&](int rod) { return joints.offspring(rods[rod].bone); })] = 0;
    std::vector<Rod> tree;
    while (!waiting.empty()) {
        const auto next = std::ranges::min_element(waiting, {}, [&](int rod) { return costs[rod]; });
        const Rod& joined = tree.emplace_back(rods[*next]);
        waiting.erase(next);
        for (const int index : waiting) {
            Rod& rod = rods[index];
            const QVector3D nearest = joined.nearest(rod.head);
            const float gap = lengthOf(rod.head - nearest);
            const bool isTwin = rod.bone == joined.bone;
            const float cost = isTwin ? -1 : ancestors[index] == joined.bone ? gap * ownParentGap : gap + strangerToll;
            if (cost >= costs[index]) continue;
            costs[index] = cost;
            rod.parent = isTwin ? joined.parent : joined.bone;
            rod.above = int(tree.size()) - 1;
            rod.joinedAt = joined.fromRoot + lengthOf(nearest - joined.head);
            rod.fromRoot = rod.joinedAt + gap;
        }
    }
    return tree;
}

}  // namespace

std::vector<Rod> rodsOf(const Skeleton& skeleton, const UnitSpace& space, const Pyramid& body) {
    const Joints joints(skeleton, space, body);
    std::vector<Rod> rods;
    std::vector<int> leaves;
    for (int bone = 0; bone < joints.count(); ++bone) {
        if (!joints.at(bone).deforms || joints.isBareRoot(bone)) continue;
        const std::vector<QVector3D> spans = joints.spansOf(bone);
        for (const QVector3D& span : spans) rods.push_back({bone, joints.at(bone).head, span});
        if (!spans.empty()) continue;
        leaves.push_back(int(rods.size()));
        rods.push_back({bone, joints.at(bone).head});
    }
    if (!leaves.empty()) aimAtFlesh(rods, leaves, joints, body.coarsest());
    for (Rod& rod : rods) rod.isSkull = joints.isSkull(rod.bone);
    return joinedUp(std::move(rods), joints);
}

}  // namespace cw::weights
