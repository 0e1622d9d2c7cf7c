#include "core/render/raster/projection.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"

#include <algorithm>
#include <cmath>

namespace cw::raster {

Projection::Projection(const QList<QVector3D>& positions, const QMatrix4x4& toScreen, int margin)
    : corners(positions.size()) {
    constexpr float farthestPlace = 1 << 20;  // px, at which a float still holds an eighth of one
    if (positions.isEmpty()) return;
    const QVector3D perX = toScreen.column(0).toVector3D(), perY = toScreen.column(1).toVector3D(),
                    perZ = toScreen.column(2).toVector3D(), shift = toScreen.column(3).toVector3D();
    const auto onScreen = [&](QVector3D point) {
        return perX * point.x() + perY * point.y() + perZ * point.z() + shift;
    };
    QVector3D low = onScreen(positions.first()), high = low;
    bool isNear = true;
    for (const QVector3D position : positions) {
        const QVector3D place = onScreen(position);
        isNear &= place.lengthSquared() < farthestPlace * farthestPlace;
        low = {std::min(low.x(), place.x()), std::min(low.y(), place.y()), std::min(low.z(), place.z())};
        high = {std::max(high.x(), place.x()), std::max(high.y(), place.y()), std::max(high.z(), place.z())};
    }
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
    std::ranges::transform(positions, corners.begin(), [&](QVector3D position) {
        const QVector3D place = (onScreen(position) - origin) * steps;
        return Corner{(int(place.x()) + 1) / 2, (int(place.y()) + 1) / 2, half + int(place.z())};
    });
}

}  // namespace cw::raster
