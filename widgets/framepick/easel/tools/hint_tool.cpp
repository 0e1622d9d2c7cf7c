#include "widgets/framepick/easel/tools/hint_tool.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/framepick/easel/tools/drawn_outline.h"

namespace cw {
namespace {

QColor colourOf(Hint::Kind kind) {
    return kind == Hint::Kind::Keep ? QColor(0x4ade80) : QColor(0xff5468);
}

/// In source px.
QPainterPath shapeOf(const Hint& hint, double radius) {
    QPainterPath path;
    if (hint.points.size() == 1) {
        path.addEllipse(hint.points.first(), radius, radius);
        return path;
    }
    path.addPolygon(hint.points);
    return QPainterPathStroker(QPen(Qt::black, 2 * radius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin))
        .createStroke(path);
}

}  // namespace

template <class Test> void HintTool::removeLast(Test isMeant) {
    Matte matte = editor().matte();
    for (qsizetype index = matte.hints.size() - 1; index >= 0; --index)
        if (matte.hints[index].frame == sight().frame() && isMeant(matte.hints[index])) {
            matte.hints.removeAt(index);
            return editor().editMatte(tr("Delete stroke"), matte);
        }
}

bool HintTool::canRemove() const {
    return std::ranges::count(editor().matte().hints, sight().frame(), &Hint::frame) > 0;
}

void HintTool::remove() {
    removeLast([](const Hint&) { return true; });
}

void HintTool::press(const Pointer& pointer) {
    const double perLogical = pointer.perLogical / sight().toArt(Layer::Space::Source).m22();  // source px
    if (pointer.isSecondary)
        return removeLast([&, place = placeIn(Layer::Space::Source, pointer)](const Hint& hint) {
            return shapeOf(hint, std::max(hint.radius, handleReach * perLogical)).contains(place);
        });
    m_stroke = Hint{m_kind, sight().frame(), {}, std::max(1.0, kit().hintSize * perLogical / 2)};
    drag(pointer);
}

void HintTool::drag(const Pointer& pointer) {
    const QPointF place = placeIn(Layer::Space::Source, pointer);
    if (!m_stroke || !QRectF({}, editor().frameSize()).contains(place)) return;
    // A hand that trembles in a click has still made a click.
    if (m_stroke->points.isEmpty() || QLineF(m_stroke->points.last(), place).length() > m_stroke->radius / 2)
        m_stroke->points.append(place);
}

void HintTool::release() {
    const std::optional<Hint> stroke = std::exchange(m_stroke, {});
    if (!stroke || stroke->points.isEmpty()) return;
    Matte matte = editor().matte();
    matte.hints.append(*stroke);
    editor().editMatte(m_kind == Hint::Kind::Keep ? tr("Keep") : tr("Remove"), matte);
}

void HintTool::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const {
    constexpr double leastRadius = 3;  // logical px; a fine stroke must still be found when zoomed out
    constexpr int strokeAlpha = 170;
    const QTransform toArt = sight().toArt(Layer::Space::Source), toScreen = toArt * lens.toScreen();
    QList<Hint> hints = editor().matte().hints;
    if (m_stroke) hints.append(*m_stroke);
    for (const Hint& hint : std::as_const(hints)) {
        if (hint.frame != sight().frame() || hint.points.isEmpty()) continue;
        const QPainterPath shape = shapeOf(hint, std::max(hint.radius, leastRadius * lens.ratio / toScreen.m22()));
        QColor colour = colourOf(hint.kind);
        colour.setAlpha(strokeAlpha);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillPath(toScreen.map(shape), colour);
        QPainterPath spine;  // shows on a backdrop of the stroke's own colour
        spine.addPolygon(hint.points);
        drawOutline(painter, lens, toArt.map(hint.points.size() == 1 ? shape : spine), colourOf(hint.kind));
    }
    if (!pointer) return;
    QPainterPath brush;
    const double radius = kit().hintSize * pointer->perLogical / 2;
    brush.addEllipse(pointer->at, radius, radius);
    drawOutline(painter, lens, brush, colourOf(m_kind));
}

}  // namespace cw
