#pragma once

#include <QWidget>

namespace cw {

class SpriteView;

/// Shows the main view's zoom, and chooses its guides and the backdrop of both views. Its actions() suit a menu.
class ViewBar : public QWidget {
    Q_OBJECT
public:
    ViewBar(SpriteView& main, SpriteView& preview);
};

}  // namespace cw
