#pragma once

#include "tests/support/desk/desk.h"

#include "core/project/style_edits.h"

#include <QSet>

namespace cw::test {

/// Px of the knight, before he was enlarged.
constexpr int knightHeight = 30;
constexpr QRgb tunic = 0xffc8372d, tunicShadow = 0xff8a2028, hose = 0xff2f55b8;

/// A folder "idle" of a bobbing pixel-art knight, seven times enlarged and slightly blurred, on green.
[[nodiscard]] QString knightClip();

[[nodiscard]] QSet<QRgb> coloursIn(const QImage& picture);

/// The window with a clip open, and the Style tab in view.
struct StyleDesk : Desk {
    explicit StyleDesk(const QString& clip = knightClip());

    /// Also for the search for a grid and for palette files.
    void rest() const;
    /// Clicks, with the panel scrolled as far as that needs, and rests.
    void use(const QString& buttonText) const;
    void clickSwatch(const QString& grid, QRgb nearestTo, Qt::KeyboardModifiers modifiers = {}) const;
    void enterCode(const QString& code) const;
    void reveal(QWidget& widget) const;
    void undo() const;

    [[nodiscard]] const Character& character() const { return project().characters.first(); }
    [[nodiscard]] Palette palette() const { return paletteInUse(project(), character().id); }
    [[nodiscard]] QImage cell() const { return editor().animation().cells.first().picture; }
    /// What the screen shows of it.
    [[nodiscard]] QImage seen(const QString& widgetName) const;
};

}  // namespace cw::test
