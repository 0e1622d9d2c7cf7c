#include "widgets/framepick/easel/tools/paint_tools.h"

#include "core/recipe/touch_up_tools.h"
#include "core/sprite/paint/paint.h"

namespace cw {

void BrushTool::press(const Pointer& pointer) {
    m_path.begin(pixelUnder(pointer), pointer);
    m_erases = m_tip == Tip::Eraser || pointer.isSecondary;
    showStroke();
}

void BrushTool::drag(const Pointer& pointer) {
    if (m_path.extend(pixelUnder(pointer), pointer)) showStroke();
}

void BrushTool::showStroke() {
    const QRgb colour = m_erases ? erasingPaint : paintOf(ink());
    const Patch stroke = strokePaint(m_path.points(), kit().brushSize, colour, sight().paintable());
    sight().setDraft(takesPaintOff() ? withPaintTakenOff(editor().recipe(), target(), stroke)
                                     : withPaint(editor().recipe(), target(), stroke));
}

void BrushTool::release() {
    showStroke();  // a slower edit may have landed since
    sight().commit(takesPaintOff() ? tr("Take paint off") : m_erases ? tr("Erase") : tr("Draw"));
}

void BrushTool::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const {
    if (!pointer) return;
    drawBrushOutline(painter, lens, *pointer,
                     {pixelUnder(*pointer), kit().brushSize, sight().paintable(), sight().toArt(sight().space())});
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
