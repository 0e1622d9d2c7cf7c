#include "widgets/storyboard/scene/stage_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"

#include <QPainterPath>
#include <QtMath>

namespace cw::staging {
namespace {

QPoint pixelAt(QPointF place) {
    return {qFloor(place.x()), qFloor(place.y())};
}

void outline(QPainter& painter, const Lens& lens, const QRect& box, const QColor& colour) {
    QPainterPath shape;
    shape.addRect(box);
    drawOutline(painter, lens, shape, colour);
}

}  // namespace

StageView::StageView(Stagehand& hand)
    : Canvas([this](QPainter& painter, const Lens& lens) { paintScene(painter, lens); }), m_hand(hand) {
    setAccessibleName(Stagehand::tr("Scene"));
    setTool(this);
    for (const auto signal : {&Stagehand::changed, &Stagehand::frameChanged})
        connect(&hand, signal, this, [this] {
            m_picture = {};
            setSubject(QRectF({}, m_hand.director.board().nativeSize));
        });
}

void StageView::useTool(Tool tool) {
    Canvas::abandon();
    m_tool = tool;
    setTool(this);
}

void StageView::paintScene(QPainter& painter, const Lens& lens) {
    constexpr int veilAlpha = 170;
    painter.fillRect(lens.area, colours().well);
    const QRect screen({}, m_hand.director.board().nativeSize);
    const QMargins wings(screen.width(), screen.height() / 2, screen.width(), screen.height() / 2);
    const QRect area = lens.toScreen().inverted().mapRect(QRectF(lens.area)).toAlignedRect() & (screen + wings);
    if (area.isEmpty()) return;
    if (m_picture.isNull() || std::exchange(m_area, area) != area) {
        m_area = area;
        m_picture = drawScene(m_hand.scene(), m_hand.frame(), m_hand.art(), area);
    }
    drawArt(painter, lens, m_picture, QTransform::fromTranslate(area.x(), area.y()));
    QColor veil = colours().well;
    veil.setAlpha(veilAlpha);
    for (const QRect& part : QRegion(lens.area) - lens.toScreen().mapRect(QRectF(screen)).toRect())
        painter.fillRect(part, veil);
    outline(painter, lens, screen, m_hand.layer() ? colours().muted : colours().accent);
}

/// The chosen layer's box, and the way that it takes from key to key.
void StageView::paintPath(QPainter& painter, const Lens& lens) const {
    const SceneLayer* layer = m_hand.layer();
    if (!layer) return;
    outline(painter, lens, boxOfLayer(m_hand.scene(), *layer, m_hand.frame(), m_hand.art()), colours().accent);
    if (layer->keys.size() < 2) return;
    const QPoint shift = cameraShift(m_hand.scene(), *layer, m_hand.frame());
    QPainterPath way(layer->keys.first().place + shift);
    for (const SceneKey& key : layer->keys) way.lineTo(key.place + shift);
    drawOutline(painter, lens, way, colours().guide, Qt::DashLine);
    for (const SceneKey& key : layer->keys)
        drawHandle(painter, lens, key.place + shift, key.frame == m_hand.frame() ? colours().accent : colours().guide);
}

QPoint StageView::cellUnder(const Pointer& pointer) const {
    return cellAt(m_hand.scene(), *m_hand.layer(), m_hand.frame(), pixelAt(pointer.at));
}

/// A walk keeps to the ground that it is on, unless Shift is held.
QPoint StageView::goalUnder(const Pointer& pointer) const {
    const QPoint goal = pixelAt(pointer.at) - cameraShift(m_hand.scene(), *m_hand.layer(), m_hand.frame());
    const bool isFree = pointer.modifiers.testFlag(Qt::ShiftModifier);
    return {goal.x(), isFree ? goal.y() : keyAt(m_hand.keys(), m_hand.frame()).place.y()};
}

void StageView::paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const {
    paintPath(painter, lens);
    if (!pointer) return;
    if (worksOnTiles()) {
        outline(painter, lens, boxOfCell(m_hand.scene(), *m_hand.layer(), m_hand.frame(), cellUnder(*pointer)),
                colours().glow);
    } else if (const auto walk = m_tool == Tool::Walk ? m_hand.walk() : nullptr) {
        const QPoint shift = cameraShift(m_hand.scene(), *m_hand.layer(), m_hand.frame());
        const QPoint from = keyAt(m_hand.keys(), m_hand.frame()).place, goal = goalUnder(*pointer);
        QPainterPath way(from + shift);
        way.lineTo(goal + shift);
        drawOutline(painter, lens, way, colours().glow);
        drawHandle(painter, lens, goal + shift, colours().glow);
        const int frames = framesToWalk(goal - from, *walk, m_hand.director.board().rate);
        const bool isInTime = m_hand.frame() + frames <= m_hand.shown().end;
        drawCaption(painter, lens, goal + shift + QPointF(6, -6) * pointer->perLogical,
                    isInTime ? Stagehand::tr("Frames: %1").arg(frames)
                             : Stagehand::tr("Too far: %1 frames").arg(frames),
                    isInTime ? colours().text : colours().caution);
    }
}

QCursor StageView::cursor(const Pointer&) const {
    return m_tool == Tool::Move ? Qt::ArrowCursor : m_tool == Tool::Camera ? Qt::SizeAllCursor : Qt::CrossCursor;
}

void StageView::press(const Pointer& pointer) {
    m_before = m_hand.scene();
    m_pressed = m_last = pointer;
    m_gesture = m_hand.director.session.newGesture();
    if (m_tool == Tool::Camera) m_hand.choose(cameraOfScene);
    if (m_tool == Tool::Move && !pointer.modifiers.testFlag(Qt::ControlModifier))
        m_hand.choose(layerAt(m_before, m_hand.frame(), pixelAt(pointer.at), m_hand.art()));
    if (const auto walk = m_tool == Tool::Walk ? m_hand.walk() : nullptr) {
        const int rate = m_hand.director.board().rate, start = m_hand.frame();
        const QPoint goal = goalUnder(pointer), way = goal - keyAt(m_hand.keys(), start).place;
        m_hand.apply(Stagehand::tr("Walk"), withWalk(m_before, m_hand.chosen(), start, goal, *walk, rate));
        m_hand.setFrame(start + framesToWalk(way, *walk, rate));  // so that the next click walks on from there
    }
    if (!worksOnTiles()) return;
    if (pointer.isSecondary || pointer.modifiers.testFlag(Qt::AltModifier))
        m_hand.setTile(std::max(0, tileOfCell(m_hand.layer()->grid, cellUnder(pointer))));
    else if (m_tool == Tool::Bucket)
        m_hand.apply(Stagehand::tr("Fill with tiles"),
                     withTilesFilled(m_before, m_hand.chosen(), cellUnder(pointer), m_hand.tile()));
    else
        drag(pointer);
}

void StageView::drag(const Pointer& pointer) {
    constexpr double slack = 3;  // logical px that a click may slip without moving anything
    if (m_pressed.isSecondary || m_pressed.modifiers.testFlag(Qt::AltModifier)) return;
    if (worksOnTiles() && m_tool != Tool::Bucket) {
        const bool erases = m_tool == Tool::Eraser;
        const QLine stroke(pixelAt(std::exchange(m_last, pointer).at), pixelAt(pointer.at));
        m_hand.apply(
            erases ? Stagehand::tr("Erase tiles") : Stagehand::tr("Paint tiles"),
            withTileStroke(m_hand.scene(), m_hand.chosen(), m_hand.frame(), stroke, erases ? -1 : m_hand.tile()),
            m_gesture);
        return;
    }
    const QPointF way = pointer.at - m_pressed.at;
    const bool isCamera = m_tool == Tool::Camera, moves = isCamera || (m_tool == Tool::Move && m_hand.layer());
    if (!moves || (m_hand.scene() == m_before && way.manhattanLength() < slack * pointer.perLogical)) return;
    // The picture follows the hand, so the camera goes the other way.
    const QPoint shift = (isCamera ? -way : way).toPoint();
    m_hand.apply(isCamera ? Stagehand::tr("Pan the camera") : Stagehand::tr("Move a layer"),
                 m_pressed.modifiers.testFlag(Qt::ShiftModifier)
                     ? withLayerShifted(m_before, m_hand.chosen(), shift)
                     : withMoveAt(m_before, m_hand.chosen(), m_hand.frame(), shift),
                 m_gesture);
}

void StageView::abandon() {
    if (m_hand.hasScene() && m_tool != Tool::Walk && m_tool != Tool::Bucket) m_hand.apply({}, m_before, m_gesture);
}

}  // namespace cw::staging
