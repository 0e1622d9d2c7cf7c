#include "core/pixel/grid/lost_detail.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

constexpr int cellsVisited = 20'000;
constexpr int grain = 24;      // 8-bit levels that noise and shading may reach inside a cell
constexpr double reach = 0.2;  // of a cell, from its centre

int clearContrast(QRgb one, QRgb other) {
    one = qPremultiply(one), other = qPremultiply(other);
    return std::max({grain, std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other)), std::abs(qAlpha(one) - qAlpha(other))}) -
           grain;
}

}  // namespace

double lostDetail(const QImage& picture, const Grid& grid) {
    const QSize size = grid.size();
    const auto pixelIn = [&](int x, int y, double across, double down) {
        const QPointF shift = grid.shifts.empty() ? QPointF() : grid.shifts[size_t(y) * size.width() + x];
        return picture.pixel(std::clamp(int(std::lerp(grid.columns[x], grid.columns[x + 1], 0.5 + across) + shift.x()),
                                        0, picture.width() - 1),
                             std::clamp(int(std::lerp(grid.rows[y], grid.rows[y + 1], 0.5 + down) + shift.y()), 0,
                                        picture.height() - 1));
    };
    const qint64 cells = qint64(size.width()) * size.height();
    double inside = 0, between = 255;  // so that a few specks in a faint picture decide nothing
    for (qint64 index = 0; index < cells; index += (cells / cellsVisited) | 1) {
        const int x = int(index % size.width()), y = int(index / size.width());
        const QRgb centre = pixelIn(x, y, 0, 0);
        inside += clearContrast(pixelIn(x, y, -reach, 0), pixelIn(x, y, reach, 0)) +
                  clearContrast(pixelIn(x, y, 0, -reach), pixelIn(x, y, 0, reach));
        if (x > 0) between += clearContrast(centre, pixelIn(x - 1, y, 0, 0));
        if (y > 0) between += clearContrast(centre, pixelIn(x, y - 1, 0, 0));
    }
    return inside / between;
}

}  // namespace cw
