#pragma once

#include "core/sprite/animation.h"
#include "widgets/common/job_runner.h"

#include <QWidget>

namespace cw {

class Editor;
class Footage;

/// How alike every two frames of the clip are. A bright spot off the diagonal is a loop, and a click on it sets the
/// in and out points.
class LoopMapView : public QWidget {
    Q_OBJECT
public:
    explicit LoopMapView(Editor& editor);

    /// The middle of the spot that stands for `range`.
    [[nodiscard]] QPointF spotOf(FrameRange range) const;

signals:
    /// The range under the mouse, or none once it has left.
    void pointedAt(std::optional<cw::FrameRange> range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void refresh();
    [[nodiscard]] QRectF square() const;
    [[nodiscard]] std::optional<FrameRange> rangeAt(QPointF at) const;

    Editor& m_editor;
    const Footage* m_mapped = nullptr;
    QImage m_map;
    std::optional<FrameRange> m_pointed;
    JobRunner m_runner;
};

}  // namespace cw
