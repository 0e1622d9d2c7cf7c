#pragma once

#include "core/sprite/resample.h"

#include <QPolygonF>

namespace cw {

/// Pixels that are lifted, turned about their middle and put down elsewhere.
struct LassoMove {
    QPolygonF outline{};
    QPoint shift{};
    double degrees = 0;  ///< clockwise

    /// A corner between pixels, so that a quarter turn loses none.
    [[nodiscard]] QPointF middle() const { return outline.boundingRect().center().toPoint(); }
    [[nodiscard]] QTransform transform() const;
    bool operator==(const LassoMove&) const = default;
};

enum class Turning { Nearest, Smooth };

/// The paint that makes the move on `picture`. It leaves a hole, and clear pixels that it carries cover nothing.
[[nodiscard]] Patch lassoPaint(const Patch& picture, const LassoMove& move, Turning turning);

}  // namespace cw
