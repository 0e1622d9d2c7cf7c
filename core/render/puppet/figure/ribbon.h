#pragma once

#include "core/render/puppet/figure/joints.h"

#include <array>

namespace cw::figure {

/// One cut across a limb.
struct Rung {
    Spot centre, across;
    std::array<float, 2> reach{};  ///< px to its border, against `across` and along it
    std::array<float, 2> edge{};   ///< from 0 to 1: how plainly that border is drawn
    std::array<bool, 2> isOpen{};  ///< the figure ends there
    bool isAlone = false;          ///< all of the figure that it crosses is the limb

    [[nodiscard]] Spot border(int side, float beyond = 0) const {
        return centre + across * ((side == 0 ? -1.F : 1.F) * (reach[side] + beyond));
    }
    [[nodiscard]] float width() const { return reach[0] + reach[1]; }
};

/// A limb's two borders, traced along the lines of the drawing. Its rungs are about a px apart.
struct Ribbon {
    std::vector<Rung> rungs;
    float radius = 0;

    /// The mean `edge` of its fainter side, over the rungs from the share `from` of its length to `to`.
    [[nodiscard]] float plainness(float from, float to) const;
};

/// `radius` is what to expect if the figure's outline does not tell. It does not where a rung crosses `trunk`, a line.
[[nodiscard]] Ribbon ribbonAlong(const Chart& chart, const std::vector<Spot>& line, float radius,
                                 const std::vector<Spot>& trunk = {});

/// From the shoulder to the fingertips. `trunk` is from the neck to the pelvis.
[[nodiscard]] Ribbon armRibbonOf(const Chart& chart, const LimbLine& arm, const std::vector<Spot>& trunk);

struct LegRibbon {
    Ribbon ribbon;   ///< from the hip to the sole
    size_t hem = 0;  ///< the first rung that shows: those before it are under a skirt, or a shirt

    [[nodiscard]] bool isSkirted() const { return hem * 4 > ribbon.rungs.size(); }
};

/// Whether the markers of two legs lie on one.
[[nodiscard]] bool isOneBehind(const Chart& chart, const std::array<LimbLine, 2>& legs);
[[nodiscard]] std::array<LegRibbon, 2> legRibbonsOf(const Chart& chart, const std::array<LimbLine, 2>& legs);

}  // namespace cw::figure
