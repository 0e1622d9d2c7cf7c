#pragma once

#include "core/render/raster/sample_grid.h"

#include <QList>
#include <QMatrix4x4>
#include <QRect>

namespace cw::raster {

/// Vertices as a sample grid takes them.
struct Projection {
    /// `margin` is the px that stay clear on each side. Throws Error if it is larger than a picture may be.
    Projection(const QList<QVector3D>& positions, const QMatrix4x4& toScreen, int margin);

    /// On the screen.
    [[nodiscard]] QVector3D placeOf(const Corner& corner) const {
        return {float(box.left()) + float(corner.x) / subpixels, float(box.top()) + float(corner.y) / subpixels,
                farthest + float(corner.depth - greatestDepth / 2.0) * pixelsPerDepth};
    }

    QRect box;
    std::vector<Corner> corners;  ///< from the corner of `box`, and in the nearer half of all depths
    float pixelsPerDepth = 1;
    float farthest = 0;  ///< the z on the screen that has half of greatestDepth
};

}  // namespace cw::raster
