#include "core/rig/markers/upright.h"

#include "core/rig/markers/mirror_plane.h"
#include "core/rig/markers/voxels.h"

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
        constexpr float thinnest = 0.001F;
        const float height = std::max(box.size().y(), thinnest);
        for (QVector3D& place : m_places) place = (place - QVector3D(0, box.low.y(), 0)) / height;
        m_size = box.size() / height + QVector3D(thinnest, 0, thinnest);
        m_plinth = plinthTop();
        m_tallness =
            std::clamp(-std::log(std::max(m_size.z(), 0.8F * boundsOf(slab(0, 0.3F)).size().x())), -1.0F, 1.0F);
    }

    /// How much of the lowest quarter is split down the middle, 0 to 1.
    [[nodiscard]] float legs() const {
        constexpr int slabs = 8;
        const float gap = 0.025F * m_size.x();
        std::array<std::array<int, 3>, slabs> counts{};  // right, middle and left
        for (const QVector3D& place : m_places)
            if (const int slab = int((place.y() - m_plinth) * 4 * slabs); place.y() >= m_plinth && slab < slabs)
                ++counts[slab][1 + int(place.x() > gap / 2) - int(place.x() < -gap / 2)];
        float sum = 0;
        for (const auto& [right, middle, left] : counts)
            if (right > 0 && left > 0) sum += std::max(0.0F, 1 - 15 * float(middle) / float(std::min(left, right)));
        return sum / slabs;
    }
    /// How much of its top is on the middle line, as a head or a back is and feet are not, 0 to 1.
    [[nodiscard]] float crown() const {
        const QList<QVector3D> top = slab(0.85F, 1);
        const auto inMiddle = std::ranges::count_if(top, [&](QVector3D place) { return std::abs(place.x()) < 0.025F; });
        constexpr float plenty = 0.06F;
        return std::min(1.0F, float(inMiddle) / (plenty * float(top.size() + 1)));
    }
    /// How much level surface rests on the ground, 0 to 1.
    [[nodiscard]] float soles() const {
        constexpr float plenty = 0.015F;  // of the whole surface
        return std::sqrt(std::min(1.0F, levelShareBelow(0.02F) / plenty));
    }
    /// 1 if it is over its feet, down to 0 if it would topple.
    [[nodiscard]] float balance() const {
        const Bounds feet = boundsOf(slab(0, 0.05F));
        const float centre = meanZ(0, 1), overhang = std::max(feet.low.z() - centre, centre - feet.high.z());
        return 1 - std::clamp(overhang / (0.2F * m_size.z()), 0.0F, 1.0F);
    }
    /// 0 if it stands on one point of the middle line, up to 1 if its feet are apart.
    [[nodiscard]] float footing() const {
        const Bounds feet = boundsOf(slab(0, 0.05F));
        const float apart = 0.08F * std::max({1.0F, m_size.x(), m_size.z()});
        return std::clamp(std::min(-feet.low.x(), feet.high.x()) / apart, 0.0F, 1.0F);
    }
    /// How far out in all four corners it has feet, as a beast has, 0 to 1.
    [[nodiscard]] float straddle() const {
        constexpr float wide = 0.2F, apart = 0.2F;  // shares of its width and of its height
        constexpr float belly = 0.08F;  // the share of its surface that lies flat beside the spine if it has no legs
        const float centre = meanZ(0, 1);
        std::array<float, 4> corners{};
        for (const QVector3D& foot : slab(0, 0.12F)) {
            float& corner = corners[int(foot.x() > 0) + 2 * int(foot.z() > centre)];
            corner = std::max(corner,
                              std::min(std::abs(foot.x()) / (wide * m_size.x()), std::abs(foot.z() - centre) / apart));
        }
        return std::min(1.0F, std::ranges::min(corners)) *
               std::max(0.0F, 1 - levelShareBelow(0.15F, 0.15F * m_size.x()) / belly);
    }
    /// From -1, if it is far longer or sprawls far wider than it is tall, to 1.
    [[nodiscard]] float tallness() const { return m_tallness; }
    /// How much further a biped's feet stick out ahead of its shins than behind, -1 to 1.
    [[nodiscard]] float toes() const {
        constexpr float plain = 0.05F;
        const auto legsBetween = [&](float from, float to) {
            constexpr float tail = 0.04F;  // half the width of one that drags
            QList<QVector3D> places = slab(from, to);
            places.removeIf([&](QVector3D place) { return std::abs(place.x()) < tail; });
            return boundsOf(places.isEmpty() ? slab(from, to) : places);
        };
        const Bounds foot = legsBetween(m_plinth, m_plinth + 0.035F),
                     shin = legsBetween(m_plinth + 0.08F, m_plinth + 0.13F);
        const float ahead = std::max(0.0F, foot.high.z() - shin.high.z());
        const float behind = std::max(0.0F, shin.low.z() - foot.low.z());
        return std::clamp((ahead - behind) / plain, -1.0F, 1.0F) * (1 + tallness()) / 2;
    }
    /// How far a beast's top, which is mostly its head, lies ahead of the rest, -1 to 1. A spider's top is its rear.
    [[nodiscard]] float lean() const {
        constexpr float sprawling = 1.5F;  // its width over its height
        if (m_size.x() > sprawling) return 0;
        return std::clamp((meanZ(0.8F, 1) - meanZ(0, 1)) / (0.2F * m_size.z()), -1.0F, 1.0F) * (1 - tallness()) / 2;
    }

private:
    /// Just above the base that it stands on, like a figurine, or 0.
    [[nodiscard]] float plinthTop() const {
        constexpr int layers = 40;
        constexpr float layer = 0.005F, broad = 0.05F;  // and the share of the whole surface that a base's top has
        std::array<float, layers> shares{};
        for (qsizetype point = 0; point < m_places.size(); ++point)
            if (const int index = int(m_places[point].y() / layer); m_isLevel[point] && index < layers)
                shares[index] += 1 / float(m_places.size());
        for (int index = layers - 2; index >= 0; --index) {
            if (shares[index] + shares[index + 1] < broad) continue;
            const float top = float(index + 2) * layer;
            const QVector3D base = boundsOf(slab(0, top)).size(),
                            shins = boundsOf(slab(top + 0.08F, top + 0.13F)).size();
            return base.z() > 2 * shins.z() && base.x() > 1.2F * shins.x() ? top : 0;
        }
        return 0;
    }
    [[nodiscard]] float levelShareBelow(float height, float leastAside = 0) const {
        float count = 0;
        for (qsizetype point = 0; point < m_places.size(); ++point)
            if (m_isLevel[point] && m_places[point].y() < height && std::abs(m_places[point].x()) >= leastAside)
                ++count;
        return count / float(m_places.size());
    }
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
    float m_tallness = 0, m_plinth = 0;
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
    if (attitude.up.y() > aligned) return attitude.forward().z() > aligned ? 5.5F : 2.0F;
    if (attitude.up.z() > aligned) return attitude.forward().y() < -aligned ? 3.5F : 0.5F;
    return attitude.up.y() < -aligned ? -2.0F : 0.0F;
}

float evidenceFor(const Attitude& attitude, const SurfaceCloud& cloud, std::optional<BodyPlan> plan) {
    const Statue statue(cloud, attitude);
    const bool isBiped = plan == BodyPlan::Humanoid, isBeast = plan && !isBiped;
    const float likesTall = isBiped ? 4.0F : isBeast ? 0.0F : 1.0F, likesStraddle = isBiped ? 0.0F : 3.0F;
    const float straddle = statue.straddle(), balance = std::max(statue.balance(), straddle), legs = statue.legs();
    // What sticks out from under a robe may as well be its train.
    const float toes = statue.toes() * std::min(1.0F, 0.3F + 1.4F * legs);
    return 19 * attitude.mirror.likeness + 2.5F * legs + toes + balance * (1.5F + 4 * legs + 3.5F * toes) +
           2 * (statue.soles() + statue.footing()) + statue.crown() + likesTall * statue.tallness() +
           1.5F * statue.lean() + likesStraddle * straddle;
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
    constexpr float leastGain = 0.12F, leastDegrees = 4;
    const MirrorPlane mirror = std::max(cloud.mirrorAround(yAxis), cloud.mirrorAround(zAxis),
                                        [](const auto& a, const auto& b) { return a.likeness < b.likeness; });
    const QVector3D normal = mirror.normal;
    const float squareness = std::max({std::abs(normal.x()), std::abs(normal.y()), std::abs(normal.z())});
    if (mirror.likeness < bestSquare + leastGain || squareness > std::cos(qDegreesToRadians(leastDegrees)))
        return attitudes;
    constexpr float mostLean = 0.5F;  // the sine of 30 degrees
    for (const QVector3D up : {yAxis, zAxis})
        if (std::abs(dot(up, normal)) < mostLean) addBothWays(mirror, (up - normal * dot(up, normal)).normalized());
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
    const Bounds box = boundsWithoutSpecks(places, mesh.triangles);
    const float asked = height / boundsOf(places).size().y();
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
