#pragma once

#include "core/sprite/style/pixel_offsets.h"

namespace cw {

struct PixelGuide {
    QPointF phase{};   ///< px by which the origin is moved, to lie on a corner of the cells
    double zoom = 1;   ///< times the scale, to undo the rounding of the height
    double scale = 0;  ///< with that zoom
    QRect box{};
    cv::Mat2f offsets{};  ///< see offsetsFor()
    Patch likeness{};     ///< see likenessOf()
    bool hasCells = false;
    int exactSide = 0;  ///< px of a cell, if the art is native or an exact enlargement; then only `phase` is set
};

namespace pixels {

/// The cut-out at the size at which frames are compared.
[[nodiscard]] Patch likenessOf(const Patch& cutout, QPointF origin, double scale);

/// Finds the parts of a frame that the guide has too, unturned and unbent, wherever they have moved.
[[nodiscard]] Leads leadsOf(const PixelGuide& guide, const Patch& likeness, const QRect& box);

}  // namespace pixels
}  // namespace cw
