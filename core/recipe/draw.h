#pragma once

#include "core/recipe/stylist.h"

/// One frame as evaluation draws it, for the tools that touch it up.
namespace cw {

/// Draws any frames of one recipe in one space. Any thread may call it.
class Draughtsman {
public:
    /// Pixel art on the sheet needs all its picks first. Those that `drawn` holds for the same drawingPart() are not
    /// drawn again, and it is left holding them. The cut-outs outlive it.
    Draughtsman(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, const Job& job,
                DrawnFrames* drawn = nullptr);

    /// What drawUnstyled() gives, and on the sheet in its style.
    [[nodiscard]] Unpainted unpainted(int frame, const Patch& cutout, const Job& job) const;
    /// That with its paint. On the sheet it lies about the pivot, before the nudge and the mirror.
    [[nodiscard]] Patch painted(int frame, const Patch& cutout, const Job& job) const;

private:
    const Cutouts& m_cutouts;
    Recipe m_recipe;
    Layer::Space m_space;
    std::optional<Stylist> m_stylist;
    std::shared_ptr<const PixelGuide> m_guide;
};

/// For a single frame.
[[nodiscard]] Patch drawFrame(const Cutouts& cutouts, const Recipe& recipe, int frame, const Patch& cutout,
                              const Job& job, Layer::Space space = Layer::Space::Sheet);

}  // namespace cw
