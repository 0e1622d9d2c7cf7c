#include "core/render/raster/projection.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/base/wide.h"

#include <algorithm>
#include <cmath>

namespace cw::raster {
namespace {

using Place = std::array<float, 4>;  // the fourth only fills the register

/// `flaws` stays 0 while all places are finite.
void widen(Place& least, Place& most, Place& flaws, const Place& place) {
    CW_LANES
    for (size_t axis = 0; axis < place.size(); ++axis) {
        const float along = place[axis], low = least[axis], high = most[axis];
        least[axis] = low < along ? low : along;
        most[axis] = high > along ? high : along;
        flaws[axis] += along * 0;
    }
}

}  // namespace

Projection::Projection(const QList<QVector3D>& positions, const QMatrix4x4& toScreen, int margin)
    : corners(positions.size()) {
    constexpr float farthestPlace = 1 << 20;  // px, at which a float still holds an eighth of one
    if (positions.isEmpty()) return;
    std::array<Place, 4> columns;
    for (int column = 0; column < 4; ++column)
        std::copy_n(toScreen.constData() + 4 * column, 4, columns[column].begin());
    std::vector<Place> places(corners.size());
    std::ranges::transform(positions, places.begin(), [&](QVector3D point) {
        const float x = point.x(), y = point.y(), z = point.z();
        Place place;
        CW_LANES
        for (size_t axis = 0; axis < place.size(); ++axis)
            place[axis] = columns[0][axis] * x + columns[1][axis] * y + columns[2][axis] * z + columns[3][axis];
        return place;
    });
    // Several at a time, or each comparison would wait for the one before.
    places.resize((places.size() + 3) / 4 * 4, places.front());
    std::array<Place, 4> leasts, mosts, flaws{};
    leasts.fill(places.front());
    mosts.fill(places.front());
    for (size_t first = 0; first < places.size(); first += 4)
        for (size_t lane = 0; lane < 4; ++lane) widen(leasts[lane], mosts[lane], flaws[lane], places[first + lane]);
    Place least = places.front(), most = least, flaw{};
    for (size_t lane = 0; lane < 4; ++lane)
        for (const Place& bound : {leasts[lane], mosts[lane]}) widen(least, most, flaw, bound);
    places.resize(corners.size());
    const QVector3D low(least[0], least[1], least[2]), high(most[0], most[1], most[2]);
    const bool isNear = flaws == std::array<Place, 4>() && std::max(low.length(), high.length()) < farthestPlace;
    const QVector3D size = high - low;
    if (!isNear || std::max(size.x(), size.y()) > limits::pictureSide)
        throw Error(QObject::tr("The model"),
                    QObject::tr("In one pose it is over %1 pixels across.").arg(limits::pictureSide),
                    QObject::tr("Ask for a smaller height, or check the model for parts that fly off."));

    box = QRect(QPoint(int(std::floor(low.x())), int(std::floor(low.y()))),
                QPoint(int(std::floor(high.x())), int(std::floor(high.y()))))
              .adjusted(-margin, -margin, margin, margin);
    farthest = low.z();
    constexpr int half = greatestDepth / 2;
    pixelsPerDepth = std::max({size.z(), float(box.width()), float(box.height())}) / half;
    const QVector3D origin(float(box.left()), float(box.top()), low.z());
    const QVector3D steps(2 * subpixels, 2 * subpixels, 1 / pixelsPerDepth);
    std::ranges::transform(places, corners.begin(), [&](const Place& onScreen) {
        const QVector3D place = (QVector3D(onScreen[0], onScreen[1], onScreen[2]) - origin) * steps;
        return Corner{(int(place.x()) + 1) / 2, (int(place.y()) + 1) / 2, half + int(place.z())};
    });
}

}  // namespace cw::raster
