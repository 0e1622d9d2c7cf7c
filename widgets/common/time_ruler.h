#pragma once

#include "core/sprite/animation.h"

#include <QWidget>

namespace cw {

/// A whole clip from edge to edge, with its playhead, its in and out handles and marked frames.
class TimeRuler : public QWidget {
    Q_OBJECT
public:
    TimeRuler();

    /// Ends a drag that is under way, with no signal.
    void letGo();
    void setFrameCount(int count);
    void setPlayhead(int frame);
    /// An empty range has no handles.
    void setRange(FrameRange range);
    void setMarks(const QList<int>& frames);
    /// The frames that a closer view shows.
    void setWindow(FrameRange frames);
    /// The left edge of `frame`, in px.
    [[nodiscard]] double xOf(double frame) const;

signals:
    void scrubbed(int frame);
    /// A handle, or the range with Shift, is being dragged. `frame` is the one at the handle.
    void rangeDragged(cw::FrameRange range, int frame);
    void rangeDropped(cw::FrameRange range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Grip : quint8 { None, Playhead, In, Out, Range };

    [[nodiscard]] double frameAt(double x) const;
    [[nodiscard]] Grip gripAt(const QMouseEvent& event) const;
    void paintScale(QPainter& painter) const;
    void paintRange(QPainter& painter) const;

    int m_count = 0, m_playhead = 0;
    FrameRange m_range, m_window;
    QList<int> m_marks;
    Grip m_grip = Grip::None;
    double m_gripOffset = 0;  // frames from what is held to the mouse
};

}  // namespace cw
