#pragma once

#include "core/sprite/still/still_figure.h"

#include <QMarginsF>

namespace cw {

/// How a figure is to stand on a canvas.
struct StillSetting {
    QSize canvas{};
    QMarginsF room{};  ///< about the figure as it is shown, in its heights
    double size = 1;   ///< of the largest that leaves that room
    QRgb key = 0;
    bool isMirrored = false;
    bool isPixelArt = false;
    bool floats = false;  ///< it is centred, and stands on nothing
};

/// In the canvas's px.
struct StillLayout {
    QImage picture{};  ///< opaque
    QRect figure{};
    QRectF room{};
    int ground = 0;  ///< the row below the soles
    double scale = 1;
    QList<Contact> contacts{};   ///< the figure's own
    QList<Contact> overflows{};  ///< where it meets the canvas's edge
};

[[nodiscard]] StillLayout layOut(const StillFigure& figure, const StillSetting& setting);

/// Opaque, on that colour.
[[nodiscard]] QImage flattened(QImage picture, QRgb key);

/// Width over height of the canvas on which the figure would be largest for its area.
[[nodiscard]] double bestShapeFor(const StillFigure& figure, const QMarginsF& room);

}  // namespace cw
