#pragma once

#include "widgets/common/canvas/canvas_tool.h"

#include <QPolygon>

namespace cw {

/// The pixels that a pencil or an eraser is taken through. Shift joins a click to the last, or keeps a drag straight.
class BrushPath {
public:
    void begin(QPoint pixel, const Pointer& pointer);
    /// False if that changes nothing.
    bool extend(QPoint pixel, const Pointer& pointer);
    void clear() { m_points.clear(); }
    [[nodiscard]] const QPolygon& points() const { return m_points; }

private:
    QPolygon m_points;
};

struct BrushDab {
    QPoint pixel{};
    int size = 1;        ///< px across
    QRect bounds{};      ///< of what can be painted
    QTransform toArt{};  ///< from those pixels
};

/// Outlines what a click would paint.
void drawBrushOutline(QPainter& painter, const Lens& lens, const Pointer& pointer, const BrushDab& dab);

}  // namespace cw
