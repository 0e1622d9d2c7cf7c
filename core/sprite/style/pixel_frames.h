#pragma once

#include "core/pixel/oklab.h"
#include "core/pixel/palette/palette.h"
#include "core/sprite/style/pixel_motion.h"

#include <array>
#include <vector>

/// The steps of asPixelArt(), in their order.
namespace cw::pixels {

struct Shade {
    Oklab colour{};
    float alpha = 0;  ///< up to 1

    [[nodiscard]] bool isSolid() const { return alpha >= 0.5F; }
};

/// A pixel is known by its place in the lists, which go row by row.
struct Draft {
    static constexpr int clear = -1, nowhere = -1;
    static constexpr int margin = 2;  ///< px round the picture that stay clear

    QRect box{};
    std::vector<Shade> shades{};
    std::vector<int> sources{};   ///< each pixel's place in the frame before, or `nowhere`
    std::vector<uchar> change{};  ///< see PixelTrail
    std::vector<int> inks{};      ///< places in the palette, or `clear`

    [[nodiscard]] std::array<int, 8> ring() const {
        const int down = box.width();
        return {1, down, -1, -down, down + 1, down - 1, -down - 1, 1 - down};  // the sides first
    }
    /// All but the margin.
    template <class Visit> void forEach(Visit visit) const {
        for (int y = margin; y < box.height() - margin; ++y)
            for (int x = margin; x < box.width() - margin; ++x) visit(y * box.width() + x);
    }
};

/// Without inks. `earlier` is null for a frame that follows none.
[[nodiscard]] Draft draftOf(const Patch& frame, const Patch& earlier);

/// Gives a pixel one shade for as long as only noise changes it, wherever its part moves.
void averageOverTime(std::vector<Draft>& drafts);

/// Chooses the inks: the nearest, but for near ties, which go the way of the neighbours.
void chooseInks(Draft& draft, const std::vector<Oklab>& palette);

/// Keeps the ink of the frame before where only the odd pixel of an edge or shade would flip.
void holdInks(std::vector<Draft>& drafts, const std::vector<Oklab>& palette);

[[nodiscard]] QImage pictureOf(const Draft& draft, const Colours& palette);

}  // namespace cw::pixels
