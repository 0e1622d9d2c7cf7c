#pragma once

#include "core/base/fields.h"
#include "core/pixel/palette/palette.h"

#include <QPoint>

namespace cw {

/// The rules that frames are held to. The defaults leave them as they are.
struct StyleOptions {
    bool isPixelArt = false;
    QString light = "top-left";  ///< where it comes from

    // Of pixel art.
    int colours = 0;  ///< in a palette that is made; 0 for as many as the art needs
    bool reservesBlackAndWhite = false;
    QString outline = "none";  ///< which leaves the rim as it was drawn; or "dark" or "selective"

    // Of painted art.
    int colourLock = 0;     ///< percent of the way back to the source still's colours
    double lineWeight = 0;  ///< px by which dark lines grow, or thin if negative
    int grain = 0;          ///< percent

    /// One step towards the light, with y down: (-1, -1) for "top-left".
    [[nodiscard]] QPoint towardsLight() const;

    static const Fields<StyleOptions>& fields();
    bool operator==(const StyleOptions&) const = default;
};

/// All that styles one animation.
struct Style {
    StyleOptions options{};
    /// Of pixel art, the palette; if empty, one is made from the animation. Of painted art, the source still's.
    Colours colours{};

    bool operator==(const Style&) const = default;
};

}  // namespace cw
