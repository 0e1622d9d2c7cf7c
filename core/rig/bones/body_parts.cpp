#include "core/rig/bones/body_parts.h"

#include "core/rig/bones/bone_runs.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace cw::armature {
namespace {

using Run = QList<int>;

bool isNamed(const Bone& bone, const QRegularExpression& pattern) {
    return bone.name.contains(pattern);
}

/// Names are only a hint: they settle what the shape cannot, such as a wing from an arm.
bool isNamedTrimming(const Bone& bone) {
    static const QRegularExpression pattern("(^|[^a-zA-Z])(tail|wing|ear)|Tail|Wing|Ear");
    return isNamed(bone, pattern);
}

bool isLegChain(const Bone& bone) {
    static const QRegularExpression pattern("^(Left|Right)?((Front|Hind)Leg|Leg[A-Z]+)1$");
    return isNamed(bone, pattern);
}

/// Such a bone spreads a twist along a limb, and is no joint.
bool isInBetween(const Bone& bone) {
    static const QRegularExpression pattern(R"([tT]wist|Roll$|^DEF-.*\.?00\d$)");
    return isNamed(bone, pattern);
}

float offsetOf(const BoneRuns& tree, const Run& run) {
    return tree.offsetOf(pointAlong(tree.pathOf(run), 0.5F));
}

/// How unlike a left and a right limb two siblings are, as a share of their length.
float misfitOf(const BoneRuns& tree, int first, int second) {
    constexpr float offMiddle = 0.01F;  // of the size
    const Path a = tree.pathOf(tree.runFrom(first)), b = tree.pathOf(tree.runFrom(second));
    const QVector3D middleA = pointAlong(a, 0.5F), middleB = pointAlong(b, 0.5F);
    const float offsetA = tree.offsetOf(middleA), offsetB = tree.offsetOf(middleB);
    if (offsetA * offsetB >= 0 || std::min(std::abs(offsetA), std::abs(offsetB)) < offMiddle * tree.size()) return 1;
    const auto miss = [&](QVector3D from, QVector3D to) {
        return to.distanceToPoint(from - tree.across() * (2 * tree.offsetOf(from)));
    };
    const float lengthA = tree.reachOf(first), lengthB = tree.reachOf(second);
    return (miss(a.first(), b.first()) / 2 + miss(middleA, middleB) / 3 + std::abs(lengthA - lengthB)) /
           std::max({lengthA, lengthB, offMiddle * tree.size()});
}

/// Those of a bone's children that come in pairs.
QList<int> pairedAmong(const BoneRuns& tree, const QList<int>& children) {
    constexpr float mostMisfit = 0.6F;
    constexpr qsizetype mostCompared = 64;  // the work is its square
    QList<std::tuple<float, int, int>> pairs;
    for (qsizetype second = 0; second < std::min(children.size(), mostCompared); ++second)
        for (qsizetype first = 0; first < second; ++first)
            if (const float misfit = misfitOf(tree, children[first], children[second]); misfit < mostMisfit)
                pairs.append({misfit, children[first], children[second]});
    std::ranges::sort(pairs);
    QList<int> paired;
    for (const auto& [misfit, first, second] : std::as_const(pairs))
        if (!paired.contains(first) && !paired.contains(second)) paired << first << second;
    return paired;
}

struct Sorting {
    QList<Run> limbs, trimmings;
    QList<int> middle;  ///< parents before children
};

/// Legs may share their first bones, as a spider's do. Fingers are too short to count.
void addLimbs(const BoneRuns& tree, int root, Sorting& sorting) {
    for (QList<int> roots{root}; !roots.isEmpty();) {
        Run run = tree.runFrom(roots.takeFirst());
        const float length = tree.reachOf(run.first());
        qsizetype shared = 0;
        for (qsizetype place = 0; place + 1 < run.size(); ++place)
            for (const int child : tree.childrenOf(run[place]))
                if (child != run[place + 1] && tree.reachOf(child) > 0.6F * length) {
                    roots.append(child);
                    shared = place + 1;
                }
        sorting.limbs.append(run.sliced(shared));
    }
}

Sorting sorted(const BoneRuns& tree) {
    static const QRegularExpression ourLimb("^(Left|Right)(Shoulder|UpLeg)$");
    Sorting sorting;
    for (QList<int> forks{-1}; !forks.isEmpty();) {
        QList<int> others;
        for (const int child : tree.childrenOf(forks.takeFirst())) {
            if (isNamedTrimming(tree[child]) && tree[child].parent >= 0)
                sorting.trimmings.append(tree.runFrom(child));
            else if (isLegChain(tree[child]) || isNamed(tree[child], ourLimb))
                sorting.limbs.append(tree.runFrom(child));
            else
                others.append(child);
        }
        const QList<int> paired = pairedAmong(tree, others);
        for (const int child : std::as_const(others)) {
            if (paired.contains(child)) {
                addLimbs(tree, child, sorting);
            } else {
                sorting.middle.append(child);
                forks.append(child);
            }
        }
    }
    return sorting;
}

Run jointsOf(const BoneRuns& tree, Run run) {
    const int first = run.first();
    run.removeIf([&](int bone) { return bone != first && isInBetween(tree[bone]); });
    return run;
}

/// Bones `first` up to `last` fold.
Extremity extremityOf(const BoneRuns& tree, const Run& run, qsizetype first, qsizetype last) {
    const Path path = tree.pathOf(run);
    return {offsetOf(tree, run) < 0 ? -1 : 1,     run.value(first - 1, -1),
            run.sliced(first, last - first),      run.value(last, -1),
            path.sliced(first, last - first + 1), path.last()};
}

/// An upper and a lower bone are the two long ones in a row.
Extremity twoBoned(const BoneRuns& tree, const Run& run, bool isLeg) {
    const Path path = tree.pathOf(run);
    const auto span = [&](qsizetype bone) {
        return isLeg ? path[bone].y() - path[bone + 1].y() : path[bone].distanceToPoint(path[bone + 1]);
    };
    // A first bone that starts near the spine is likely a collar, however long.
    const bool hasCollar = !isLeg && std::abs(tree.offsetOf(path[0])) < 0.55F * std::abs(tree.offsetOf(path[1]));
    qsizetype upper = 0;
    float best = 0;
    for (qsizetype bone = 0; bone + 1 < run.size() && bone < 3; ++bone) {
        if (isNamedUpper(tree[run[bone]])) return extremityOf(tree, run, bone, bone + 2);
        constexpr float plainlyLonger = 1.3F;
        const float shorter = std::min(span(bone), span(bone + 1)) * (hasCollar && bone == 0 ? 0.4F : 1);
        if (shorter > plainlyLonger * best) {
            best = shorter;
            upper = bone;
        }
    }
    return extremityOf(tree, run, upper, std::min(upper + 2, run.size()));
}

/// Bones that lead from the spine out to the leg stay still.
Extremity creatureLeg(const BoneRuns& tree, const Run& run) {
    constexpr float footHeight = 0.17F;   // of the leg's
    constexpr float longestLead = 0.35F;  // of the rest of the leg; an insect's level thigh is longer
    const Path path = tree.pathOf(run);
    const float length = lengthOf(path), height = boundsOf(path).high.y() - path.last().y();
    qsizetype last = run.size();
    while (last > 1 && path[last].distanceToPoint(path[last - 1]) < 0.01F * length) --last;
    while (last > 2 && path[last - 1].y() - path.last().y() < footHeight * height) --last;
    if (isLegChain(tree[run.first()])) return extremityOf(tree, run, 0, last);

    float lead = 0;
    for (qsizetype first = 0; last - first >= 2; ++first) {
        const Extremity leg = extremityOf(tree, run, first, last);
        const QVector3D step = path[first + 1] - path[first];
        const bool startsInSpine = std::abs(tree.offsetOf(path[first])) < 0.01F * length;
        const bool descends = (-step.y() >= 0.5F * step.length() && !startsInSpine) || last - first == 2;
        if (descends && standsUpright(leg) && lead < longestLead * lengthOf(path.sliced(first))) return leg;
        if (!startsInSpine) lead += step.length();
    }
    qsizetype first = 0;
    while (last - first > 2 && path[first].distanceToPoint(path[first + 1]) < 0.12F * length) ++first;
    return extremityOf(tree, run, first, last);
}

bool reachesGround(const BoneRuns& tree, const Run& run) {
    constexpr float nearGround = 0.2F;  // of the height
    const Path path = tree.pathOf(run);
    const Bounds span = boundsOf(path);
    const float height = tree.bounds().size().y();
    return run.size() > 1 && path.last().y() < tree.bounds().low.y() + nearGround * height &&
           span.high.y() - path.last().y() > nearGround * height / 4 && lengthOf(path) > 0.04F * tree.size();
}

/// From the root to `bone`.
Run lineOf(const BoneRuns& tree, int bone) {
    Run line;
    for (; bone >= 0; bone = tree.carriers()[bone]) line.prepend(bone);
    return line;
}

/// Takes the legs out of `limbs`. Long arms may reach the ground too, but start far above the legs.
QList<Run> takeLegs(const BoneRuns& tree, QList<Run>& limbs) {
    static const QRegularExpression ourLeg("^(Left|Right)UpLeg$"), ourArm("^(Left|Right)Shoulder$");
    const auto top = [&](const Run& run) { return tree[run.first()].head; };
    QList<Run> low;
    for (const Run& run : std::as_const(limbs))
        if (reachesGround(tree, run)) low.append(run);
    // What dangles near the ground is much shorter than the legs.
    float longest = 0;
    for (const Run& run : std::as_const(low)) longest = std::max(longest, tree.reachOf(run.first()));
    low.removeIf([&](const Run& run) { return tree.reachOf(run.first()) < 0.3F * longest; });
    const auto isLeg = [&](const Run& run) {
        if (isLegChain(tree[run.first()]) || isNamed(tree[run.first()], ourLeg)) return true;
        return low.contains(run) && !isNamed(tree[run.first()], ourArm) &&
               std::ranges::none_of(low, [&](const Run& other) {
                   const QVector3D step = top(run) - top(other);
                   return step.y() > 0.15F * tree.bounds().size().y() &&
                          step.y() > 1.5F * std::abs(dot(step, cross(tree.across(), upward)));
               });
    };
    QList<Run> legs;
    for (const Run& run : std::as_const(limbs))
        if (isLeg(run)) legs.append(run);
    limbs.removeIf([&](const Run& run) { return legs.contains(run); });
    return legs;
}

/// Takes from `limbs` the longest on each side that starts well above the legs and below the head.
QList<Run> takeArms(const BoneRuns& tree, QList<Run>& limbs, float hipHeight) {
    QList<Run> arms;
    const float trunk = tree.bounds().high.y() - hipHeight;
    for (const float side : {1.0F, -1.0F}) {
        qsizetype best = -1;
        float bestScore = 0;
        for (qsizetype limb = 0; limb < limbs.size(); ++limb) {
            const Run& run = limbs[limb];
            const float rise = (tree[run.first()].head.y() - hipHeight) / trunk, reach = tree.reachOf(run.first());
            if (run.size() < 2 || offsetOf(tree, run) * side <= 0 || rise < 0.1F || reach < 0.08F * tree.size())
                continue;
            const float score = reach * (1.5F - rise);  // long ears start higher
            if (score <= bestScore) continue;
            bestScore = score;
            best = limb;
        }
        if (best >= 0) arms.append(limbs.takeAt(best));
    }
    return arms;
}

/// Ahead is where toes point. A creature without any faces as ours do, or away from its tail.
QVector3D aheadOf(const BoneRuns& tree, const BodyParts& parts, const QList<Run>& trimmings) {
    const QVector3D usual = tree.across() == leftward ? forward : leftward;
    float vote = 0.02F * tree.size();
    for (const Extremity& leg : parts.legs) vote += dot(leg.tip - leg.joints.last(), usual);
    // A name that tells the side settles it.
    static const QRegularExpression left("[lL]eft|(^|[._ ])[lL]($|[._ ])");
    for (const Extremity& leg : parts.legs)
        if (isNamed(tree[leg.bones.first()], left)) return cross(tree.across() * float(leg.side), upward);
    for (const Run& run : trimmings)
        if (tree[run.first()].name.contains("tail", Qt::CaseInsensitive))
            vote += dot(tree.bounds().middle() - tree[run.last()].tail, usual);
    return vote < 0 ? -usual : usual;
}

/// Follows the middle of the body to the head, and parts that line at the hindmost and the foremost limbs.
void findSpine(const BoneRuns& tree, const Sorting& sorting, BodyParts& parts) {
    const bool isUpright = !parts.arms.isEmpty() || parts.legs.size() < 4;
    const QVector3D headward = isUpright ? upward + parts.ahead / 2 : parts.ahead + upward / 2;
    const auto head = std::ranges::max_element(sorting.middle, {}, [&](int bone) {
        // Hair, a jaw or a hat may reach further than the head.
        static const QRegularExpression named("head$", QRegularExpression::CaseInsensitiveOption);
        return std::tuple(tree[bone].deforms, isNamed(tree[bone], named),
                          dot(between(tree[bone].head, tree[bone].tail, 0.5F), headward));
    });
    if (head == sorting.middle.end()) return;
    const Run line = lineOf(tree, *head);
    qsizetype pelvis = line.size(), chest = -1;
    const auto forkOf = [&](const Extremity& limb) {
        const Run other = lineOf(tree, limb.bones.first());
        return qsizetype(std::ranges::mismatch(line, other).in1 - line.begin()) - 1;
    };
    for (const Extremity& leg : std::as_const(parts.legs)) pelvis = std::min(pelvis, forkOf(leg));
    for (const Extremity& limb : parts.legs + parts.arms) chest = std::max(chest, forkOf(limb));
    if (parts.legs.isEmpty()) pelvis = 0;
    if (chest <= pelvis) chest = std::max(pelvis, line.size() - 2);
    parts.spine = line.sliced(pelvis + 1, chest - pelvis);
    if (parts.spine.isEmpty() && chest >= 0) parts.spine = {line[chest]};
    parts.neck = line.sliced(chest + 1);
    // Tails without the name hang from the line too, but a jaw points ahead and a rump leads on to other parts.
    Run taken;
    for (const Run& run : sorting.trimmings + sorting.limbs) taken += run;
    for (const Extremity& limb : parts.legs + parts.arms) taken += limb.bones;
    for (const int bone : sorting.middle)
        if (const int carrier = tree.carriers()[bone]; !line.contains(bone) && line.contains(carrier)) {
            const Run run = tree.runFrom(bone);
            const QVector3D course = (tree[run.last()].tail - tree[bone].head).normalized();
            if (run.size() > 2 && !taken.contains(run.last()) && !taken.contains(run[run.size() / 2]) &&
                dot(course, parts.ahead) < 0.3F)
                parts.trimmings.append({0, run});
        }
}

}  // namespace

bool standsUpright(const Extremity& leg) {
    return leg.joints.first().y() - leg.joints.last().y() > 0.7F * lengthOf(leg.joints);
}

BodyParts partsOf(const Skeleton& skeleton) {
    const BoneRuns tree(skeleton);
    Sorting sorting = sorted(tree);
    BodyParts parts;
    parts.carriers = tree.carriers();

    const QList<Run> legs = takeLegs(tree, sorting.limbs);
    float hipHeight = 0;
    for (const Run& run : legs) {
        static const QRegularExpression ourLeg("UpLeg$");
        const Run joints = jointsOf(tree, run);
        const bool isHuman = isNamed(tree[run.first()], ourLeg) || (legs.size() == 2 && !isLegChain(tree[run.first()]));
        parts.legs.append(isHuman ? twoBoned(tree, joints, true) : creatureLeg(tree, joints));
        hipHeight += parts.legs.last().joints.first().y() / float(legs.size());
    }
    // On four legs or more, what is left is ears and feelers, unless it has the name of our arm.
    if (legs.size() == 2 || skeleton.find("LeftArm") >= 0)
        for (const Run& run : takeArms(tree, sorting.limbs, hipHeight))
            parts.arms.append(twoBoned(tree, jointsOf(tree, run), false));

    parts.ahead = aheadOf(tree, parts, sorting.trimmings);
    parts.left = cross(upward, parts.ahead);
    const int handedness = dot(parts.left, tree.across()) < 0 ? -1 : 1;
    for (QList<Extremity>* limbs : {&parts.legs, &parts.arms})
        for (Extremity& limb : *limbs) limb.side *= handedness;
    std::ranges::stable_sort(parts.legs, std::greater(), [&](const Extremity& leg) {
        return dot(leg.joints.first() + leg.joints.last(), parts.ahead);
    });
    parts.pelvis = tree.bounds().middle();
    if (!parts.legs.isEmpty()) {
        const QVector3D hip = parts.legs.last().joints.first();
        parts.pelvis = hip - tree.across() * tree.offsetOf(hip);
    }

    findSpine(tree, sorting, parts);
    for (const Run& run : sorting.trimmings + sorting.limbs) {
        const float offset = offsetOf(tree, run) * float(handedness);
        const bool isTail = tree[run.first()].name.contains("tail", Qt::CaseInsensitive);
        parts.trimmings.append({isTail ? 0 : (offset < 0 ? -1 : 1), run});
    }
    for (Trimming& trimming : parts.trimmings) {
        const Path path = tree.pathOf(trimming.bones);
        trimming.course = directionOf(path.last() - path.first(), upward);
    }
    return parts;
}

}  // namespace cw::armature
