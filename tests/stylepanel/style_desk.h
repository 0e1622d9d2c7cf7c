#pragma once

#include "tests/support/desk/desk.h"

#include "core/project/style_edits.h"
#include "tests/support/knight.h"

namespace cw::test {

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
