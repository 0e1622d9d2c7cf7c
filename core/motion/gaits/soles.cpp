#include "core/motion/gaits/soles.h"

#include "core/motion/gaits/cycle.h"

#include <algorithm>
#include <cmath>

namespace cw::gait {
namespace {

using namespace armature;

/// Of a dense foot, an even sample and the vertices that are lowest at some tilt.
QList<int> outermost(const QList<int>& vertices, const QList<QVector3D>& positions, const BodyParts& parts) {
    constexpr qsizetype mostSampled = 400;
    if (vertices.size() <= mostSampled) return vertices;
    QList<int> kept;
    for (qsizetype place = 0; place < mostSampled; ++place)
        kept.append(vertices[place * vertices.size() / mostSampled]);
    for (const float pitch : {-30.0F, -12.0F, -3.0F, 0.0F, 3.0F, 8.0F, 14.0F, 22.0F, 32.0F, 45.0F, 70.0F, 100.0F})
        for (const float roll : {-30.0F, -12.0F, -3.0F, 0.0F, 3.0F, 12.0F, 30.0F}) {
            const QVector3D up = QQuaternion::fromAxisAndAngle(parts.left, -pitch) *
                                 (QQuaternion::fromAxisAndAngle(parts.ahead, roll) * upward);
            const int lowest = std::ranges::min(vertices, {}, [&](int vertex) { return dot(positions[vertex], up); });
            if (!kept.contains(lowest)) kept.append(lowest);
        }
    return kept;
}

Path skinned(const Sole& sole, const QList<QMatrix4x4>& moves) {
    Path points(sole.points.size());
    for (qsizetype point = 0; point < points.size(); ++point) {
        const Influence& influence = sole.skin[point];
        for (int place = 0; place < Influence::most && influence.shares[place] > 0; ++place)
            points[point] += moves[influence.bones[place]].map(sole.points[point]) * influence.shares[place];
    }
    return points;
}

/// How far the skin that touches the ground has moved over it. Points count for less with every `give` of height.
QVector3D slipOf(const Path& before, const Path& after, float give) {
    const auto heightOf = [&](qsizetype point) { return std::max(before[point].y(), after[point].y()); };
    float lowest = heightOf(0), total = 0;
    for (qsizetype point = 1; point < after.size(); ++point) lowest = std::min(lowest, heightOf(point));
    QVector3D slip;
    for (qsizetype point = 0; point < after.size(); ++point) {
        const float weight = std::exp((lowest - heightOf(point)) / give);
        slip += (after[point] - before[point]) * weight;
        total += weight;
    }
    return slip * QVector3D(1, 0, 1) / total;
}

/// One foot, followed from key to key.
struct Tread {
    bool isDown = false;
    Path touching{};                 ///< where its sole would be now if it had stayed planted; empty after a swing
    QVector3D landing{}, leaving{};  ///< its nudges when it last did so
};

}  // namespace

QList<Sole> solesOf(const RiggedMesh& rig, const BodyParts& parts) {
    constexpr float soleHeight = 0.12F;  // of the leg's length
    const QList<QVector3D>& positions = rig.mesh.positions;
    QList<int> legOf(rig.skeleton.bones.size(), -1);
    for (int leg = 0; leg < parts.legs.size(); ++leg) legOf[parts.legs[leg].bones.first()] = leg;
    for (int bone = 0; bone < legOf.size(); ++bone)
        for (int above = bone; above >= 0 && legOf[bone] < 0; above = parts.carriers[above]) legOf[bone] = legOf[above];

    QList<QList<int>> flesh(parts.legs.size());
    for (int vertex = 0; vertex < rig.skin.size(); ++vertex)
        if (const int leg = legOf.value(rig.skin[vertex].bones[0], -1); leg >= 0) flesh[leg].append(vertex);

    QList<Sole> soles;
    for (qsizetype place = 0; place < parts.legs.size(); ++place) {
        const Extremity& leg = parts.legs[place];
        QList<int>& vertices = flesh[place];
        Sole& sole = soles.emplace_back();
        const float length = lengthOf(leg.joints);
        // A sprawled leg's thigh may lie as low as its foot.
        vertices.removeIf([&](int vertex) {
            const QVector3D point = positions[vertex];
            return point.distanceToPoint(leg.joints.first()) <
                   nearestBetween(leg.joints.last(), leg.tip, point).distanceToPoint(point);
        });
        if (vertices.isEmpty()) {
            sole = {{leg.tip}, {Influence{{std::uint16_t(leg.end < 0 ? leg.bones.last() : leg.end)}, {1}}}};
            continue;
        }
        const auto heightOf = [&](int vertex) { return positions[vertex].y(); };
        const float top = heightOf(std::ranges::min(vertices, {}, heightOf)) + soleHeight * length;
        vertices.removeIf([&](int vertex) { return heightOf(vertex) > top; });
        for (const int vertex : outermost(vertices, positions, parts)) {
            sole.points.append(positions[vertex]);
            sole.skin.append(rig.skin[vertex]);
        }
    }
    return soles;
}

Sole undersideOf(const RiggedMesh& rig, const BodyParts& parts) {
    constexpr float lowShare = 0.3F;  // of the height
    // A tail or a neck is held up by its own bones.
    QList<bool> isApart(rig.skeleton.bones.size());
    for (const int bone : parts.neck) isApart[bone] = true;
    for (const Trimming& trimming : parts.trimmings) isApart[trimming.bones.first()] = true;
    for (const Extremity& leg : parts.legs)
        if (const int second = leg.bones.value(1, leg.end); second >= 0) isApart[second] = true;
    for (int bone = 0; bone < isApart.size(); ++bone)
        for (int above = bone; above >= 0 && !isApart[bone]; above = parts.carriers[above])
            isApart[bone] = isApart[above];

    const Bounds bounds = boundsOf(rig.mesh.positions);
    QList<int> vertices;
    for (int vertex = 0; vertex < rig.skin.size(); ++vertex)
        if (!isApart.value(rig.skin[vertex].bones[0], true) &&
            rig.mesh.positions[vertex].y() < bounds.low.y() + lowShare * bounds.size().y())
            vertices.append(vertex);
    Sole underside;
    for (const int vertex : outermost(vertices, rig.mesh.positions, parts)) {
        underside.points.append(rig.mesh.positions[vertex]);
        underside.skin.append(rig.skin[vertex]);
    }
    return underside;
}

float sagOf(const Cycle& cycle, const Sole& underside, const Nudges& nudges) {
    constexpr float room = 0.02F;  // of a leg's length
    if (underside.points.isEmpty()) return 0;
    float sag = 0;
    for (qsizetype key = 0; key < nudges.size(); ++key) {
        const SkeletonPose pose = cycle.poseAt(float(key) / float(nudges.size()), nudges[key], false);
        const float lowest = boundsOf(skinned(underside, movesOf(cycle.skeleton(), pose))).low.y();
        sag = std::max(sag, cycle.ground() + room * cycle.legLength() - lowest);
    }
    return sag;
}

Nudges nudgesFor(const Cycle& cycle, const QList<Sole>& soles, int keys, const Job& job) {
    constexpr int mostRounds = 12;
    // The rest are shares of a leg's length.
    constexpr float tolerance = 2e-5F, give = 0.0002F;
    constexpr float farthest = 0.3F;  // one that wants more of a nudge is out of reach
    const float length = cycle.legLength();
    Nudges nudges(keys);
    QList<Tread> treads(soles.size());
    QList<QVector3D> now(soles.size());
    // Each foot starts afresh when it lands, so the second lap is whole.
    for (int step = 0; step < 2 * keys; ++step) {
        job.checkpoint(double(step) / (2 * keys));
        const float time = float(step % keys) / float(keys);
        QList<FootPlace> places;
        for (qsizetype leg = 0; leg < soles.size(); ++leg) {
            const float swung = places.emplace_back(cycle.placeOf(leg, time)).swung;
            Tread& tread = treads[leg];
            const bool isDown = places.last().isHeld;
            if (!isDown)
                now[leg] = between(tread.leaving, tread.landing, swung * swung * (3 - 2 * swung));
            else if (!tread.isDown)
                now[leg] = {};
            tread.isDown = isDown;
        }
        QList<Path> posed(soles.size());
        for (int round = 0; round < mostRounds; ++round) {
            const QList<QMatrix4x4> moves = movesOf(cycle.skeleton(), cycle.poseAt(time, now, false));
            bool isSettled = true;
            for (qsizetype leg = 0; leg < soles.size(); ++leg) {
                const Tread& tread = treads[leg];
                posed[leg] = skinned(soles[leg], moves);
                const float gap = boundsOf(posed[leg]).low.y() - cycle.ground() - places[leg].clearance;
                QVector3D fault = upward * (tread.isDown ? gap : std::min(gap, 0.0F));
                if (tread.isDown && !tread.touching.isEmpty())
                    fault += slipOf(tread.touching, posed[leg], give * length);
                if (round + 1 == mostRounds || !(fault.length() > tolerance * length)) continue;
                isSettled = false;
                now[leg] -= fault;
                now[leg] *= std::min(1.0F, farthest * length / now[leg].length());
            }
            if (isSettled) break;
        }
        nudges[step % keys] = now;
        for (qsizetype leg = 0; leg < soles.size(); ++leg) {
            Tread& tread = treads[leg];
            if (tread.isDown && tread.touching.isEmpty()) tread.landing = now[leg];
            if (tread.isDown) tread.leaving = now[leg];
            tread.touching = tread.isDown ? posed[leg] : Path();
            for (QVector3D& point : tread.touching) point -= cycle.travel() / float(keys);
        }
    }
    return nudges;
}

}  // namespace cw::gait
