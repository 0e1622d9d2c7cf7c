#include "core/formats/mesh/scene_rig.h"

#include "core/formats/mesh/mesh_refusal.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace cw::scene {
namespace {

constexpr int mostBones = 65'535;  // an Influence names them in 16 bits

bool isNear(const QMatrix4x4& matrix, const QMatrix4x4& other, float size) {
    constexpr float rounding = 1e-4F;  // what floats gather along a long chain of bones, with room to spare
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            if (!(std::abs(matrix(row, column) - other(row, column)) <= rounding * (column == 3 ? size : 1)))
                return false;
    return true;
}

/// The bindings that some node uses or, in a file of bones alone, all of them.
QList<int> bindingsInUse(const Scene& scene) {
    QList<int> used;
    for (const Node& node : scene.nodes)
        for (const Shown& shown : node.shown)
            if (shown.binding >= 0) used.append(shown.binding);
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    if (used.isEmpty()) {
        used.resize(scene.bindings.size());
        std::iota(used.begin(), used.end(), 0);
    }
    used.removeIf([&](int binding) { return scene.bindings[binding].joints.isEmpty(); });
    return used;
}

/// The cosines between the axes of two spaces, in rows; none if they differ in scale or hand.
std::optional<QMatrix3x3> turnBetween(const QMatrix4x4& one, const QMatrix4x4& other) {
    constexpr double sameVolume = 0.3;  // a pose may stretch a joint a little, but units differ far more
    const QMatrix4x4 step = one.inverted() * other;
    if (!(std::abs(step.determinant() - 1) < sameVolume)) return {};
    return poseOf(step).rotation.toRotationMatrix();
}

/// Where the pieces of a binding lie, given `toScene`, where its topmost joint `top` would put them. If the stored pose
/// has turned that joint too, as it does the hips, they go by the node that shows them or by the joint's parent.
QMatrix4x4 unposed(const QMatrix4x4& toScene, int top, int index, const Scene& scene, const BindPose& bind) {
    const Binding& binding = scene.bindings[index];
    const auto isSquare = [](const QMatrix3x3& turn) {
        constexpr float rounding = 5e-3F;  // a third of a degree
        return std::ranges::all_of(std::span(turn.constData(), 9),
                                   [](float cosine) { return std::abs(cosine - std::round(cosine)) < rounding; });
    };
    qsizetype resting = 0;
    for (qsizetype place = 0; place < binding.joints.size(); ++place) {
        const auto turn = turnBetween(toScene, bind.places[binding.joints[place]] * binding.inverseBinds[place]);
        resting += int(turn && isSquare(*turn));
    }
    if (resting == binding.joints.size()) return toScene;

    QList<QMatrix4x4> spaces;
    for (qsizetype node = 0; node < scene.nodes.size() && spaces.isEmpty(); ++node)
        if (std::ranges::count(scene.nodes[node].shown, index, &Shown::binding) > 0) spaces.append(bind.places[node]);
    int above = scene.nodes[top].parent;  // past the joint's own pivots
    while (above > 0 && scene.nodes[above].isHelper) above = scene.nodes[above].parent;
    spaces.append(bind.places.value(above));
    QMatrix4x4 nearest = toScene;
    float mostTrace = -2;  // that of a turn falls from 3 to -1
    for (const QMatrix4x4& space : std::as_const(spaces)) {
        const std::optional<QMatrix3x3> turn = turnBetween(space, toScene);
        if (!turn) continue;
        if (isSquare(*turn)) return toScene;
        const float trace = (*turn)(0, 0) + (*turn)(1, 1) + (*turn)(2, 2);
        if (trace <= mostTrace) continue;
        mostTrace = trace;
        nearest = space;
    }
    return nearest;
}

/// Nodes may be stored in any pose, so only a skin's topmost joint is placed by them. The others follow from the
/// inverse bind matrices. Returns which nodes are joints.
QList<bool> placeNodes(const Scene& scene, BindPose& bind) {
    QList<int> depths;
    for (const Node& node : scene.nodes) {
        bind.places.append(bind.places.value(node.parent) * node.matrix);
        depths.append(depths.value(node.parent) + int(!node.isHelper));
    }
    const auto rankOf = [&](int node) { return std::pair(depths[node], node); };
    QList<int> bindings = bindingsInUse(scene);
    QHash<int, int> topOf;
    for (const int binding : bindings) topOf[binding] = std::ranges::min(scene.bindings[binding].joints, {}, rankOf);
    std::ranges::stable_sort(bindings, {}, [&](int binding) { return depths[topOf[binding]]; });

    QList<bool> isJoint(scene.nodes.size());
    bind.skinPlaces.resize(scene.bindings.size());
    for (const int index : bindings) {
        const Binding& binding = scene.bindings[index];
        const int anchor =
            std::ranges::min(binding.joints, {}, [&](int joint) { return std::pair(!isJoint[joint], rankOf(joint)); });
        QMatrix4x4 toScene = bind.places[anchor] * binding.inverseBinds[binding.joints.indexOf(anchor)];
        if (!isJoint[anchor]) toScene = unposed(toScene, anchor, index, scene, bind);
        // Rounding must not move the vertices of a file that is stored in its bind pose.
        const float size = std::max(1.0F, bind.places[anchor].column(3).toVector3D().length());
        if (isNear(toScene, {}, size / 10)) toScene = {};
        bind.skinPlaces[index] = toScene;
        for (qsizetype place = 0; place < binding.joints.size(); ++place) {
            if (std::exchange(isJoint[binding.joints[place]], true)) continue;
            bool isInvertible = false;
            const QMatrix4x4 inverse = binding.inverseBinds[place].inverted(&isInvertible);
            if (isInvertible) bind.places[binding.joints[place]] = toScene * inverse;
        }
    }
    for (qsizetype node = 0; node < scene.nodes.size(); ++node)
        if (!isJoint[node]) bind.places[node] = bind.places.value(scene.nodes[node].parent) * scene.nodes[node].matrix;
    return isJoint;
}

/// What serves as joints without a skin: the nodes that move, and the top node of any shape that does not.
QList<bool> movingNodes(const Scene& scene) {
    QList<bool> moves(scene.nodes.size());
    for (const Clip& clip : scene.clips)
        for (const Track& track : clip.tracks) moves[track.node] = true;
    if (!moves.contains(true)) return moves;
    QList<bool> isCarried(moves.size()), leadsToBone(moves.size());
    for (qsizetype index = 0; index < moves.size(); ++index) {
        const Node& node = scene.nodes[index];
        // A pivot's motion belongs to the node under it.
        if (node.parent >= 0 && scene.nodes[node.parent].isHelper && moves[node.parent]) moves[index] = true;
        if (!node.shown.isEmpty() && !isCarried.value(node.parent)) moves[index] = true;
        isCarried[index] = moves[index] || isCarried.value(node.parent);
    }
    for (qsizetype index = moves.size() - 1; index >= 0; --index) {
        const Node& node = scene.nodes[index];
        if (node.parent >= 0) leadsToBone[node.parent] = true;
        moves[index] = !node.isHelper && (moves[index] || (isCarried[index] && leadsToBone[index]));
    }
    return moves;
}

/// The joints, the nodes between them, and those under them that show nothing.
QList<bool> bonesAmong(const Scene& scene, const QList<bool>& isJoint) {
    const qsizetype count = scene.nodes.size();
    QList<bool> isBone = isJoint;
    if (std::ranges::any_of(scene.nodes, [](const Node& node) { return node.noted.has_value(); })) {
        for (qsizetype node = 0; node < count; ++node) isBone[node] = isJoint[node] || scene.nodes[node].noted;
        return isBone;
    }
    QList<int> branches(count);  // children that lead to joints
    for (qsizetype node = count - 1; node >= 0; --node)
        if (const int parent = scene.nodes[node].parent; parent >= 0 && (isJoint[node] || branches[node] > 0))
            ++branches[parent];
    QList<bool> isBetween(count), isUnder(count);
    for (qsizetype index = 0; index < count; ++index) {
        const Node& node = scene.nodes[index];
        isUnder[index] = isJoint[index] || isUnder.value(node.parent);
        isBetween[index] = branches[index] > 0 &&
                           (isUnder[index] || isBetween.value(node.parent) || (branches[index] > 1 && !node.isHelper));
        isBone[index] =
            isJoint[index] || (!node.isHelper && (isBetween[index] || (isUnder[index] && node.shown.isEmpty())));
    }
    return isBone;
}

/// Which of its own axes (0 to 2) leads from `bone` to `point`, or -1.
int axisToward(const Bone& bone, const QVector3D& point) {
    constexpr float alongCosine = 0.996F;  // 5 degrees
    const QVector3D way = bone.axes.conjugated().rotatedVector(point - bone.head);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(way[axis]) > alongCosine * way.length()) return axis;
    return -1;
}

/// No format stores tails. Where a rig's bones run along one of their axes, a tail is the child on that axis, and
/// otherwise it is an only child.
void findTails(QList<Bone>& bones) {
    QList<int> children(bones.size());
    for (const Bone& bone : bones)
        if (bone.parent >= 0) ++children[bone.parent];
    std::array<int, 3> votes{};
    for (const Bone& bone : bones)
        if (children.value(bone.parent) == 1)
            if (const int axis = axisToward(bones[bone.parent], bone.head); axis >= 0) ++votes[axis];
    const auto best = std::ranges::max_element(votes);
    const bool hasAxis = *best * 2 > children.count(1);
    for (const Bone& child : bones) {
        if (child.parent < 0) continue;
        Bone& bone = bones[child.parent];
        const bool isTail =
            hasAxis ? axisToward(bone, child.head) == best - votes.begin() : children[child.parent] == 1;
        if (isTail && (child.head - bone.head).length() > (bone.tail - bone.head).length()) bone.tail = child.head;
    }
}

/// A note holds the exact numbers and the tail, unless an editor has moved the bone since.
void takeNotes(const Scene& scene, BindPose& bind) {
    float size = 1;
    for (const Bone& bone : bind.skeleton.bones) size = std::max(size, bone.head.length());
    for (qsizetype node = 0; node < scene.nodes.size(); ++node) {
        const std::optional<Bone>& noted = scene.nodes[node].noted;
        if (!noted || bind.boneOf[node] < 0) continue;
        if (!isNear(bind.places[node], matrixOf({noted->axes, noted->head}), size)) continue;
        Bone& bone = bind.skeleton.bones[bind.boneOf[node]];
        bone.head = noted->head;
        bone.tail = noted->tail;
        bone.axes = noted->axes;
    }
}

}  // namespace

BindPose bindPoseOf(const Scene& scene) {
    BindPose bind;
    QList<bool> isJoint = placeNodes(scene, bind);
    if (!isJoint.contains(true)) isJoint = movingNodes(scene);
    const QList<bool> isBone = bonesAmong(scene, isJoint);
    if (isBone.count(true) > mostBones)
        throw refusal::unknownMeshFeature(scene.path, QObject::tr("more than %1 bones").arg(mostBones));

    QList<Bone>& bones = bind.skeleton.bones;
    QList<int> boneAbove;  // for each node, its own bone or the nearest over it
    QSet<QString> taken;
    for (qsizetype index = 0; index < scene.nodes.size(); ++index) {
        const Node& node = scene.nodes[index];
        const int parent = boneAbove.value(node.parent, -1), own = isBone[index] ? int(bones.size()) : -1;
        bind.boneOf.append(own);
        boneAbove.append(own < 0 ? parent : own);
        bind.carrierOf.append(isJoint[index] ? own : bind.carrierOf.value(node.parent, -1));
        if (own < 0) continue;
        if (!isFinite(bind.places[index])) throw refusal::notNumbers(scene.path);
        QString name = node.name.isEmpty() ? "Bone" : node.name;
        while (taken.contains(name)) name += '_' + QString::number(own);
        taken.insert(name);
        const BonePose pose = poseOf(bind.places[index]);
        bones.append({name, parent, pose.translation, pose.translation, pose.rotation, isJoint[index]});
    }
    std::ranges::replace(bind.carrierOf, -1, bind.boneOf.value(isJoint.indexOf(true), -1));
    findTails(bones);
    takeNotes(scene, bind);
    return bind;
}

}  // namespace cw::scene
