#pragma once

#include <QMap>
#include <QWidget>

namespace cw {

class Player;

/// The cells of the player's animation in a row. A click or a drag shows one.
class FrameStrip : public QWidget {
    Q_OBJECT
public:
    explicit FrameStrip(Player& player);

    /// Those that a finding is about. One that overflows is marked anyway.
    void setFlagged(const QList<int>& cells);
    [[nodiscard]] const QList<int>& flagged() const { return m_flagged; }
    /// See ArtLook.
    void setSwaps(const QMap<QRgb, QRgb>& swaps);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Logical px from one cell to the next.
    [[nodiscard]] double pitch() const;

    Player& m_player;
    QList<int> m_flagged;
    QMap<QRgb, QRgb> m_swaps;
};

}  // namespace cw
