#pragma once

#include "widgets/common/canvas/lens.h"

#include <QColor>
#include <QImage>

namespace cw {

/// What shows through clear pixels: the picture if there is one, else the colour if it is valid, else a checker.
struct Underlay {
    QColor colour{};
    QImage picture{};  ///< solid

    /// The picture repeats, with its middle at the origin of `toArt`.
    void paint(QPainter& painter, const Lens& lens, const QTransform& toArt = {}) const;
    /// Near black or near white, whichever stands out.
    [[nodiscard]] QColor contrast() const;
};

}  // namespace cw
