#pragma once

#include "widgets/common/canvas/space_bar.h"
#include "widgets/common/viewport/tools/view_tool.h"

class QMouseEvent;
class QNativeGestureEvent;
class QWheelEvent;

namespace cw {
class Viewport;
}

namespace cw::viewing {

/// Shares a viewport's mouse and trackpad out between its tool and moving the view.
class Gestures {
public:
    /// `boneAt` finds a drawn bone.
    Gestures(Viewport& viewport, std::function<int(QPointF)> boneAt);

    void setTool(ViewTool* tool);
    [[nodiscard]] ViewTool* tool() const { return m_tool; }
    [[nodiscard]] bool isToolDown() const { return m_drag == Drag::Tool; }
    void abandon();
    /// Whether the event was one of these.
    bool handle(QEvent& event);
    /// What lies under the pointer may have changed.
    void refresh();

private:
    enum class Drag : std::uint8_t { None, Orbit, Pan, Zoom, Tool };

    [[nodiscard]] ViewPointer pointer() const;
    [[nodiscard]] Drag dragOf(const QMouseEvent& event) const;
    void setDrag(Drag drag);
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void steer(Drag drag, QPointF by, QPointF about);
    void roll(const QWheelEvent& event);
    bool pinch(const QNativeGestureEvent& event);

    Viewport& m_viewport;
    std::function<int(QPointF)> m_boneAt;
    SpaceBar m_spaceBar;
    QAction* m_escape;
    QPointer<ViewTool> m_tool;
    Drag m_drag = Drag::None;
    Qt::MouseButton m_button = Qt::NoButton;  // of the drag
    std::optional<QPointF> m_place;
    QPointF m_pressedAt;
    bool m_isPastClick = false;
    Qt::KeyboardModifiers m_modifiers;
};

}  // namespace cw::viewing
