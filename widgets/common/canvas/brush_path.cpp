#include "widgets/common/canvas/brush_path.h"

#include "core/sprite/paint/shapes.h"
#include "widgets/common/canvas/drawing.h"

#include <QBitmap>
#include <QPainterPath>

namespace cw {

void BrushPath::begin(QPoint pixel, const Pointer& pointer) {
    const bool joins = pointer.modifiers.testFlag(Qt::ShiftModifier) && !m_points.isEmpty();
    m_points = {joins ? m_points.last() : pixel, pixel};
}

bool BrushPath::extend(QPoint pixel, const Pointer& pointer) {
    if (m_points.isEmpty() || m_points.last() == pixel) return false;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) m_points.resize(1);
    m_points.append(pixel);
    return true;
}

void drawBrushOutline(QPainter& painter, const Lens& lens, const Pointer& pointer, const BrushDab& dab) {
    constexpr int leastShown = 6;  // logical px; a smaller outline would hide what it is about to paint
    if (dab.size < leastShown * pointer.perLogical) return;
    const Patch paint = strokePaint({dab.pixel}, dab.size, qRgb(0, 0, 0), dab.bounds);
    if (paint.picture.isNull()) return;
    QPainterPath shape;
    shape.addRegion(QRegion(QBitmap::fromImage(paint.picture.createAlphaMask())).translated(paint.place));
    drawOutline(painter, lens, dab.toArt.map(shape.simplified()), Qt::white);
}

}  // namespace cw
