#pragma once

#include "widgets/common/viewport/vantage.h"

class QPainter;

/// What sits in the corners of a 3D view, in logical px.
namespace cw::viewing {

/// The three axes as the vantage sees them, at the top right.
[[nodiscard]] QRectF compassArea(const Vantage& vantage);
void drawCompass(QPainter& painter, const Vantage& vantage);
/// The yaw and pitch that look from the end of the axis at `place`, or from its other end if that is the view already.
[[nodiscard]] std::optional<QPointF> compassTurnAt(const Vantage& vantage, QPointF place);

/// The heat ramp under a bone's name, at the bottom left.
[[nodiscard]] QRectF legendArea(const Vantage& vantage);
void drawLegend(QPainter& painter, const Vantage& vantage, const QString& title);

}  // namespace cw::viewing
