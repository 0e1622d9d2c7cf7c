#pragma once

#include "widgets/framepick/timeline/tile_strip.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cw {

class Editor;

/// What the clip offers, best first, each playing. A click cuts it.
class CandidateStrip : public TileStrip {
    Q_OBJECT
public:
    explicit CandidateStrip(Editor& editor);

protected:
    void paintTile(QPainter& painter, const QRect& tile, int index) const override;
    [[nodiscard]] QString tipFor(int index) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    void refresh();
    void choose(int index);
    [[nodiscard]] int frameNow(const Action& action) const;

    Editor& m_editor;
    QList<Action> m_actions;
    double m_framesPerSecond = 0;
    QElapsedTimer m_clock;
    QTimer m_timer;
};

}  // namespace cw
