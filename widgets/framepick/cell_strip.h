#pragma once

#include <QListWidget>

namespace cw {

class Player;

/// The picked cells in playing order, each with its source frame and hold. A click or a drag shows one.
class CellStrip : public QListWidget {
    Q_OBJECT
public:
    explicit CellStrip(Player& player);

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    void fill();
    void follow();

    Player& m_player;
};

}  // namespace cw
