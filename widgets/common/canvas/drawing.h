#pragma once

#include "widgets/common/canvas/lens.h"

#include <QMap>
#include <QPainter>

/// Drawing on a widget in screen pixels.
namespace cw {

/// Makes the painter's unit one screen pixel. At a fractional ratio a child widget may start between two of them.
void useScreenPixels(QPainter& painter);

struct ArtLook {
    QColor tint = Qt::transparent;  ///< laid over the art's colours
    bool isHard = false;            ///< a pixel is solid or clear, whichever it is nearer to
    bool isRough = false;           ///< shrunk more quickly, so that a line of one pixel may be missed
    double opacity = 1;
    QColor light{};            ///< if it is valid, it multiplies the art's colours
    QMap<QRgb, QRgb> swaps{};  ///< of a variant; they come before all the above
};

/// Draws a straight-alpha picture that `toArt` scales, flips or shifts. The cost follows the pixels on screen.
void drawArt(QPainter& painter, const Lens& lens, const QImage& picture, const QTransform& toArt,
             const ArtLook& look = {});

/// Pixel art in the middle of `room`, in logical px, at the greatest whole zoom or whole fraction that fits.
void drawWhole(QPainter& painter, const QRectF& room, const QImage& picture, const ArtLook& look = {});

/// A thin line round a shape that is given in art px, which shows on any colour.
void drawOutline(QPainter& painter, const Lens& lens, const QPainterPath& shape, const QColor& colour,
                 Qt::PenStyle style = Qt::SolidLine);

/// A dot to take hold of, at a point of the art.
void drawHandle(QPainter& painter, const Lens& lens, QPointF point, const QColor& colour);

/// A few words on a plate whose bottom left corner is at a point of the art.
void drawCaption(QPainter& painter, const Lens& lens, QPointF corner, const QString& text, const QColor& colour);

}  // namespace cw
