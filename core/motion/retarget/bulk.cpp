#include "core/motion/retarget/bulk.h"

#include "core/motion/mocap/footfalls.h"

#include <map>
#include <set>

namespace cw::mocap {
namespace {

using enum BoneRole;

/// The mesh's vertices, and the role that moves each one most, or -1.
struct Flesh {
    std::vector<QVector3D> points;
    std::vector<int> roles;

    [[nodiscard]] bool is(size_t vertex, std::initializer_list<BoneRole> some) const {
        return std::ranges::any_of(some, [&](BoneRole role) { return int(role) == roles[vertex]; });
    }
};

Flesh fleshOf(const RiggedMesh& rig, const Marionette& marionette) {
    std::vector<int> boneRoles;
    for (const Bone& bone : rig.skeleton.bones) {
        int role = marionette.roleOf(int(boneRoles.size()));
        // What hangs from a foot is part of it, but a tail or an ear is no part of the trunk or the head.
        for (const BoneRole foot : {LeftFoot, LeftToes, RightFoot, RightToes})
            if (role < 0 && bone.parent >= 0 && boneRoles[bone.parent] == int(foot)) role = int(foot);
        boneRoles.push_back(role);
    }
    Flesh flesh;
    const QQuaternion back = marionette.physique().stand.conjugated();
    for (qsizetype vertex = 0; vertex < rig.skin.size(); ++vertex) {
        flesh.points.push_back(back * rig.mesh.positions[vertex]);
        flesh.roles.push_back(boneRoles[rig.skin[vertex].bones[0]]);
    }
    return flesh;
}

/// Cuts the edges between the vertices of `parts`, since a coarse mesh may have no vertex at a ring's height.
Girth girthOf(const Mesh& mesh, const Flesh& flesh, std::initializer_list<BoneRole> parts,
              const std::vector<int>& carriers, const Marionette& marionette) {
    constexpr int ringCount = 24;
    std::vector<bool> isPart;
    QList<QVector3D> points;
    for (size_t vertex = 0; vertex < flesh.points.size(); ++vertex) {
        isPart.push_back(flesh.is(vertex, parts));
        if (isPart.back()) points.append(flesh.points[vertex]);
    }
    const Bounds bounds = boundsOf(points);
    if (!(bounds.size().y() > 0) || carriers.empty()) return {};
    Girth girth{bounds.low.y(), bounds.size().y() / ringCount};
    const auto ringAt = [&](float height) { return (height - girth.bottom) / girth.spacing - 0.5F; };
    std::array<QList<QVector3D>, ringCount> cuts;
    for (const Triangle& triangle : mesh.triangles)
        for (size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t one = triangle[corner], other = triangle[(corner + 1) % 3];
            if (!isPart[one] || !isPart[other]) continue;
            const QVector3D from = flesh.points[one], to = flesh.points[other];
            const float start = ringAt(from.y()), end = ringAt(to.y());
            for (auto ring = int(std::ceil(std::min(start, end))); float(ring) < std::max(start, end); ++ring)
                cuts[ring].append(from + (to - from) * ((float(ring) - start) / (end - start)));
        }
    for (int ring = 0; ring < ringCount; ++ring) {
        const Bounds cut = boundsOf(cuts[ring]);
        const float height = girth.bottom + (float(ring) + 0.5F) * girth.spacing;
        int bone = carriers.front();
        for (const int carrier : carriers)
            if (marionette.restHead(carrier).y() <= height) bone = carrier;
        girth.rings.push_back({level(cut.middle()) + upward * height, cut.size().x() / 2, cut.size().z() / 2, bone});
        if (girth.bones.empty() || girth.bones.back() != bone) girth.bones.push_back(bone);
    }
    return girth;
}

/// The places of those of `points` that stick out furthest, seen from the side and from below.
std::set<qsizetype> extremesOf(const QList<QVector3D>& points) {
    constexpr int pitchStep = 6, roll = 30;  // degrees
    std::set<qsizetype> extremes;
    if (points.isEmpty()) return extremes;
    const auto add = [&](QVector3D way) {
        extremes.insert(std::ranges::max_element(points, {}, [&](QVector3D each) { return dot(each, way); }) -
                        points.begin());
    };
    for (int pitch = pitchStep / 2; pitch < 360; pitch += pitchStep) add(about(leftward, float(pitch)) * legAxis);
    for (const int lean : {-3 * roll, -roll, -pitchStep, pitchStep, roll, 3 * roll})
        for (const int pitch : {-3 * roll, -2 * roll, -roll, 0, roll, 2 * roll, 3 * roll})
            add(about(leftward, float(pitch)) * about(forward, float(lean)) * legAxis);
    // A foot that is nearly flat, or swivels on an edge, changes its lowest point with every few degrees.
    for (const int lean : {-12, -8, -4, -1, 1, 4, 8, 12})
        for (const int pitch : {-45, -20, -14, -9, -5, -2, 0, 2, 5, 9, 14, 20, 45})
            add(about(leftward, float(pitch)) * about(forward, float(lean)) * legAxis);
    return extremes;
}

/// Those, and of each cell of a grid the one that sticks out most. A few are all kept.
std::set<qsizetype> sampleOf(const QList<QVector3D>& points) {
    constexpr qsizetype few = 400;
    const float cellsAlong = points.size() <= few ? 1000 : 10;
    const Bounds bounds = boundsOf(points);
    const float cell = bounds.size().length() / cellsAlong;
    std::set<qsizetype> sample = extremesOf(points);
    if (cell == 0) return sample;
    const auto reach = [&](qsizetype index) {
        return ((points[index] - bounds.middle()) / (bounds.size() + QVector3D(cell, cell, cell))).length();
    };
    std::map<std::array<int, 3>, qsizetype> outermost;
    for (qsizetype index = 0; index < points.size(); ++index) {
        const QVector3D at = (points[index] - bounds.low) / cell;
        qsizetype& kept = outermost.try_emplace({int(at.x()), int(at.y()), int(at.z())}, index).first->second;
        if (reach(index) > reach(kept)) kept = index;
    }
    for (const auto& entry : outermost) sample.insert(entry.second);
    return sample;
}

Sole soleOf(const Flesh& flesh, const Physique& physique, int side) {
    const BoneRole foot = onSide(LeftFoot, side), toes = onSide(LeftToes, side);
    const QQuaternion straight = physique.turns[foot].conjugated();
    QList<QVector3D> points;
    bool bends = false;
    for (size_t vertex = 0; vertex < flesh.points.size(); ++vertex)
        if (flesh.is(vertex, {foot, toes})) {
            points.append(straight * (flesh.points[vertex] - physique.joints[foot]));
            bends |= flesh.is(vertex, {toes});
        }
    if (points.isEmpty()) points = {usualHeel * physique.leg, usualBall * physique.leg};
    const Bounds bounds = boundsOf(points);
    Sole sole{{},
              -bounds.low.y(),
              side == 0 ? -bounds.low.x() : bounds.high.x(),
              straight * (physique.joints[toes] - physique.joints[foot])};
    if (bends && sole.ball.z() > std::max(bounds.low.z(), 0.0F) && sole.ball.z() < bounds.high.z()) {
        sole.toeLength = bounds.high.z() - sole.ball.z();
        points.removeIf([&](QVector3D point) { return point.z() > sole.ball.z(); });
    }
    for (const qsizetype index : extremesOf(points)) sole.outline.push_back(points[index]);
    return sole;
}

/// Each bone's skin is sampled alone, since they move apart. A stumpy leg may stand on its shin's.
std::vector<SkinPoint> treadOf(const Flesh& flesh, const Skin& skin, const Physique& physique, int side) {
    const BoneRole foot = onSide(LeftFoot, side), shin = onSide(LeftShin, side);
    const float top = std::lerp(physique.joints[foot].y(), physique.joints[shin].y(), 0.25F);
    std::vector<SkinPoint> tread;
    for (const BoneRole role : {shin, foot, onSide(LeftToes, side)}) {
        QList<QVector3D> places;
        Skin influences;
        for (size_t vertex = 0; vertex < flesh.points.size(); ++vertex)
            if (flesh.is(vertex, {role}) && (role != shin || flesh.points[vertex].y() < top)) {
                places.append(flesh.points[vertex]);
                influences.append(skin[qsizetype(vertex)]);
            }
        for (const qsizetype index : sampleOf(places)) tread.push_back({places[index], influences[index]});
    }
    if (tread.empty())
        for (const QVector3D point : {usualHeel, usualBall})
            tread.push_back({physique.joints[foot] + physique.turns[foot] * point * physique.leg,
                             {{std::uint16_t(physique.map[foot])}, {1}}});
    return tread;
}

float armRadiusOf(const Flesh& flesh, const Physique& physique) {
    const QVector3D elbow = physique.joints[LeftForearm], forearm = physique.joints[LeftHand] - elbow;
    std::vector<float> radii;
    for (size_t vertex = 0; vertex < flesh.points.size(); ++vertex)
        if (flesh.is(vertex, {LeftForearm}))
            radii.push_back(across(flesh.points[vertex] - elbow, forearm.normalized()).length());
    return std::min(quantileOf(radii, 0.5), forearm.length() / 2);
}

}  // namespace

Bulk bulkOf(const RiggedMesh& rig, const Marionette& marionette) {
    const Physique& physique = marionette.physique();
    const Flesh flesh = fleshOf(rig, marionette);
    std::vector<int> trunk, head;
    for (const BoneRole role : {Hips, Spine, Chest, Head})
        if (physique.map[role] >= 0) (role == Head ? head : trunk).push_back(physique.map[role]);
    Bulk bulk;
    bulk.trunk = girthOf(rig.mesh, flesh, {Hips, Spine, Chest, LeftThigh, RightThigh}, trunk, marionette);
    bulk.head = girthOf(rig.mesh, flesh, {Head}, head, marionette);
    bulk.soles = {soleOf(flesh, physique, 0), soleOf(flesh, physique, 1)};
    bulk.ground = physique.seat().y();
    for (int side = 0; side < 2; ++side) {
        bulk.treads[side] = treadOf(flesh, rig.skin, physique, side);
        for (const SkinPoint& point : bulk.treads[side]) bulk.ground = std::min(bulk.ground, point.place.y());
    }
    bulk.height = 2 * physique.leg;
    for (const QVector3D& point : flesh.points) bulk.height = std::max(bulk.height, point.y() - bulk.ground);
    bulk.armRadius = armRadiusOf(flesh, physique);
    return bulk;
}

}  // namespace cw::mocap
