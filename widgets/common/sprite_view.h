#pragma once

#include <QWidget>

namespace cw {

class Player;

enum class Backdrop { Checker, Black, White };

/// The player's current cell, centred. Zoom counts screen pixels, so each pixel of the art is an equal square at any
/// display ratio.
class SpriteView : public QWidget {
    Q_OBJECT
public:
    enum class Scale {
        Fit,     ///< the largest whole zoom that fits; a cell too large for that is shrunk to a half, a third...
        Native,  ///< one to one; a cell too large for the view is dragged to see the rest
    };

    SpriteView(const Player& player, Scale scale);

    void setBackdrop(Backdrop backdrop);
    /// The ground line and the pivot.
    void setGuidesVisible(bool visible);
    /// Screen pixels to a pixel of the art.
    [[nodiscard]] double zoom() const;

signals:
    void zoomChanged(double zoom);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QSize cellSize() const;
    [[nodiscard]] QSize screenSize() const;
    /// The cell's place in screen px from the view's corner.
    [[nodiscard]] QRect cellPlace() const;
    [[nodiscard]] QPoint panWithinReach(QPoint pan) const;
    void paintBackdrop(QPainter& painter, const QRect& area) const;
    void paintCell(QPainter& painter, const QRect& place) const;
    void paintGuides(QPainter& painter, const QRect& place) const;

    const Player& m_player;
    Scale m_scale;
    Backdrop m_backdrop = Backdrop::Checker;
    bool m_guidesVisible = false;
    double m_paintedZoom = 0;
    QPoint m_pan;   // screen px
    QPoint m_grip;  // where a drag holds the picture, screen px
};

}  // namespace cw
