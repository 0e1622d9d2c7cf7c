#pragma once

#include "widgets/storyboard/scene/stagehand.h"

#include <QWidget>

namespace cw::staging {

/// The camera and the layers from front to back, each with its keys along the scene's time.
class KeyLanes : public QWidget {
public:
    static constexpr int nameWidth = 170;  ///< px, left of the time

    explicit KeyLanes(Stagehand& hand);

    /// The frames from edge to edge: the shot's, and any keys past its end.
    [[nodiscard]] int frameCount() const;
    /// The middle of a frame in a lane, by its layer's id.
    [[nodiscard]] QPoint placeOf(const QString& id, int frame) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Drag {
        enum class Kind : quint8 { Playhead, Key, Layer };
        Kind kind;
        PixelScene before;
        int frame, frameCount, gesture;
    };

    [[nodiscard]] double xOf(double frame) const;
    [[nodiscard]] int frameAt(double x) const;
    void paintLane(QPainter& painter, const QString& id) const;

    Stagehand& m_hand;
    std::optional<Drag> m_drag;
};

}  // namespace cw::staging
