#pragma once

#include "widgets/framepick/timeline/tile_strip.h"

#include <QSet>

namespace cw {

class Editor;

/// Every frame of the clip. A click picks or drops one, and a drag scrubs.
class Filmstrip : public TileStrip {
    Q_OBJECT
public:
    explicit Filmstrip(Editor& editor);

    /// Shows in and out points that are still being dragged.
    void showRange(FrameRange range);

signals:
    void frameClicked(int frame);

protected:
    void paintTile(QPainter& painter, const QRect& tile, int index) const override;
    [[nodiscard]] QString tipFor(int index) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void refresh();

    Editor& m_editor;
    FrameRange m_range;
    QSet<int> m_picked;
    QList<int> m_touched;
    const Footage* m_judged = nullptr;  // what m_flaws are of
    QList<Flaws> m_flaws;
    int m_pressed = -1;  // the frame under a press that has not become a drag
};

}  // namespace cw
