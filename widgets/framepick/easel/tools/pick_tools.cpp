#include "widgets/framepick/easel/tools/pick_tools.h"

#include "core/base/names.h"
#include "widgets/common/canvas/drawing.h"
#include "widgets/framepick/easel/tools/drawn_outline.h"

namespace cw {
namespace {

constexpr Qt::Edges allEdges = Qt::LeftEdge | Qt::RightEdge | Qt::TopEdge | Qt::BottomEdge;

/// A slip while zoomed far out must not make the cells huge.
QPointF withinReach(const Recipe& recipe, QPointF place) {
    const double reach = 4.0 * recipe.height;
    return keptWithin({-reach, -reach, 2 * reach, 2 * reach}, place);
}

/// These names go into the game's data, so they are not translated.
template <class Shape> QString freeName(const QString& name, const QList<Shape>& shapes) {
    QStringList taken;
    for (const Shape& shape : shapes) taken.append(shape.name);
    return distinctName(name, taken);
}

}  // namespace

void MoveTool::drag(const Pointer& pointer) {
    const Recipe& recipe = editor().recipe();
    QPoint step = withinReach(recipe, pointer.at - m_grip).toPoint();
    if (pointer.modifiers.testFlag(Qt::ShiftModifier))
        (std::abs(step.x()) < std::abs(step.y()) ? step.rx() : step.ry()) = 0;
    const PickRange picks =
        kit().isOnAllFrames ? PickRange{0, int(recipe.picks.size())} : editor().playhead().selection();
    sight().setDraft(withNudge(recipe, picks, step));
}

QList<QRectF> MarkTool::boxes() const {
    QList<QRectF> found;
    if (sight().pick() < 0) return found;
    const Marks& marks = sight().recipe().picks[sight().pick()].marks;
    if (m_shape == Shape::Box)
        for (const HitBox& each : marks.boxes) found.append(each.box);
    else
        for (const Attachment& each : marks.attachments) found.append({each.point, QSizeF(0, 0)});
    return found;
}

QPointF MarkTool::placeOf(const Pointer& pointer) const {
    return withinReach(sight().recipe(), sight().cellToArt().inverted().map(pointer.at));
}

MarkTool::Grip MarkTool::gripAt(const Pointer& pointer) const {
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) return {};
    const QPointF place = placeOf(pointer);
    const double reach = handleReach * pointer.perLogical / sight().cellToArt().m22();
    const QList<QRectF> all = boxes();
    Grip best;
    for (qsizetype index = 0; index < all.size(); ++index) {
        const QRectF& box = all[index];
        if (!box.adjusted(-reach, -reach, reach, reach).contains(place)) continue;
        // The smallest wins, or one inside another could never be reached. Its middle is always for moving it.
        const auto areaOf = [](const QRectF& each) { return each.width() * each.height(); };
        if (best.index >= 0 && areaOf(box) > areaOf(all[best.index])) continue;
        const double across = std::min(reach, box.width() / 4), down = std::min(reach, box.height() / 4);
        Qt::Edges edges;
        edges.setFlag(Qt::LeftEdge, place.x() < box.left() + across);
        edges.setFlag(Qt::RightEdge, place.x() > box.right() - across);
        edges.setFlag(Qt::TopEdge, place.y() < box.top() + down);
        edges.setFlag(Qt::BottomEdge, place.y() > box.bottom() - down);
        best = {index, edges && m_shape == Shape::Box ? edges : allEdges};
    }
    return best;
}

void MarkTool::press(const Pointer& pointer) {
    m_grip = gripAt(pointer);
    if (pointer.isSecondary) return remove();
    m_from = placeOf(pointer);
    m_isNew = m_grip.index < 0;
    m_start = m_isNew ? QRectF(m_from, m_from) : boxes()[m_grip.index];
    if (m_isNew) m_grip = {boxes().size(), m_shape == Shape::Box ? Qt::RightEdge | Qt::BottomEdge : allEdges};
    drag(pointer);
}

void MarkTool::drag(const Pointer& pointer) {
    if (m_grip.index < 0) return;
    const QPointF step = placeOf(pointer) - m_from;
    const auto moved = [&](Qt::Edge edge, double way) { return m_grip.edges.testFlag(edge) ? way : 0; };
    const QRectF box = m_start
                           .adjusted(moved(Qt::LeftEdge, step.x()), moved(Qt::TopEdge, step.y()),
                                     moved(Qt::RightEdge, step.x()), moved(Qt::BottomEdge, step.y()))
                           .normalized();
    const auto nearest = [](QPointF point) { return QPoint(qFloor(point.x() + 0.5), qFloor(point.y() + 0.5)); };
    const QRect whole(nearest(box.topLeft()), nearest(box.bottomRight()) - QPoint(1, 1));
    Recipe recipe = editor().recipe();
    Marks& marks = recipe.picks[sight().pick()].marks;
    if (m_shape == Shape::Point) {
        if (m_isNew) marks.attachments.append({freeName("point", marks.attachments), {}});
        marks.attachments[m_grip.index].point = whole.topLeft();
    } else if (!whole.isEmpty()) {
        if (m_isNew) marks.boxes.append({freeName("hit", marks.boxes), {}});
        marks.boxes[m_grip.index].box = whole;
    }
    sight().setDraft(recipe);
}

void MarkTool::release() {
    if (m_shape == Shape::Box)
        sight().commit(m_isNew ? tr("Add hit box") : tr("Change hit box"));
    else
        sight().commit(m_isNew ? tr("Add attachment point") : tr("Move attachment point"));
}

void MarkTool::remove() {
    if (!hasSelection()) return;
    const qsizetype index = std::exchange(m_grip, {}).index;
    Recipe recipe = editor().recipe();
    Marks& marks = recipe.picks[sight().pick()].marks;
    if (m_shape == Shape::Box)
        marks.boxes.removeAt(index);
    else
        marks.attachments.removeAt(index);
    editor().edit(m_shape == Shape::Box ? tr("Delete hit box") : tr("Delete attachment point"), recipe);
}

QCursor MarkTool::cursor(const Pointer& pointer) const {
    const auto [index, edges] = gripAt(pointer);
    const bool isSide = edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge);
    const bool isEnd = edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge);
    if (index < 0) return Qt::CrossCursor;
    if (edges == allEdges) return Qt::SizeAllCursor;
    if (isSide != isEnd) return isSide ? Qt::SizeHorCursor : Qt::SizeVerCursor;
    const bool falls = edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge);
    return falls == (sight().cellToArt().m11() > 0) ? Qt::SizeFDiagCursor : Qt::SizeBDiagCursor;
}

void MarkTool::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>&) const {
    if (!hasSelection()) return;
    for (const QPointF corner : QPolygonF(boxes()[m_grip.index]))
        drawHandle(painter, lens, sight().cellToArt().map(corner), Qt::white);
}

}  // namespace cw
