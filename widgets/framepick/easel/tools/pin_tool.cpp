#include "widgets/framepick/easel/tools/pin_tool.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/easel/tools/drawn_outline.h"

namespace cw {

void PinTool::unpin(qsizetype index) {
    Recipe recipe = editor().recipe();
    recipe.touchUp.pins.removeAt(index);
    editor().edit(tr("Unpin"), recipe);
}

void PinTool::press(const Pointer& pointer) {
    if (!pointer.isSecondary) return drag(pointer);
    const QList<QPolygonF> places = sight().pinPlaces().value_or(QList<QPolygonF>());
    for (qsizetype index = places.size() - 1; index >= 0; --index)
        if (places[index].containsPoint(placeIn(Layer::Space::Source, pointer), Qt::WindingFill)) return unpin(index);
}

void PinTool::drag(const Pointer& pointer) {
    if (!pointer.isSecondary)
        m_path.append(keptWithin({{}, editor().frameSize()}, placeIn(Layer::Space::Source, pointer)));
}

void PinTool::release() {
    constexpr int leastSide = 6;  // source px; less is a slip of the hand, and too little to follow
    QPolygon outline = enclosedBy(std::exchange(m_path, {})).toPolygon();
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (std::min(outline.boundingRect().width(), outline.boundingRect().height()) < leastSide) return;
    Recipe recipe = editor().recipe();
    recipe.touchUp.pins.append({sight().frame(), outline});
    editor().edit(tr("Pin"), recipe);
}

void PinTool::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>&) const {
    const QTransform toArt = sight().toArt(Layer::Space::Source);
    const Recipe& recipe = editor().recipe();
    drawOutline(painter, lens, closedPath(toArt.map(enclosedBy(m_path))), colours().accent, Qt::DashLine);
    const QList<QPolygonF> places = sight().pinPlaces().value_or(QList<QPolygonF>());
    for (qsizetype index = 0; index < places.size(); ++index) {
        const Pin& pin = recipe.touchUp.pins[index];
        const bool isFound = !places[index].isEmpty();
        const QTransform guess = frameToFrame(recipe, Layer::Space::Source, pin.frame, sight().frame());
        const QPolygonF outline = toArt.map(isFound ? places[index] : guess.map(QPolygonF(pin.outline)));
        const QColor colour =
            isFound ? ThemeColours().accent : ThemeColours().danger;  // on the art, whatever the theme
        drawOutline(painter, lens, closedPath(outline), colour, isFound ? Qt::SolidLine : Qt::DashLine);
        drawCaption(painter, lens, outline.boundingRect().topLeft(),
                    isFound ? tr("From frame %1").arg(pin.frame) : tr("Not found here"), colour);
    }
}

}  // namespace cw
