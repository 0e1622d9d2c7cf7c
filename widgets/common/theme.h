#pragma once

#include <QColor>
#include <QIcon>

#include <cstdint>

namespace cw {

enum class Theme : std::uint8_t { Dark, Light };

/// Greys are near neutral, so that they do not tint the art. The values here are the dark theme's.
struct ThemeColours {
    QColor well{0x17181c};    ///< behind pictures and in fields
    QColor panel{0x212328};   ///< the window
    QColor raised{0x2b2e35};  ///< buttons, menus and cards
    QColor hover{0x3a3e47};
    QColor line{0x383b44};
    QColor text{0xe4e6eb};
    QColor muted{0xa0a5b1};
    QColor faint{0x666b77};  ///< what is disabled
    QColor accent{0xf29441};
    QColor glow{0xffb06b};    ///< the accent, stronger: fit for text
    QColor picked{0x47372b};  ///< behind what is chosen
    QColor ink{0x22150a};     ///< text on the accent
    QColor veil{23, 24, 28, 235};
    QColor checkerDark{0x35373d};
    QColor checkerLight{0x3d3f46};
    QColor guide{110, 175, 230, 170};  ///< shows on black and on white
    QColor icon{0xd5d8df};
    QColor good{0x7fd49a};
    QColor caution{0xe6c36a};
    QColor danger{0xff8a80};
};

/// Those of the theme in use. Read them when painting, since the theme can change at any time.
[[nodiscard]] const ThemeColours& colours();

/// Gives the running application the studio's style, palette and icon, and repaints it.
void applyTheme(Theme theme = Theme::Dark);
[[nodiscard]] Theme currentTheme();

/// resources/icons/NAME.svg. Where it is drawn in the dark theme's icon, good, caution or danger, it follows the theme.
[[nodiscard]] QIcon themeIcon(const QString& name);

}  // namespace cw
