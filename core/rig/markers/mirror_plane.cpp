#include "core/rig/markers/mirror_plane.h"

#include "core/rig/markers/voxels.h"

#include <QQuaternion>

#include <algorithm>
#include <cmath>
#include <random>

namespace cw::standing {
namespace {

constexpr int pointCount = 12000;
constexpr int cellsAlong = 56, gridSide = cellsAlong + 6;
constexpr float tolerance = 0.02F;  // a mirrored point that lands this far from the surface has missed it
constexpr float slideStep = 0.012F;
constexpr int fewProbes = 200, manyProbes = 1200;

QVector3D inCells(QVector3D place) {
    return place * cellsAlong + QVector3D(1, 1, 1) * (gridSide / 2.0F);
}

int indexOf(int x, int y, int z) {
    return x + gridSide * (y + gridSide * z);
}

}  // namespace

SurfaceCloud::SurfaceCloud(const Mesh& mesh) {
    const Bounds box = boundsWithoutSpecks(mesh.positions, mesh.triangles);
    m_middle = box.middle();
    m_size = std::max({box.size().x(), box.size().y(), box.size().z()});
    if (std::isnormal(m_size) && std::isfinite(m_middle.length())) scatter(mesh, box);
    fillGrid();
}

void SurfaceCloud::scatter(const Mesh& mesh, const Bounds& box) {
    const auto cornersOf = [&](const Triangle& triangle) {
        const auto at = [&](int corner) { return (mesh.positions[triangle[corner]] - m_middle) / m_size; };
        return std::array{at(0), at(1), at(2)};
    };
    std::vector<double> areaUpTo;
    areaUpTo.reserve(mesh.triangles.size());
    double area = 0;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = cornersOf(triangle);
        if (holds(box, mesh.positions[triangle[0]]))
            area += std::sqrt(QVector3D::crossProduct(b - a, c - a).lengthSquared());
        areaUpTo.push_back(area);
    }
    if (!(area > 0)) return;
    constexpr double goldenShare = 0.6180339887498949;  // its multiples spread evenly, however few are taken
    std::minstd_rand random(mesh.triangles.size());
    const auto share = [&] { return float(random()) / float(std::minstd_rand::max()); };
    for (int point = 0; point < pointCount; ++point) {
        const auto found = std::ranges::lower_bound(areaUpTo, std::fmod(0.5 + point * goldenShare, 1) * area);
        const auto [a, b, c] = cornersOf(mesh.triangles[found - areaUpTo.begin()]);
        const float out = std::sqrt(share()), across = share();
        const QVector3D normal = QVector3D::crossProduct((b - a).normalized(), (c - a).normalized()).normalized();
        m_points.push_back({a + (b - a + (c - b) * across) * out, normal});
        m_centroid += m_points.back().place / pointCount;
    }
}

void SurfaceCloud::fillGrid() {
    m_nearest.assign(size_t(gridSide) * gridSide * gridSide, -1);
    std::vector<float> squares(m_nearest.size(), gridSide);
    for (int point = 0; point < int(m_points.size()); ++point) {
        const QVector3D place = inCells(m_points[point].place);
        const auto cellOn = [&](int axis) { return std::clamp(int(place[axis]), 1, gridSide - 2); };
        for (int z = cellOn(2) - 1; z <= cellOn(2) + 1; ++z)
            for (int y = cellOn(1) - 1; y <= cellOn(1) + 1; ++y)
                for (int x = cellOn(0) - 1; x <= cellOn(0) + 1; ++x) {
                    const QVector3D middle(float(x) + 0.5F, float(y) + 0.5F, float(z) + 0.5F);
                    const float square = (middle - place).lengthSquared();
                    if (square >= squares[indexOf(x, y, z)]) continue;
                    squares[indexOf(x, y, z)] = square;
                    m_nearest[indexOf(x, y, z)] = point;
                }
    }
}

MirrorPlane SurfaceCloud::rated(QVector3D normal, float offset, int probes) const {
    float sum = 0;
    for (int probe = 0; probe < std::min(probes, int(m_points.size())); ++probe) {
        const QVector3D from = m_points[probe].place;
        const QVector3D image = from - normal * (2 * (QVector3D::dotProduct(from, normal) - offset));
        const QVector3D cell = inCells(image);
        if (std::min({cell.x(), cell.y(), cell.z()}) < 0 || std::max({cell.x(), cell.y(), cell.z()}) >= gridSide)
            continue;
        const int nearest = m_nearest[indexOf(int(cell.x()), int(cell.y()), int(cell.z()))];
        if (nearest < 0) continue;
        const SurfacePoint& twin = m_points[nearest];
        sum += std::max(0.0F, 1 - std::abs(QVector3D::dotProduct(image - twin.place, twin.normal)) / tolerance);
    }
    return {normal, offset, sum / float(probes)};
}

MirrorPlane SurfaceCloud::slid(QVector3D normal, int steps, int probes) const {
    const float centre = QVector3D::dotProduct(m_centroid, normal);
    MirrorPlane best{normal, centre};
    for (int step = -steps; step <= steps; ++step)
        if (const MirrorPlane next = rated(normal, centre + float(step) * slideStep, probes);
            next.likeness > best.likeness)
            best = next;
    return best;
}

MirrorPlane SurfaceCloud::mirrorAcross(QVector3D normal) const {
    constexpr int steps = 12;  // a shield or a tail pulls the centroid no further aside
    MirrorPlane best = rated(normal, slid(normal, steps, 2 * fewProbes).offset, manyProbes);
    for (const float share : {0.5F, 0.25F, 0.125F})
        for (const float offset : {best.offset - share * slideStep, best.offset + share * slideStep})
            if (const MirrorPlane next = rated(normal, offset, manyProbes); next.likeness > best.likeness) best = next;
    return best;
}

MirrorPlane SurfaceCloud::mirrorAround(QVector3D up) const {
    constexpr int sweepDegrees = 4, steps = 2, rounds = 12;
    const auto turned = [](QVector3D normal, QVector3D axis, float degrees) {
        return QQuaternion::fromAxisAndAngle(axis, degrees).rotatedVector(normal).normalized();
    };
    const QVector3D first = QQuaternion::rotationTo({0, 1, 0}, up).rotatedVector({1, 0, 0});
    MirrorPlane best;
    for (int degrees = 0; degrees < 180; degrees += sweepDegrees)
        if (const MirrorPlane next = slid(turned(first, up, float(degrees)), steps, fewProbes);
            next.likeness > best.likeness)
            best = next;
    best = rated(best.normal, best.offset, manyProbes);
    float share = 0.5F;
    for (int round = 0; round < rounds; ++round) {
        const MirrorPlane was = best;
        const QVector3D level = QVector3D::crossProduct(up, was.normal);
        for (const float by : {-share, share})
            for (const MirrorPlane& next : {rated(turned(was.normal, up, by * sweepDegrees), was.offset, manyProbes),
                                            rated(turned(was.normal, level, by * sweepDegrees), was.offset, manyProbes),
                                            rated(was.normal, was.offset + by * slideStep, manyProbes)})
                if (next.likeness > best.likeness) best = next;
        if (best.likeness <= was.likeness) share /= 2;
    }
    return best;
}

}  // namespace cw::standing
