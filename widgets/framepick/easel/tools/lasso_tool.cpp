#include "widgets/framepick/easel/tools/lasso_tool.h"

#include "core/recipe/touch_up_tools.h"
#include "core/sprite/paint/paint.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/common/theme.h"
#include "widgets/framepick/easel/tools/drawn_outline.h"

namespace cw {

bool LassoTool::hasSelection() const {
    // After an undo the pixels are no longer where the outline is.
    return !m_move.outline.isEmpty() && (!m_lifted || m_lifted->after == editor().recipe().touchUp);
}

void LassoTool::deselect() {
    m_move = {};
    m_lifted.reset();
}

void LassoTool::putDown() {
    m_move = {outline()};
    m_lifted.reset();
}

bool LassoTool::isDraftRough() const {
    constexpr double mostSmoothed = 400 * 400;  // px; more could not follow the pointer
    const QRectF box = m_move.outline.boundingRect();
    return turningIn(sight().space()) == Turning::Smooth && m_move.degrees != 0 &&
           box.width() * box.height() > mostSmoothed;
}

QPointF LassoTool::placeOf(const Pointer& pointer) const {
    const QPointF place = placeIn(sight().space(), pointer);
    return m_grip == Grip::Turning ? place : keptWithin(sight().paintable(), place);
}

QPointF LassoTool::handle(double perLogical) const {
    constexpr double stalk = 18;  // logical px
    return m_move.transform().map(
        QPointF(m_move.outline.boundingRect().right() + stalk * perLogical, m_move.middle().y()));
}

LassoTool::Grip LassoTool::gripAt(const Pointer& pointer) const {
    if (!hasSelection()) return Grip::Enclosing;
    const QPointF place = placeIn(sight().space(), pointer);
    if (QLineF(place, handle(pointer.perLogical)).length() <= handleReach * pointer.perLogical) return Grip::Turning;
    return outline().containsPoint(place, Qt::WindingFill) ? Grip::Moving : Grip::Enclosing;
}

void LassoTool::press(const Pointer& pointer) {
    m_grip = gripAt(pointer);
    m_path = {placeOf(pointer)};
    if (m_grip == Grip::Enclosing) return deselect();
    if (kit().isOnAllFrames) putDown();
    const TouchUp& touchUp = editor().recipe().touchUp;
    if (!m_lifted) m_lifted = Lifted{sight().cutout(), touchUp, touchUp};
    m_moveAtPress = m_move;
}

void LassoTool::drag(const Pointer& pointer) {
    constexpr double snap = 15;  // degrees
    const QPointF place = placeOf(pointer), middle = m_move.middle() + m_move.shift;
    if (m_grip == Grip::Enclosing) return m_path.append(place);
    if (!m_lifted) return;
    if (m_grip == Grip::Moving) {
        m_move.shift = m_moveAtPress.shift + (place - m_path.first()).toPoint();
    } else {
        const double degrees = m_moveAtPress.degrees + QLineF(middle, place).angleTo(QLineF(middle, m_path.first()));
        const double step = pointer.modifiers.testFlag(Qt::ShiftModifier) ? snap : 1;
        m_move.degrees = std::fmod(std::round(degrees / step) * step, 360);
    }
    if (m_lifted->picture.factor != 1) return;
    Recipe recipe = editor().recipe();
    recipe.touchUp = m_lifted->before;
    sight().setDraft(withPaint(
        recipe, {sight().space(), sight().frame(), false},
        lassoPaint(m_lifted->picture.patch, m_move, isDraftRough() ? Turning::Nearest : turningIn(sight().space()))));
}

void LassoTool::release() {
    const Grip grip = std::exchange(m_grip, Grip::None);
    if (grip == Grip::Enclosing) {
        if (m_path.size() > 1) m_move = {enclosedBy(m_path)};
        return;
    }
    if (!m_lifted || m_move == m_moveAtPress) return sight().setDraft({});
    const QString label = grip == Grip::Turning ? tr("Turn pixels") : tr("Move pixels");
    if (!kit().isOnAllFrames && m_lifted->picture.isExact && !isDraftRough()) {
        m_lifted->after = sight().recipe().touchUp;
        return sight().commit(label);
    }
    sight().holdDraft();
    editor().derive(label, [move = m_move, on = target(), lifted = *m_lifted](const Cutouts& cutouts, Recipe recipe,
                                                                              const Job& job) {
        if (recipe.touchUp == lifted.after) recipe.touchUp = lifted.before;
        return withLassoMove(cutouts, recipe, on, move, job);
    });
    putDown();
}

void LassoTool::abandon() {
    if (std::exchange(m_grip, Grip::None) != Grip::Enclosing) m_move = m_moveAtPress;
    EaselTool::abandon();
}

void LassoTool::remove() {
    const Patch hole = outlinePaint(outline(), erasingPaint, sight().paintable());
    deselect();
    editor().edit(tr("Erase"), withPaint(editor().recipe(), target(), hole));
}

QCursor LassoTool::cursor(const Pointer& pointer) const {
    const Grip grip = m_grip == Grip::None ? gripAt(pointer) : m_grip;
    return grip == Grip::Moving ? Qt::SizeAllCursor : grip == Grip::Turning ? Qt::PointingHandCursor : Qt::CrossCursor;
}

void LassoTool::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>&) const {
    const QTransform toArt = sight().toArt(sight().space());
    if (m_grip == Grip::Enclosing)
        drawOutline(painter, lens, closedPath(toArt.map(enclosedBy(m_path))), Qt::white, Qt::DashLine);
    if (!hasSelection()) return;
    const QPointF knob = toArt.map(handle(lens.ratio / lens.zoom));
    QPainterPath stalk(toArt.map(handle(0)));
    stalk.lineTo(knob);
    drawOutline(painter, lens, closedPath(toArt.map(outline())), Qt::white, Qt::DashLine);
    drawOutline(painter, lens, stalk, colours().accent);
    drawHandle(painter, lens, knob, colours().accent);
}

}  // namespace cw
