#include "core/motion/map/bone_map.h"

#include "core/base/error.h"
#include "core/motion/map/bone_shapes.h"
#include "core/motion/turns.h"

namespace cw {
namespace {

using namespace mocap;
using enum BoneRole;

constexpr std::array neededLimbs{LeftUpperArm, LeftForearm, LeftThigh, LeftShin, LeftFoot};

QStringList roleWords() {
    QStringList words{"hips", "spine", "chest", "neck", "head"};
    for (const QString side : {"left-", "right-"})
        for (const char* part : {"collar", "upper-arm", "forearm", "hand", "thigh", "shin", "foot", "toes"})
            words.append(side + part);
    return words;
}

void correct(BoneMap& map, const Skeleton& skeleton, const QString& corrections) {
    for (const QString& entry : corrections.split(',', Qt::SkipEmptyParts)) {
        const qsizetype role = roleWords().indexOf(entry.section('=', 0, 0).trimmed().toLower());
        if (role < 0 || !entry.contains('='))
            throw UsageError(entry, QObject::tr("It is not ROLE=BONE."),
                             QObject::tr("The roles are %1.").arg(roleWords().join(", ")));
        const QString name = entry.section('=', 1).trimmed();
        map[role] = name.isEmpty() ? -1 : skeleton.find(name);
        if (map[role] < 0 && !name.isEmpty())
            throw UsageError(entry, QObject::tr("The skeleton has no bone of that name."),
                             QObject::tr("Spell it as the file does, with its prefix and capitals."));
    }
}

bool hasLimbs(const BoneMap& map) {
    return std::ranges::all_of(neededLimbs, [&](BoneRole role) { return map[role] >= 0 && map[onSide(role, 1)] >= 0; });
}

/// Finds hips, spine, chest, neck and head from the limbs.
class TrunkFinder {
public:
    TrunkFinder(const BoneTree& tree, const std::vector<BoneName>& names, const BoneMap& map)
        : m_tree(tree), m_names(names), m_map(map), m_seat(middleOf(LeftThigh)), m_shoulders(middleOf(LeftUpperArm)) {}

    [[nodiscard]] int hips() const {
        constexpr float mostGap = 0.6F;  // of the leg; a root on the ground is a whole leg away
        const int fork = m_tree.commonAncestor(forkOf(LeftThigh), forkOf(LeftUpperArm));
        const float reach = mostGap * m_tree.distance(m_map[LeftThigh], m_map[LeftFoot]);
        const auto isNear = [&](int bone) { return bone >= 0 && m_tree[bone].head.distanceToPoint(m_seat) < reach; };
        const int named = boneCalled(m_tree, m_names, -1, "hips pelvis hip spine");
        if (isNear(named) && (!isNear(fork) || m_tree.holds(named, fork))) return named;
        return fork;
    }

    /// The bones up the middle from `hips`, with it. Where the arms do not hang from them, names lead the way.
    [[nodiscard]] std::vector<int> column(int hips) const {
        const int fork = forkOf(LeftUpperArm);
        int top = boneCalled(m_tree, m_names, -1, "head", hips);
        if (top < 0) {
            for (top = m_tree.holds(hips, fork) ? fork : hips; nextUp(top) >= 0;) top = nextUp(top);
        }
        return m_tree.path(hips, top);
    }

    void fill(BoneMap& map) const {
        constexpr float highestChest = 0.92F, usualWaist = 0.3F;  // of the way from the seat to the shoulders
        const std::vector<int> bones = column(map[Hips]);
        const auto called = [&](const char* part) {
            return std::ranges::find_if(bones, [&](int bone) { return m_names[bone].part == part; });
        };
        auto chest = std::ranges::find(bones, forkOf(LeftUpperArm));
        if (chest == bones.end())
            for (chest = bones.begin(); chest + 1 != bones.end() && heightOf(chest[1]) < highestChest;) ++chest;
        if (chest != bones.begin() && chest == called("neck")) --chest;
        if (chest != bones.begin()) {
            map[Chest] = *chest;
            const auto waist = std::ranges::min_element(
                bones.begin() + 1, chest, {}, [&](int bone) { return std::abs(heightOf(bone) - usualWaist); });
            if (waist != chest) map[Spine] = *waist;
        }
        auto head = bones.end() - 1;
        if (head != called("head")) {
            constexpr int mostNeckBones = 2;
            while (head > chest + 1 && (head > chest + 1 + mostNeckBones || !m_tree[*head].deforms)) --head;
        }
        if (head > chest) map[Head] = *head;
        if (head > chest + 1) map[Neck] = chest[1];
    }

private:
    [[nodiscard]] QVector3D middleOf(BoneRole left) const {
        return (m_tree[m_map[left]].head + m_tree[m_map[onSide(left, 1)]].head) / 2;
    }
    [[nodiscard]] int forkOf(BoneRole left) const { return m_tree.commonAncestor(m_map[left], m_map[onSide(left, 1)]); }
    [[nodiscard]] float heightOf(int bone) const {
        const QVector3D trunk = m_shoulders - m_seat;
        return dot(m_tree[bone].head - m_seat, trunk) / trunk.lengthSquared();
    }

    /// The child that is no limb, lies in the middle and leads highest; -1 if there is none.
    [[nodiscard]] int nextUp(int bone) const {
        constexpr float mostOffset = 0.15F;  // of the width of the shoulders
        const QVector3D width = m_tree[m_map[LeftUpperArm]].head - m_tree[m_map[RightUpperArm]].head;
        int best = -1;
        float highest = heightOf(bone);
        for (const int child : m_tree.childrenOf(bone)) {
            const auto holds = [&](BoneRole role) { return m_tree.holds(child, m_map[role]); };
            const float offset = std::abs(dot(m_tree[child].head - m_tree[bone].head, width));
            const float height = heightOf(m_tree.longestChain(child).back());
            if (height > highest && offset < mostOffset * width.lengthSquared() && m_names[child].side < 0 &&
                std::ranges::none_of(std::array{LeftUpperArm, RightUpperArm, LeftThigh, RightThigh}, holds)) {
                highest = height;
                best = child;
            }
        }
        return best;
    }

    const BoneTree& m_tree;
    const std::vector<BoneName>& m_names;
    const BoneMap m_map;
    QVector3D m_seat, m_shoulders;
};

}  // namespace

QString wordFor(BoneRole role) {
    return roleWords().at(int(role));
}

BoneMap mapBones(const Skeleton& skeleton, const QString& corrections) {
    const BoneTree tree(skeleton);
    const std::vector<BoneName> names = namesOf(tree);
    BoneMap map;
    findLimbsByName(tree, names, map);
    if (!hasLimbs(map)) findLimbsByShape(tree, names, map);
    correct(map, skeleton, corrections);
    if (!hasLimbs(map)) {
        if (map[Hips] < 0) map[Hips] = boneCalled(tree, names, -1, "hips pelvis hip");
        return map;
    }
    const TrunkFinder trunk(tree, names, map);
    if (map[Hips] < 0) map[Hips] = trunk.hips();
    if (map[Hips] >= 0) trunk.fill(map);
    correct(map, skeleton, corrections);
    return map;
}

QStringList missingRoles(const Skeleton& skeleton, const BoneMap& map) {
    constexpr float leastLength = 1e-4F;  // in the file's unit; Qt takes a shorter vector for none
    QStringList missing;
    if (map[Hips] < 0) missing.append(wordFor(Hips));
    for (int side = 0; side < 2; ++side)
        for (const BoneRole left : neededLimbs) {
            const BoneRole role = onSide(left, side);
            const int bone = map[role], before = map[size_t(role) - 1];
            const bool startsLimb = left == LeftUpperArm || left == LeftThigh;
            if (bone < 0 || std::ranges::count(map, bone) > 1 ||
                (!startsLimb && before >= 0 &&
                 !(skeleton.bones[bone].head.distanceToPoint(skeleton.bones[before].head) > leastLength)))
                missing.append(wordFor(role));
        }
    return missing;
}

}  // namespace cw
