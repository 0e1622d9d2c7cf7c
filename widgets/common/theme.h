#pragma once

#include <QColor>
#include <QIcon>

namespace cw {

/// Greys are near neutral, so that they do not tint the art.
struct Colours {
    QColor well{0x17181c};    ///< behind pictures and in fields
    QColor panel{0x212328};   ///< the window
    QColor raised{0x2b2e35};  ///< buttons, menus and cards
    QColor hover{0x3a3e47};
    QColor line{0x383b44};
    QColor text{0xe4e6eb};
    QColor muted{0x9ea3af};
    QColor faint{0x666b77};  ///< what is disabled
    QColor accent{0xf29441};
    QColor glow{0xffb06b};    ///< the accent, lit
    QColor picked{0x47372b};  ///< behind what is chosen
    QColor ink{0x22150a};     ///< text on the accent
    QColor veil{23, 24, 28, 235};
    QColor checkerDark{0x35373d};
    QColor checkerLight{0x3d3f46};
    QColor guide{110, 175, 230, 170};  ///< shows on black and on white
};

[[nodiscard]] const Colours& colours();

/// Gives the running application the studio's style, palette and icon.
void applyTheme();

/// resources/icons/NAME.svg
[[nodiscard]] QIcon themeIcon(const QString& name);

}  // namespace cw
