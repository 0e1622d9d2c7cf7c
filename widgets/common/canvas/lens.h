#pragma once

#include <QRect>
#include <QTransform>

namespace cw {

/// How art lies on a widget. It counts screen pixels, not logical ones, so that each pixel of the art is an equal
/// square at any display ratio.
struct Lens {
    double zoom = 1;   ///< screen px to a px of art: a whole number, or one over a whole number
    QPoint origin{};   ///< where the art's (0, 0) is
    QRect area{};      ///< the whole widget
    double ratio = 1;  ///< screen px to a logical one

    [[nodiscard]] QTransform toScreen() const { return {zoom, 0, 0, zoom, double(origin.x()), double(origin.y())}; }
    /// In whole screen px.
    [[nodiscard]] int logical(double length) const { return qRound(length * ratio); }
};

}  // namespace cw
