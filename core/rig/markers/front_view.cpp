#include "core/rig/markers/front_view.h"

#include <algorithm>
#include <cmath>

namespace cw::physique {
namespace {

/// A mesh that lies flat is measured by its grid, so that no walk over it takes more than some hundreds of steps.
float heightOf(const Solid& solid, float floor) {
    constexpr float fewestRows = 8;
    return std::max(solid.bounds().high.y() - floor, fewestRows * solid.voxels().step);
}

}  // namespace

FrontView::FrontView(const Solid& solid)
    : m_solid(solid), m_floor(0, plinthOf(solid).value_or(solid.bounds().low.y()), 0),
      m_height(heightOf(solid, m_floor.y())), m_step(solid.voxels().step / m_height),
      m_reach(std::min(std::max(-solid.bounds().low.x(), solid.bounds().high.x()) / m_height,
                       m_step * float(solid.voxels().size[0]))),
      m_origin(inShares(solid.voxels().origin)), m_width(solid.voxels().size[0]), m_rows(solid.voxels().size[1]) {
    const std::vector<float> likings = likingsOfLayers();
    m_columns.reserve(size_t(m_width) * m_rows);
    for (int first = 0; first < m_width * m_rows; ++first) m_columns.push_back(columnThrough(first, likings));
}

std::vector<float> FrontView::likingsOfLayers() const {
    constexpr float back = 0.04F, fading = 0.025F;  // behind the middle of the body
    std::vector<float> middles;
    for (int percent = 30; percent < 60; percent += 2)
        if (const auto deepest = m_solid.deepestAlong(inRigSpace({0, float(percent) / 100, 0}), {0, 0, 1}))
            middles.push_back(inShares(*deepest).z());
    const float middle = medianOf(middles, m_origin.z());
    std::vector<float> likings;
    for (int layer = 0; layer < m_solid.voxels().size[2]; ++layer) {
        const float behind = std::max(0.0F, middle - back - (m_origin.z() + float(layer) * m_step)) / fading;
        likings.push_back(1 / (1 + behind * behind));
    }
    return likings;
}

FrontView::Column FrontView::columnThrough(int first, const std::vector<float>& likings) const {
    const Voxels& voxels = m_solid.voxels();
    const auto depth = [&](int layer) { return voxels.depths[first + layer * m_width * m_rows]; };
    QVector3D image = voxels.middleOf(voxels.cellOf(first));
    image.setX(-image.x());
    const int twin = voxels.indexOf(voxels.cellAt(image));
    const auto paired = [&](int layer) {
        return std::min(depth(layer), voxels.depths[twin + layer * m_width * m_rows]);
    };
    constexpr float worthOfTwin = 3;  // a shin goes before the thicker tail behind it
    const auto merit = [&](int layer) { return (depth(layer) + worthOfTwin * paired(layer)) * likings[layer]; };
    int deepest = 0;
    for (int layer = 1; layer < voxels.size[2]; ++layer)
        if (depth(layer) > 0 && merit(layer) > merit(deepest)) deepest = layer;
    float pairedRadius = paired(deepest) / m_height;
    for (const int way : {-1, 1})
        while (depth(deepest) > 0 && depth(deepest + way) > depth(deepest)) {
            deepest += way;
            pairedRadius = std::max(pairedRadius, paired(deepest) / m_height);
        }
    if (depth(deepest) == 0) return {};
    const auto lastAbove = [&](float level, int way) {
        int layer = deepest;
        while (depth(layer + way) > level) layer += way;
        return m_origin.z() + (float(layer) + float(way) / 4) * m_step;
    };
    // Where the sides are nearer than the front and back, the depth is level for a stretch.
    const float level = std::max(0.0F, 0.85F * depth(deepest) - voxels.step / 2);
    return {depth(deepest) / m_height, pairedRadius, (lastAbove(level, -1) + lastAbove(level, 1)) / 2, lastAbove(0, -1),
            lastAbove(0, 1)};
}

const FrontView::Column& FrontView::columnAt(QVector2D spot) const {
    const QVector2D place = (spot - m_origin.toVector2D()) / m_step;
    const auto nearest = [](float at, int count) { return int(std::max(0.0F, std::min(at + 0.5F, float(count - 1)))); };
    return m_columns[nearest(place.x(), m_width) + m_width * nearest(place.y(), m_rows)];
}

float FrontView::radiusAt(QVector2D spot) const {
    const float x = (spot.x() - m_origin.x()) / m_step, y = (spot.y() - m_origin.y()) / m_step;
    if (!(x >= 0 && y >= 0 && x < float(m_width - 1) && y < float(m_rows - 1))) return 0;
    const auto inRow = [&](int row) {
        const Column* left = &m_columns[int(x) + m_width * row];
        return left[0].radius + (left[1].radius - left[0].radius) * (x - float(int(x)));
    };
    const float lower = inRow(int(y));
    return lower + (inRow(int(y) + 1) - lower) * (y - float(int(y)));
}

QVector3D FrontView::centreAt(QVector2D spot, float otherwise) const {
    const Column& column = columnAt(spot);
    return {spot, column.radius > 0 ? column.centre : otherwise};
}

std::pair<float, float> FrontView::chordAt(QVector2D spot) const {
    const Column& column = columnAt(spot);
    return {column.back, column.front};
}

float FrontView::runFrom(QVector3D point, QVector3D way, float most) const {
    const float hop = m_step / 2, surface = m_step / 6;  // the blended depth fades out beyond the surface
    float run = 0;
    while (run < most && depthAt(point + way * (run + hop)) > surface) run += hop;
    return std::min(run, most);
}

std::optional<float> plinthOf(const Solid& solid) {
    constexpr float highest = 0.2F, shins = 0.1F;  // of the height
    constexpr int overhang = 3;                    // the area of a base over that of the legs on it
    const Voxels& voxels = solid.voxels();
    const int rows = voxels.size[1], middle = voxels.cellAt({})[0];
    std::vector<int> areas(rows), onMiddle(rows);
    for (int z = 0; z < voxels.size[2]; ++z)
        for (int row = 0; row < rows; ++row) {
            const float* line = &voxels.depths[voxels.indexOf({0, row, z})];
            areas[row] += int(std::count_if(line, line + voxels.size[0], [](float depth) { return depth > 0; }));
            onMiddle[row] += int(line[middle] > 0);
        }
    for (int row = int(highest * float(rows)); row > 0; --row) {
        const auto above = areas.begin() + std::min(row + 2, rows - 1);
        const int legs = *std::max_element(above, std::min(above + int(shins * float(rows)) + 1, areas.end()));
        // Feet may be large and flat too, but they are two, and cover less than the body does.
        const bool isOnePiece = overhang * onMiddle[row] * onMiddle[row] > areas[row];
        if (legs > 0 && areas[row] > overhang * legs && isOnePiece &&
            areas[row] > *std::max_element(above, areas.end()))
            return voxels.middleOf({0, row, 0}).y() + voxels.step / 2;
    }
    return std::nullopt;
}

std::optional<BigHead> bigHeadOf(const FrontView& view, float fork) {
    constexpr float big = 0.15F;
    constexpr float shortestTrunk = 0.12F;  // a ball that sits right on the legs is a robot's chest
    BigHead head;
    float crown = 0;
    for (int row = 0; float(row) * view.step() < 1; ++row) {
        const QVector2D spot(0, float(row) * view.step());
        const float radius = view.radiusAt(spot);
        if (radius > big / 3) crown = spot.y();
        if (radius > head.radius) head = {spot, radius};
    }
    const bool isOnTop = head.centre.y() > 0.5F && crown < head.centre.y() + 1.2F * head.radius;
    if (head.radius > big && isOnTop && head.jaw() > fork + shortestTrunk) return head;
    return std::nullopt;
}

float medianOf(std::vector<float> values, float otherwise) {
    if (values.empty()) return otherwise;
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

}  // namespace cw::physique
