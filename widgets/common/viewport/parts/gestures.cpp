#include "widgets/common/viewport/parts/gestures.h"

#include "widgets/common/controls.h"
#include "widgets/common/viewport/parts/corner_aids.h"
#include "widgets/common/viewport/viewport.h"

#include <QMouseEvent>

#include <cmath>

namespace cw::viewing {
namespace {

constexpr double degreesPerPixel = 0.4;
constexpr double pixelsToDouble = 160;  // of a drag that zooms
constexpr double wheelStep = 1.2;
constexpr double clickSlack = 4;  // logical px; a click that misses a marker should not tip the front view

}  // namespace

Gestures::Gestures(Viewport& viewport, std::function<int(QPointF)> boneAt)
    : m_viewport(viewport), m_boneAt(std::move(boneAt)), m_spaceBar(viewport),
      m_escape(makeAction("viewport.abandon", Viewport::tr("Take back the drag"), {}, {Qt::Key_Escape}, &viewport)) {
    m_escape->setEnabled(false);
    addLocalActions(viewport, {m_escape});
    QObject::connect(m_escape, &QAction::triggered, &m_spaceBar, [this] { abandon(); });
    QObject::connect(&m_spaceBar, &SpaceBar::heldChanged, &m_spaceBar, [this] { refresh(); });
}

void Gestures::setTool(ViewTool* tool) {
    abandon();
    if (m_tool) {
        m_tool->hover({});
        m_tool->setInUse(false);
    }
    m_tool = tool;
    if (m_tool) m_tool->setInUse(true);
}

void Gestures::setDrag(Drag drag) {
    const bool wasToolDown = std::exchange(m_drag, drag) == Drag::Tool;
    m_escape->setEnabled(isToolDown());
    if (wasToolDown != isToolDown()) emit m_viewport.toolDownChanged();
}

void Gestures::abandon() {
    if (!isToolDown()) return;
    setDrag(Drag::None);
    if (m_tool) m_tool->abandon();
    refresh();
}

ViewPointer Gestures::pointer() const {
    const QPointF place = m_place.value_or(QPointF());
    return {place, m_modifiers, m_button == Qt::RightButton, isToolDown() ? -1 : m_boneAt(place)};
}

void Gestures::refresh() {
    const bool isFree = m_drag == Drag::None && !m_spaceBar.isHeld();
    const bool isOnCompass = isFree && m_place && compassTurnAt(m_viewport.vantage(), *m_place);
    if (m_tool && !isToolDown())
        m_tool->hover(isFree && m_place && !isOnCompass ? std::optional(pointer()) : std::nullopt);
    if (isOnCompass)
        m_viewport.setCursor(Qt::PointingHandCursor);
    else if (isFree || isToolDown())
        m_viewport.setCursor(m_tool ? m_tool->cursor() : Qt::ArrowCursor);
    else
        m_viewport.setCursor(m_drag == Drag::None ? Qt::OpenHandCursor : Qt::ClosedHandCursor);
}

Gestures::Drag Gestures::dragOf(const QMouseEvent& event) const {
    if (m_spaceBar.isHeld() || event.button() == Qt::RightButton) return Drag::Pan;
    if (event.button() != Qt::LeftButton && event.button() != Qt::MiddleButton) return Drag::None;
    if (event.modifiers().testFlag(Qt::ShiftModifier)) return Drag::Pan;
    return event.modifiers().testFlag(Qt::ControlModifier) ? Drag::Zoom : Drag::Orbit;
}

void Gestures::press(const QMouseEvent& event) {
    if (m_drag != Drag::None && event.button() != m_button && event.buttons().testFlag(m_button)) return;
    abandon();  // its release went to a dialog
    m_place = m_pressedAt = event.position();
    m_modifiers = event.modifiers();
    m_button = event.button();
    m_isPastClick = false;
    m_spaceBar.noteDrag();
    const bool isForTool = m_tool && (m_button == Qt::LeftButton || m_button == Qt::RightButton) &&
                           !m_spaceBar.isHeld() && !m_modifiers.testFlag(Qt::AltModifier) &&
                           !compassTurnAt(m_viewport.vantage(), m_pressedAt);
    if (isForTool) {
        const ViewPointer pressed = pointer();
        m_drag = Drag::Tool;  // already, since the tool's slots may abandon it
        const bool isTaken = m_tool->press(pressed);
        const bool isKept = std::exchange(m_drag, Drag::None) == Drag::Tool;
        if (isKept) setDrag(isTaken ? Drag::Tool : dragOf(event));
    } else {
        setDrag(dragOf(event));
    }
    refresh();
}

void Gestures::steer(Drag drag, QPointF by, QPointF about) {
    if (drag == Drag::Orbit) m_viewport.orbit(QPointF(-by.x(), by.y()) * degreesPerPixel);
    if (drag == Drag::Pan) m_viewport.setVantage(m_viewport.vantage().panned(by));
    if (drag == Drag::Zoom) m_viewport.zoomBy(float(std::exp2(-by.y() / pixelsToDouble)), about);
}

void Gestures::move(const QMouseEvent& event) {
    const QPointF before = m_place.value_or(event.position());
    m_place = event.position();
    m_modifiers = event.modifiers();
    if (isToolDown()) {
        if (m_tool) m_tool->drag(pointer());
    } else if (m_drag != Drag::None && (m_isPastClick || QLineF(m_pressedAt, *m_place).length() >= clickSlack)) {
        m_spaceBar.noteDrag();
        steer(m_drag, *m_place - (std::exchange(m_isPastClick, true) ? before : m_pressedAt), m_pressedAt);
    }
    refresh();
}

void Gestures::release(const QMouseEvent& event) {
    if (event.button() != m_button) return;
    if (m_place != event.position()) move(event);
    const Drag drag = m_drag;
    if (drag == Drag::Tool && m_tool) {
        m_drag = Drag::None;  // the tool's slots may change the tool, which would abandon the drag
        m_tool->release();
        m_drag = drag;
    }
    setDrag(Drag::None);
    const std::optional<QPointF> turn = compassTurnAt(m_viewport.vantage(), m_pressedAt);
    if (turn && drag == Drag::Orbit && !m_isPastClick) m_viewport.lookAlong(*turn);
    refresh();
}

void Gestures::roll(const QWheelEvent& event) {
    if (isToolDown()) return;
    // Only a trackpad tells when its fingers land and lift.
    if (event.phase() == Qt::NoScrollPhase) {
        const double steps = double(event.angleDelta().y()) / int(QWheelEvent::DefaultDeltasPerStep);
        m_viewport.zoomBy(float(std::pow(wheelStep, steps)), event.position());
        return;
    }
    const QPointF by = event.pixelDelta();
    if (by.isNull()) return;
    if (event.modifiers().testFlag(Qt::ControlModifier))
        steer(Drag::Zoom, -by, event.position());
    else
        steer(event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Pan : Drag::Orbit, by, event.position());
}

bool Gestures::pinch(const QNativeGestureEvent& event) {
    if (isToolDown()) return false;
    if (event.gestureType() == Qt::ZoomNativeGesture)
        m_viewport.zoomBy(float(1 + event.value()), event.position());
    else if (event.gestureType() == Qt::SmartZoomNativeGesture)
        m_viewport.frameAll();
    else
        return false;
    return true;
}

bool Gestures::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::Wheel:
        roll(static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::NativeGesture:
        return pinch(static_cast<QNativeGestureEvent&>(event));
    case QEvent::Leave:
        if (m_drag == Drag::None) m_place.reset();
        refresh();
        return false;
    default:
        return false;
    }
}

}  // namespace cw::viewing
