#include "core/motion/map/bone_names.h"

#include <QRegularExpression>

#include <algorithm>

namespace cw::mocap {
namespace {

// In order of preference. "Shoulder" is the collar in some rigs and the upper arm in others, "leg" the thigh or the
// shin, and "foot" the foot or the toes: the tree decides.
constexpr auto collars = "collar clavicle collarbone shoulder";
constexpr auto upperArms = "upperarm uparm armupper shldr humerus arm shoulder";
constexpr auto forearms = "forearm lowerarm lowarm armlower elbow";
constexpr auto hands = "hand wrist palm fist";
constexpr auto thighs = "upleg upperleg legupper thigh femur leg hip";
constexpr auto shins = "lowerleg lowleg leglower calf shin knee tibia";
constexpr auto feet = "ankle foot";
constexpr auto toes = "toebase toes toe ball foot";
constexpr auto trunk = "hips pelvis spine neck head";

BoneName nameFrom(const QString& text) {
    static const QStringList known =
        QStringList{collars, upperArms, forearms, hands, thighs, shins, feet, toes, trunk}.join(' ').split(' ');
    static const QStringList controls{"ik",   "fk",    "mch",   "org",    "ctrl", "control",
                                      "pole", "twist", "tweak", "target", "roll", "vis"};
    static const QStringList fillers{"jnt", "bone", "def", "bind", "bend", "skin"};
    BoneName name;
    QStringList words;
    for (const QString& word : wordsOf(text.section(':', -1).section('|', -1))) {
        if (controls.contains(word)) return {};
        if (word == "l" || word == "left")
            name.side = 0;
        else if (word == "r" || word == "right")
            name.side = 1;
        else if (!fillers.contains(word))
            words.append(word);
    }
    // Whatever comes before the longest known ending is a prefix.
    for (; !words.isEmpty(); words.removeFirst()) {
        const QString ending = words.join(QString());
        if (known.contains(ending)) return {name.side, ending};
        for (const QString lead : {"left", "right", "l", "r"})
            if (name.side < 0 && ending.startsWith(lead) && known.contains(ending.mid(lead.size())))
                return {lead.front() == 'l' ? 0 : 1, ending.mid(lead.size())};
    }
    return name;
}

class SideFinder {
public:
    SideFinder(const BoneTree& tree, const std::vector<BoneName>& names, int side)
        : m_tree(tree), m_names(names), m_side(side) {}

    [[nodiscard]] int any(const char* parts, int top = -1) const {
        return boneCalled(m_tree, m_names, m_side, parts, top);
    }

    /// The highest of the ancestors of `bone` that has the best of the names.
    [[nodiscard]] int above(const char* parts, int bone) const {
        if (bone < 0) return -1;
        for (const QString& part : QString(parts).split(' ')) {
            int found = -1;
            for (int each = m_tree[bone].parent; each >= 0; each = m_tree[each].parent)
                if (m_names[each].side == m_side && m_names[each].part == part) found = each;
            if (found >= 0) return found;
        }
        return -1;
    }

    /// A hand or a foot, which rigs made for inverse kinematics hang from the root.
    [[nodiscard]] int endOf(const char* parts, int bone) const {
        const int below = any(parts, bone);
        return below >= 0 ? below : any(parts);
    }

private:
    const BoneTree& m_tree;
    const std::vector<BoneName>& m_names;
    int m_side;
};

}  // namespace

QStringList wordsOf(const QString& name) {
    static const QRegularExpression breaks(R"(\P{L}+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}))");
    return name.split(breaks, Qt::SkipEmptyParts).join(' ').toLower().split(' ', Qt::SkipEmptyParts);
}

std::vector<BoneName> namesOf(const BoneTree& tree) {
    constexpr int longestName = 200;  // letters; the rest of a longer one is prefix
    std::vector<BoneName> names;
    for (int bone = 0; bone < tree.size(); ++bone) names.push_back(nameFrom(tree[bone].name.right(longestName)));
    return names;
}

int boneCalled(const BoneTree& tree, const std::vector<BoneName>& names, int side, const QString& parts, int top) {
    for (const bool mustDeform : {true, false})
        for (const QString& part : parts.split(' '))
            for (int bone = top + 1; bone < tree.size(); ++bone)
                if (names[bone].side == side && names[bone].part == part && (tree[bone].deforms || !mustDeform) &&
                    (top < 0 || tree.holds(top, bone)))
                    return bone;
    return -1;
}

void findLimbsByName(const BoneTree& tree, const std::vector<BoneName>& names, BoneMap& map) {
    using enum BoneRole;
    for (int side = 0; side < 2; ++side) {
        const SideFinder find(tree, names, side);
        const int forearm = find.any(forearms), upperArm = find.above(upperArms, forearm);
        if (upperArm >= 0) {
            const int hand = find.endOf(hands, forearm), wrist = find.above("wrist", hand);
            map[onSide(LeftCollar, side)] = find.above(collars, upperArm);
            map[onSide(LeftUpperArm, side)] = upperArm;
            map[onSide(LeftForearm, side)] = forearm;
            map[onSide(LeftHand, side)] = tree.holds(forearm, wrist) ? wrist : hand;
        }
        const int shin = find.any(shins) >= 0 ? find.any(shins) : find.any("leg"), thigh = find.above(thighs, shin);
        if (thigh >= 0) {
            const int foot = find.endOf(feet, shin);
            map[onSide(LeftThigh, side)] = thigh;
            map[onSide(LeftShin, side)] = shin;
            map[onSide(LeftFoot, side)] = foot;
            map[onSide(LeftToes, side)] = foot < 0 ? -1 : find.any(toes, foot);
        }
    }
}

}  // namespace cw::mocap
