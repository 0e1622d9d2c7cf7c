#include "core/rig/markers/solid.h"

#include <QQuaternion>

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int cellsAlong = 144;  // a slim wrist is then three or four cells across

/// The depths along the part of a line that can meet the grid, half a cell apart.
struct Sounding {
    QVector3D first, hop;
    int start = 0;  ///< the sample at the point that was asked about; it may lie beyond either end
    std::vector<float> depths{};

    Sounding(const Voxels& voxels, QVector3D point, QVector3D sight) : hop(sight.normalized() * voxels.step / 2) {
        const QVector3D corner = voxels.middleOf(voxels.size), middle = (voxels.origin + corner) / 2;
        const int half = int(((corner - voxels.origin) / voxels.step).length()) + 1;
        const float toMiddle = QVector3D::dotProduct(middle - point, sight.normalized()) / voxels.step * 2;
        if (!std::isfinite(toMiddle)) return;
        first = point + hop * (std::round(toMiddle) - float(half));
        start = half - int(std::clamp(std::round(toMiddle), -float(half), float(half)));
        for (int sample = 0; sample <= 2 * half; ++sample) depths.push_back(voxels.depthAt(at(float(sample))));
    }
    [[nodiscard]] QVector3D at(float sample) const { return first + hop * sample; }
    [[nodiscard]] bool isInside(int sample) const {
        return sample >= 0 && sample < int(depths.size()) && depths[sample] > 0;
    }
    [[nodiscard]] std::optional<int> nearestInside() const {
        for (int away = 0; away < int(depths.size()); ++away)
            for (const int sample : {start - away, start + away})
                if (isInside(sample)) return sample;
        return std::nullopt;
    }
    /// The first and last sample of the stretch of solid round `sample`.
    [[nodiscard]] std::pair<int, int> chordAt(int sample) const {
        int from = sample, to = sample;
        while (isInside(from - 1)) --from;
        while (isInside(to + 1)) ++to;
        return {from, to};
    }
};

std::optional<QVector3D> centredAlong(const Voxels& voxels, QVector3D point, QVector3D sight) {
    const Sounding line(voxels, point, sight);
    const std::optional<int> nearest = line.nearestInside();
    if (!nearest) return std::nullopt;
    const auto [from, to] = line.chordAt(*nearest);
    const float deepest = *std::max_element(line.depths.begin() + from, line.depths.begin() + to + 1);
    constexpr float longestAcross = 3;  // radii: a longer chord runs along a limb, or through more than one
    if (float(to - from) * voxels.step / 2 <= longestAcross * (deepest + voxels.step))
        return line.at(float(from + to) / 2);
    // So go deeper only for as long as the depth grows steeply.
    constexpr int lookAhead = 3;
    constexpr float leastSlope = 0.25F;
    const auto risesTo = [&](int sample, int way) {
        return line.isInside(sample + way * lookAhead) &&
               line.depths[sample + way * lookAhead] - line.depths[sample] > leastSlope * lookAhead * voxels.step / 2;
    };
    int sample = *nearest;
    const int way = risesTo(sample, 1) ? 1 : -1;
    while (risesTo(sample, way)) sample += way;
    return line.at(float(sample == *nearest ? sample : sample + way));
}

/// The middle of the shortest chord through `point` square to `sight`, unless that is longer than `widest`.
QVector3D centredAcross(const Voxels& voxels, QVector3D point, QVector3D sight, float widest) {
    constexpr int directions = 12;
    const QQuaternion view = QQuaternion::rotationTo({0, 0, 1}, sight);
    QVector3D centre = point;
    for (int turn = 0; turn < directions; ++turn) {
        const QQuaternion roll = QQuaternion::fromAxisAndAngle(0, 0, 1, 180.0F * float(turn) / directions);
        const Sounding line(voxels, point, (view * roll).rotatedVector({1, 0, 0}));
        const auto [from, to] = line.chordAt(line.start);
        const float width = float(to - from) * voxels.step / 2;
        if (!line.isInside(line.start) || width >= widest) continue;
        widest = width;
        centre = line.at(float(from + to) / 2);
    }
    return centre;
}

}  // namespace

Solid::Solid(const Mesh& mesh, const Job& job)
    : m_bounds(boundsWithoutSpecks(mesh.positions, mesh.triangles)),
      m_voxels(std::make_shared<const Voxels>(voxelsOf(mesh, m_bounds, cellsAlong, job))) {}

std::optional<QVector3D> Solid::limbCentre(QVector3D point, QVector3D sight) const {
    const std::optional<QVector3D> crossing = centredAlong(*m_voxels, point, sight);
    if (!crossing) return std::nullopt;
    constexpr float widestLimb = 0.15F;  // of the height
    return centredAlong(*m_voxels, centredAcross(*m_voxels, *crossing, sight, widestLimb * m_bounds.size().y()), sight);
}

std::optional<QVector3D> Solid::deepestAlong(QVector3D point, QVector3D sight) const {
    const Sounding line(*m_voxels, point, sight);
    const auto deepest = std::ranges::max_element(line.depths);
    if (deepest == line.depths.end() || *deepest == 0) return std::nullopt;
    // Where the sides are nearer than the front and back, the depth is level for a stretch.
    const float level = std::max(*deepest - m_voxels->step / 2, *deepest / 2);
    auto from = deepest, to = deepest;
    while (from != line.depths.begin() && *(from - 1) >= level) --from;
    while (to + 1 != line.depths.end() && *(to + 1) >= level) ++to;
    return line.at(float((from - line.depths.begin()) + (to - line.depths.begin())) / 2);
}

}  // namespace cw
