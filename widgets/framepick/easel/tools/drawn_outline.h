#pragma once

#include <QLineF>
#include <QPainterPath>
#include <QPolygonF>

namespace cw {

/// What a drag through `points` encloses. One that goes straight encloses nothing, so it stands for its box.
[[nodiscard]] inline QPolygonF enclosedBy(const QPolygonF& points) {
    constexpr double straight = 0.75;  // of the way travelled; a hand-drawn diagonal gets further than this
    double way = 0;
    for (qsizetype index = 1; index < points.size(); ++index) way += QLineF(points[index - 1], points[index]).length();
    if (points.isEmpty() || QLineF(points.first(), points.last()).length() < straight * way) return points;
    return QRectF(QRectF(points.first(), points.last()).normalized().toAlignedRect());
}

[[nodiscard]] inline QPainterPath closedPath(const QPolygonF& outline) {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    path.addPolygon(outline);
    path.closeSubpath();
    return path;
}

[[nodiscard]] inline QPointF keptWithin(const QRectF& area, QPointF point) {
    return {std::clamp(point.x(), area.left(), area.right()), std::clamp(point.y(), area.top(), area.bottom())};
}

}  // namespace cw
