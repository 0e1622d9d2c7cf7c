#pragma once

#include "widgets/framepick/timeline/tile_strip.h"

namespace cw {

class Editor;

/// The picks in playing order, with their holds. A drag moves them, and copies them with Ctrl; Shift selects several.
class CellStrip : public TileStrip {
    Q_OBJECT
public:
    explicit CellStrip(Editor& editor);

signals:
    void doubleClicked();

protected:
    void paintTile(QPainter& painter, const QRect& tile, int index) const override;
    [[nodiscard]] QString tipFor(int index) const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void refresh();
    void drop(int before, bool copies);
    [[nodiscard]] QImage pictureOf(int index) const;

    Editor& m_editor;
    QList<Flaws> m_flaws;
    std::optional<QPointF> m_press;  // of a click that may become a drag
    int m_gap = -1;                  // the pick before which a drag would drop
};

}  // namespace cw
