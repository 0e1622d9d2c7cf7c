#include "core/rig/markers/upright.h"

#include "core/rig/markers/mirror_plane.h"

#include <QRegularExpression>
#include <QtMath>

#include <algorithm>
#include <cmath>
#include <span>

namespace cw {

using namespace standing;

namespace {

constexpr QVector3D xAxis(1, 0, 0), yAxis(0, 1, 0), zAxis(0, 0, 1);

float dot(QVector3D a, QVector3D b) {
    return QVector3D::dotProduct(a, b);
}

/// One way that the mesh may stand, in the file's space.
struct Attitude {
    MirrorPlane mirror;  ///< its normal points to the figure's left
    QVector3D up;

    [[nodiscard]] QVector3D forward() const { return QVector3D::crossProduct(mirror.normal, up); }
    [[nodiscard]] QQuaternion turn() const {
        return QQuaternion::fromAxes(mirror.normal, up, forward()).conjugated().normalized();
    }
};

/// The cloud as it stands in an attitude: y runs from 0 to 1, and x and z are in the same unit.
class Statue {
public:
    Statue(const SurfaceCloud& cloud, const Attitude& attitude) {
        constexpr size_t enough = 6000;
        const QVector3D forward = attitude.forward();
        for (const SurfacePoint& point : std::span(cloud.points()).first(std::min(enough, cloud.points().size()))) {
            m_places.append({dot(point.place, attitude.mirror.normal) - attitude.mirror.offset,
                             dot(point.place, attitude.up), dot(point.place, forward)});
            m_isLevel.push_back(std::abs(dot(point.normal, attitude.up)) > 0.8F);
        }
        const Bounds box = boundsOf(m_places);
        const float height = std::max(box.size().y(), 0.001F);
        for (QVector3D& place : m_places) place = (place - QVector3D(0, box.low.y(), 0)) / height;
        m_size = box.size() / height;
    }

    /// How much of the lowest quarter is split down the middle, 0 to 1.
    [[nodiscard]] float legs() const {
        constexpr int slabs = 8;
        const float gap = 0.025F * m_size.x();
        std::array<std::array<int, 3>, slabs> counts{};  // right, middle and left
        for (const QVector3D& place : m_places)
            if (const int slab = int(place.y() * 4 * slabs); slab < slabs)
                ++counts[slab][1 + int(place.x() > gap / 2) - int(place.x() < -gap / 2)];
        float sum = 0;
        for (const auto& [right, middle, left] : counts)
            if (right > 0 && left > 0) sum += std::max(0.0F, 1 - 15 * float(middle) / float(std::min(left, right)));
        return sum / slabs;
    }
    /// How much level surface rests on the ground, 0 to 1.
    [[nodiscard]] float soles() const {
        constexpr float plenty = 0.015F;  // of the whole surface
        float share = 0;
        for (qsizetype point = 0; point < m_places.size(); ++point)
            if (m_isLevel[point] && m_places[point].y() < 0.02F) share += 1 / float(m_places.size());
        return std::sqrt(std::min(1.0F, share / plenty));
    }
    /// 0 if it is over its feet, down to -1 if it would topple.
    [[nodiscard]] float balance() const {
        const Bounds feet = boundsOf(slab(0, 0.05F));
        const float centre = meanZ(0, 1);
        return -std::clamp(std::max(feet.low.z() - centre, centre - feet.high.z()) / (0.2F * m_size.z() + 0.001F), 0.0F,
                           1.0F);
    }
    /// 0 if it stands on one point of the middle line, up to 1 if its feet are well apart.
    [[nodiscard]] float footing() const {
        const Bounds feet = boundsOf(slab(0, 0.05F));
        return std::clamp(std::min(-feet.low.x(), feet.high.x()) / (0.08F * std::max({1.0F, m_size.x(), m_size.z()})),
                          0.0F, 1.0F);
    }
    /// From -1, for far longer than tall, to 1.
    [[nodiscard]] float tallness() const { return std::clamp(-std::log(m_size.z() + 0.001F), -1.0F, 1.0F); }
    /// Whether the top is one thing on the middle line, 0 to 1.
    [[nodiscard]] float crown() const {
        const QList<QVector3D> top = slab(0.88F, 1);
        const float width = boundsOf(top).size().x();
        const auto central = std::ranges::count_if(top, [&](QVector3D at) { return std::abs(at.x()) < 0.1F * width; });
        return std::min(1.0F, 7 * float(central) / float(top.size() + 1));
    }
    /// How far the feet reach ahead of the shins, -1 to 1.
    [[nodiscard]] float toes() const {
        const float shins = (meanZ(0.08F, 0.13F) + meanZ(0.13F, 0.2F)) / 2;
        return std::clamp((meanZ(0, 0.04F) - shins) / 0.025F, -1.0F, 1.0F) * std::max(0.0F, 0.5F + tallness() / 2);
    }
    /// How far the top lies ahead of the rest, as a beast's head does, -1 to 1.
    [[nodiscard]] float lean() const {
        return std::clamp((meanZ(0.8F, 1) - meanZ(0, 1)) / (0.2F * m_size.z() + 0.001F), -1.0F, 1.0F) *
               (0.5F - tallness() / 2);
    }
    /// How much further it reaches behind than ahead, as with a tail or a cape, -1 to 1.
    [[nodiscard]] float trail() const {
        const float middle = boundsOf(m_places).middle().z();
        return std::clamp((meanZ(0, 1) - middle) / (0.15F * m_size.z() + 0.001F), -1.0F, 1.0F);
    }

private:
    [[nodiscard]] QList<QVector3D> slab(float from, float to) const {
        QList<QVector3D> places;
        std::ranges::copy_if(m_places, std::back_inserter(places),
                             [&](QVector3D place) { return place.y() >= from && place.y() <= to; });
        return places;
    }
    [[nodiscard]] float meanZ(float from, float to) const {
        float sum = 0, count = 0;
        for (const QVector3D& place : m_places)
            if (place.y() >= from && place.y() <= to) sum += place.z(), ++count;
        return sum / std::max(count, 1.0F);
    }

    QList<QVector3D> m_places;
    std::vector<bool> m_isLevel;
    QVector3D m_size;
};

/// The directions that the names of a skeleton's bones suggest; null where they say nothing.
struct BoneHints {
    QVector3D left, up;

    explicit BoneHints(const Skeleton& skeleton) {
        const auto centreOf = [&](const char* pattern) -> std::optional<QVector3D> {
            const QRegularExpression words(pattern, QRegularExpression::CaseInsensitiveOption);
            QList<QVector3D> heads;
            for (const Bone& bone : skeleton.bones)
                if (bone.deforms && bone.name.contains(words)) heads.append(bone.head);
            return heads.isEmpty() ? std::nullopt : std::optional(boundsOf(heads).middle());
        };
        const auto way = [&](const char* from, const char* to) {
            const auto start = centreOf(from), end = centreOf(to);
            return start && end ? (*end - *start).normalized() : QVector3D();
        };
        left = way("right|(^|[^a-z])r($|[^a-z])", "left|(^|[^a-z])l($|[^a-z])");
        up = way("foot|toe|ankle", "spine|hips|pelvis|chest|torso");
    }
};

// Evidence is in log odds.

/// How files are saved: glTF's way above all, and then Blender's.
float habitOf(const Attitude& attitude) {
    constexpr float aligned = 0.7F;
    if (attitude.up.y() > aligned) return attitude.forward().z() > aligned ? 10.0F : 4.5F;
    if (attitude.up.z() > aligned) return attitude.forward().y() < -aligned ? 5.0F : 1.5F;
    return 0;
}

float evidenceFor(const Attitude& attitude, const SurfaceCloud& cloud, std::optional<BodyPlan> plan) {
    const Statue statue(cloud, attitude);
    const float likesTall = !plan ? 1.0F : plan == BodyPlan::Humanoid ? 3.0F : 0.0F;
    return 20 * attitude.mirror.likeness + 4 * statue.legs() + 3 * statue.soles() + 3 * statue.balance() +
           2 * statue.footing() + likesTall * statue.tallness() + 2 * statue.crown() + 2.5F * statue.toes() +
           2 * statue.lean() + 0.5F * statue.trail();
}

std::vector<Attitude> attitudesOf(const SurfaceCloud& cloud) {
    std::vector<Attitude> attitudes;
    const auto addBothWays = [&](const MirrorPlane& mirror, QVector3D up) {
        attitudes.push_back({mirror, up});
        attitudes.push_back({{-mirror.normal, -mirror.offset, mirror.likeness}, up});
    };
    constexpr std::array axes{xAxis, yAxis, zAxis};
    float bestSquare = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const MirrorPlane mirror = cloud.mirrorAcross(axes[axis]);
        bestSquare = std::max(bestSquare, mirror.likeness);
        for (const QVector3D up : {axes[(axis + 1) % 3], axes[(axis + 2) % 3]}) {
            addBothWays(mirror, up);
            addBothWays(mirror, -up);
        }
    }
    // A mesh that was made from a three-quarter view stands askew. A slight slant is more likely part of its pose.
    constexpr float leastGain = 0.12F, leastDegrees = 10;
    for (const QVector3D up : {yAxis, zAxis}) {
        const MirrorPlane mirror = cloud.mirrorAround(up);
        const QVector3D normal = mirror.normal;
        const float squareness = std::max({std::abs(normal.x()), std::abs(normal.y()), std::abs(normal.z())});
        if (mirror.likeness > bestSquare + leastGain && squareness < std::cos(qDegreesToRadians(leastDegrees)))
            addBothWays(mirror, (up - normal * dot(up, normal)).normalized());
    }
    return attitudes;
}

/// Keeps the file's unit if that is plausibly the metre or the centimetre.
float scaleFor(QVector3D size) {
    constexpr float smallest = 0.5F, largest = 3, usual = 1.8F;              // m
    const float stature = std::max({size.y(), size.x() / 2, size.z() / 2});  // a spider is measured by its span
    for (const float scale : {1.0F, 0.01F})
        if (stature * scale >= smallest && stature * scale <= largest) return scale;
    return std::isnormal(usual / stature) ? usual / stature : 1;
}

Upright uprightOf(const Mesh& mesh, const SurfaceCloud& cloud, const QQuaternion& turn, float height) {
    Upright upright{turn};
    const QMatrix4x4 matrix = matrixOf(upright);
    QList<QVector3D> places = mesh.positions;
    for (QVector3D& place : places) place = matrix.mapVector(place);
    const Bounds box = boundsOf(places);
    const float asked = height / box.size().y();
    upright.scale = height > 0 && std::isnormal(asked) ? asked : scaleFor(box.size());

    QVector3D middle = box.middle();
    if (!cloud.points().empty()) {
        const MirrorPlane mirror = cloud.mirrorAcross(turn.conjugated().rotatedVector(xAxis));
        const float found = matrix.mapVector(cloud.inMeshSpace(mirror.normal * mirror.offset)).x();
        // The search is good to about this, while the file's own zero or the middle of the box may be exact.
        const float slack = 0.003F * box.size().length();
        if (std::abs(found - middle.x()) > slack) middle.setX(found);
        if (std::abs(found) <= slack) middle.setX(0);
        // The median is in the trunk, whatever sticks out behind.
        std::vector<float> depths;
        for (const SurfacePoint& point : cloud.points())
            depths.push_back(matrix.mapVector(cloud.inMeshSpace(point.place)).z());
        std::ranges::nth_element(depths, depths.begin() + std::ssize(depths) / 2);
        middle.setZ(depths[depths.size() / 2]);
    }
    upright.shift = -QVector3D(middle.x(), box.low.y(), middle.z()) * upright.scale;
    return upright;
}

}  // namespace

Upright findUpright(const Mesh& mesh, const Skeleton& skeleton, std::optional<BodyPlan> plan, const Job& job) {
    const SurfaceCloud cloud(mesh);
    job.checkpoint(0.4);
    QQuaternion turn;
    if (!cloud.points().empty()) {
        constexpr float trustInBones = 5;
        const BoneHints hints(skeleton);
        float best = std::numeric_limits<float>::lowest();
        for (const Attitude& attitude : attitudesOf(cloud)) {
            const float evidence =
                habitOf(attitude) + evidenceFor(attitude, cloud, plan) +
                trustInBones * (dot(hints.left, attitude.mirror.normal) + dot(hints.up, attitude.up));
            if (evidence <= best) continue;
            best = evidence;
            turn = attitude.turn();
        }
    }
    job.checkpoint(0.8);
    return uprightOf(mesh, cloud, turn, 0);
}

Upright uprightBy(const Mesh& mesh, const QQuaternion& turn, float height) {
    return uprightOf(mesh, SurfaceCloud(mesh), turn, height);
}

QMatrix4x4 matrixOf(const Upright& upright) {
    // A quarter turn moves no vertex by a rounding error.
    constexpr float rounding = 1e-6F;
    QMatrix3x3 turn = upright.turn.toRotationMatrix();
    for (float& entry : std::span(turn.data(), 9))
        if (std::abs(entry - std::round(entry)) < rounding) entry = std::round(entry);
    QMatrix4x4 matrix(turn * upright.scale);
    matrix.setColumn(3, {upright.shift, 1});
    return matrix;
}

Mesh stood(Mesh mesh, const Upright& upright) {
    const QMatrix4x4 matrix = matrixOf(upright), turn = matrixOf({upright.turn});
    for (QVector3D& position : mesh.positions) position = matrix.mapVector(position) + upright.shift;
    if (!upright.turn.isIdentity())
        for (QVector3D& normal : mesh.normals) normal = turn.mapVector(normal);
    return mesh;
}

Skeleton stood(Skeleton skeleton, const Upright& upright) {
    const QMatrix4x4 matrix = matrixOf(upright);
    for (Bone& bone : skeleton.bones) {
        bone.head = matrix.map(bone.head);
        bone.tail = matrix.map(bone.tail);
        bone.axes = upright.turn * bone.axes;
    }
    return skeleton;
}

}  // namespace cw
