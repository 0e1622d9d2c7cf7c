#pragma once

#include <QWidget>

namespace cw {

class Player;

/// Play, pause and step, with the position in words. Its actions() carry the keys, and suit a menu.
class Transport : public QWidget {
    Q_OBJECT
public:
    explicit Transport(Player& player);
};

}  // namespace cw
