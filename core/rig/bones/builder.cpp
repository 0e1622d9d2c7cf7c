#include "core/rig/bones/builder.h"

#include <QHash>

#include <algorithm>
#include <limits>

namespace cw::armature {
namespace {

constexpr float shortestBone = 0.002F;  // of the size; a pixel or two on screen
constexpr float endLength = 0.02F;      // of the size

QQuaternion axesOf(Heading heading) {
    const auto from = [](QVector3D y, QVector3D z) { return QQuaternion::fromAxes(cross(y, z), y, z); };
    switch (heading) {
    case Heading::Up:
        break;
    case Heading::Down:
        return from(-upward, forward);
    case Heading::Forward:
        return from(forward, -upward);
    case Heading::Back:
        return from(-forward, upward);
    case Heading::Left:
        return from(leftward, -upward);
    case Heading::Right:
        return from(-leftward, -upward);
    }
    return {};
}

QQuaternion swungTo(const QQuaternion& axes, QVector3D course) {
    constexpr float reversed = 1e-6F;  // any axis would do for such a swing, but only X is alike on both sides
    const QVector3D local = axes.conjugated().rotatedVector(course);
    const QQuaternion swing(1 + local.y(), cross(upward, local));
    return (axes * (swing.lengthSquared() < reversed ? QQuaternion(0, leftward) : swing.normalized())).normalized();
}

Heading headingOf(Chain::Kind kind, const Path& points) {
    switch (kind) {
    case Chain::Kind::Tail:
        return Heading::Back;
    case Chain::Kind::Ear:
        return Heading::Up;
    case Chain::Kind::Wing:
        return points.last().x() < points.first().x() ? Heading::Right : Heading::Left;
    case Chain::Kind::Leg:
        break;
    }
    return Heading::Down;
}

}  // namespace

int Builder::add(Bone bone) {
    const QString wanted = bone.name;
    for (int copy = 2; m_names.contains(bone.name); ++copy) bone.name = wanted + '_' + QString::number(copy);
    m_names.insert(bone.name);
    m_skeleton.bones.append(std::move(bone));
    return int(m_skeleton.bones.size() - 1);
}

int Builder::addRun(const QStringList& names, int parent, const Path& points, Heading heading) {
    QQuaternion axes = axesOf(heading);
    QVector3D head = points.first();
    const float shortest = shortestBone * m_size;
    for (qsizetype bone = 0; bone < names.size(); ++bone) {
        QVector3D tail = points[bone + 1];
        if (tail.distanceToPoint(head) < shortest) tail = head + axes.rotatedVector(upward) * shortest;
        axes = swungTo(axes, directionOf(tail - head, upward));
        parent = add({names[bone], parent, head, tail, axes});
        head = tail;
    }
    return parent;
}

void Builder::addEnd(const QString& name, int parent) {
    const Bone last = m_skeleton.bones[parent];
    add({name, parent, last.tail, last.tail + last.axes.rotatedVector(upward) * (endLength * m_size), last.axes,
         false});
}

QString boneName(const Chain& chain, qsizetype bone) {
    return chain.name + QString::number(bone + 1);
}

int nearestBone(const Skeleton& skeleton, qsizetype count, Chain::Kind kind, QVector3D root) {
    constexpr float unlikely = 3;  // times as far: a tail that starts beside a thigh still belongs to the hips
    int nearest = 0;
    float least = std::numeric_limits<float>::infinity();
    for (int index = 0; index < count; ++index) {
        const Bone& bone = skeleton.bones[index];
        const bool isLikely =
            kind == Chain::Kind::Ear ? bone.name == "Head" : bone.name == "Hips" || bone.name.startsWith("Spine");
        const float way = nearestBetween(bone.head, bone.tail, root).distanceToPoint(root) * (isLikely ? 1 : unlikely);
        if (bone.deforms && way < least) {
            least = way;
            nearest = index;
        }
    }
    return nearest;
}

void addChains(Builder& builder, const QList<Chain>& chains, const Gauge& gauge) {
    const qsizetype bodyCount = builder.skeleton().bones.size();
    QHash<QString, qsizetype> owners;
    for (qsizetype chain = 0; chain < chains.size(); ++chain)
        for (qsizetype bone = 0; bone + 1 < chains[chain].points.size(); ++bone)
            owners.insert(boneName(chains[chain], bone), chain);

    QList<bool> isTaken(chains.size());
    for (qsizetype first = 0; first < chains.size(); ++first) {
        // A chain may hang from a later one, which then goes first. A ring of them is broken where it closes.
        QList<qsizetype> order;
        for (qsizetype next = first; next >= 0 && !isTaken[next]; next = owners.value(chains[next].parent, -1)) {
            isTaken[next] = true;
            order.prepend(next);
        }
        for (const qsizetype index : order) {
            const Chain& chain = chains[index];
            Path points = chain.points;
            points.removeIf([&](QVector3D point) { return !gauge.isUsable(point); });
            if (points.size() < 2) continue;
            QStringList names;
            for (qsizetype bone = 0; bone + 1 < points.size(); ++bone) names.append(boneName(chain, bone));
            int parent = builder.skeleton().find(chain.parent);
            if (parent < 0) parent = nearestBone(builder.skeleton(), bodyCount, chain.kind, points.first());
            builder.addEnd(chain.name + "_End", builder.addRun(names, parent, points, headingOf(chain.kind, points)));
        }
    }
}

}  // namespace cw::armature
