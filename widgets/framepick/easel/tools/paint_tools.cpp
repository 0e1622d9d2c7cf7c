#include "widgets/framepick/easel/tools/paint_tools.h"

#include "core/recipe/touch_up_tools.h"
#include "core/sprite/paint/paint.h"
#include "widgets/common/canvas/drawing.h"

#include <QBitmap>
#include <QPainterPath>

namespace cw {

void BrushTool::press(const Pointer& pointer) {
    const bool joins = pointer.modifiers.testFlag(Qt::ShiftModifier) && !m_points.isEmpty();
    m_points = {joins ? m_points.last() : pixelUnder(pointer), pixelUnder(pointer)};
    m_erases = m_tip == Tip::Eraser || pointer.isSecondary;
    showStroke();
}

void BrushTool::drag(const Pointer& pointer) {
    if (m_points.isEmpty() || m_points.last() == pixelUnder(pointer)) return;
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) m_points.resize(1);
    m_points.append(pixelUnder(pointer));
    showStroke();
}

void BrushTool::showStroke() {
    const QRgb colour = m_erases ? erasingPaint : paintOf(ink());
    const Patch stroke = strokePaint(m_points, kit().brushSize, colour, sight().paintable());
    sight().setDraft(takesPaintOff() ? withPaintTakenOff(editor().recipe(), target(), stroke)
                                     : withPaint(editor().recipe(), target(), stroke));
}

void BrushTool::release() {
    showStroke();  // a slower edit may have landed since
    sight().commit(takesPaintOff() ? tr("Take paint off") : m_erases ? tr("Erase") : tr("Draw"));
}

void BrushTool::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const {
    constexpr int leastShown = 6;  // logical px; a smaller outline would hide what it is about to paint
    if (!pointer || kit().brushSize < leastShown * pointer->perLogical) return;
    const Patch dab = strokePaint({pixelUnder(*pointer)}, kit().brushSize, qRgb(0, 0, 0), sight().paintable());
    if (dab.picture.isNull()) return;
    QPainterPath shape;
    shape.addRegion(QRegion(QBitmap::fromImage(dab.picture.createAlphaMask())).translated(dab.place));
    drawOutline(painter, lens, sight().toArt(sight().space()).map(shape.simplified()), Qt::white);
}

void PickerTool::drag(const Pointer& pointer) {
    const Sight::Picture shown = sight().picture();
    const QPointF place = shown.toArt.inverted().map(pointer.at);
    const QRgb colour = pixelAt({shown.still.patch.picture, {}}, {qFloor(place.x()), qFloor(place.y())});
    if (qAlpha(colour) > 0) kit().colour = QColor::fromRgba(colour);
}

void FillTool::release() {
    const Fill fill{pixelUnder(m_click), kit().tolerance, m_click.isSecondary ? erasingPaint : paintOf(ink())};
    editor().derive(tr("Fill"), [fill, on = target()](const Cutouts& cutouts, const Recipe& recipe, const Job& job) {
        return withFill(cutouts, recipe, on, fill, job);
    });
}

}  // namespace cw
