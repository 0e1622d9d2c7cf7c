#pragma once

#include "core/pixel/palette/palette.h"

#include <QFrame>

namespace cw {

/// A palette's colours to paint with. A click or Enter takes one, and it then deletes itself.
class PalettePopup : public QFrame {
    Q_OBJECT
public:
    PalettePopup(const Colours& offered, QRgb inHand, QWidget& owner);

signals:
    void picked(QRgb colour);
    void otherWanted();
};

/// For the button that opens it.
[[nodiscard]] QIcon swatchOf(const QColor& colour);

}  // namespace cw
