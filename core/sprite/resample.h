#pragma once

#include <QImage>

namespace cw {

/// A picture that belongs at `place` on a canvas that is otherwise clear.
struct Patch {
    QImage picture;  ///< straight alpha; null if there is nothing to show
    QPoint place;

    [[nodiscard]] QRect box() const { return {place, picture.size()}; }
};

/// The smallest part of `patch` that holds all its visible pixels.
[[nodiscard]] Patch trimmed(const Patch& patch);

/// Scales `patch` by `scale` about the point `origin` of its canvas, which becomes the new canvas's (0, 0).
/// Filtered premultiplied, so that clear pixels lend no colour.
[[nodiscard]] Patch resampled(const Patch& patch, QPointF origin, double scale);

/// Flipped from left to right about its canvas's x = 0.
[[nodiscard]] Patch mirrored(const Patch& patch);

/// The part `area` of the patch's canvas.
[[nodiscard]] QImage onCanvas(const Patch& patch, const QRect& area);

}  // namespace cw
