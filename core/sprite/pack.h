#pragma once

#include "core/base/error.h"
#include "core/sprite/animation.h"

namespace cw {

/// Animations on one picture, with one cell size and one pivot.
struct Sheet {
    QImage picture;
    QSize cellSize;
    QPoint pivot;
    QList<Animation> animations;
    QList<QPoint> places;  ///< the top left corner of every cell of every animation, in order
};

/// Lays the cells out on a grid with a margin of 1 px and a spacing of 2 px, into which their edges are copied.
/// Equal cells share a place, and clear pixels take the nearest visible colour, so that filtering shows no halo.
/// Throws Error, naming `name`, if the picture would be over the size limit.
[[nodiscard]] Sheet pack(const QList<Animation>& animations, const QString& name);

[[nodiscard]] Error sheetTooLarge(const QString& name);

}  // namespace cw
