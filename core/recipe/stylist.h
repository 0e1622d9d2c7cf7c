#pragma once

#include "core/recipe/drawn_frames.h"

namespace cw {

/// Holds the frames of one animation to its recipe's style. Pixel art is styled over time, so a frame's pixels depend
/// on the other picks. Finished art is left as it was drawn, but for a palette that the whole project has.
class Stylist {
public:
    /// `picks` holds what drawFrames() gives; only pixel art needs it. `zoom` is the recipe's height over the one that
    /// the style's lengths are given for.
    Stylist(const Recipe& recipe, const DrawnFrames& picks, const Job& job, double zoom = 1);

    /// `unstyled` is the frame on the sheet, picked or not. Any thread may call it.
    [[nodiscard]] Patch styled(int frame, const Patch& unstyled) const;

    /// Whether the recipe's frames depend on each other.
    [[nodiscard]] static bool needsPicks(const Recipe& recipe);

private:
    Style m_style;
    double m_zoom;
    bool m_keepsPixels;
    std::map<int, Patch> m_picks;
};

}  // namespace cw
