#pragma once

#include "widgets/common/canvas/underlay.h"

#include <QMap>
#include <QWidget>

namespace cw {

class Player;

/// The player's current cell, centred, with one screen pixel for each of its own. A cell too large for the view is
/// dragged to see the rest.
class SpriteView : public QWidget {
    Q_OBJECT
public:
    explicit SpriteView(const Player& player);

    void setUnderlay(const Underlay& underlay);
    /// See ArtLook.
    void setSwaps(const QMap<QRgb, QRgb>& swaps);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Screen px by which the view is larger than the cell.
    [[nodiscard]] QSize spare() const;
    [[nodiscard]] QPoint panWithinReach(QPoint pan) const;

    const Player& m_player;
    Underlay m_underlay;
    QMap<QRgb, QRgb> m_swaps;
    QPoint m_pan;   // screen px
    QPoint m_grip;  // where a drag holds the picture, screen px
};

}  // namespace cw
