#pragma once

#include "widgets/common/canvas/canvas.h"
#include "widgets/storyboard/scene/stagehand.h"

namespace cw::staging {

/// The scene at the playhead, with what lies beyond the screen's edges veiled, and the tools that work on it.
class StageView : public Canvas, private CanvasTool {
public:
    enum class Tool : quint8 { Move, Walk, Camera, Pencil, Eraser, Bucket };

    explicit StageView(Stagehand& hand);

    void useTool(Tool tool);

private:
    void paintScene(QPainter& painter, const Lens& lens);
    void paintPath(QPainter& painter, const Lens& lens) const;
    [[nodiscard]] QPoint cellUnder(const Pointer& pointer) const;
    [[nodiscard]] QPoint goalUnder(const Pointer& pointer) const;
    [[nodiscard]] bool worksOnTiles() const {
        return m_tool >= Tool::Pencil && m_hand.isLayer(SceneLayer::Kind::Tiles);
    }

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void abandon() override;
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;
    [[nodiscard]] QCursor cursor(const Pointer& pointer) const override;

    Stagehand& m_hand;
    Tool m_tool = Tool::Move;
    QImage m_picture;  // null once it is out of date
    QRect m_area;      // of the screen's plane, that it shows

    // Of the drag in hand.
    PixelScene m_before;
    Pointer m_pressed, m_last;
    int m_gesture = -1;
};

}  // namespace cw::staging
