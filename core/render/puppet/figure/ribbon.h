#pragma once

#include "core/render/puppet/figure/chart.h"

#include <array>
#include <optional>

namespace cw::figure {

/// One cut across a limb.
struct Rung {
    Spot centre, across;
    std::array<float, 2> reach{};  ///< px to its border, against `across` and along it
    std::array<float, 2> edge{};   ///< from 0 to 1: how plainly that border is drawn
    std::array<bool, 2> isOpen{};  ///< the figure ends there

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

/// `radius` is what to expect if the figure's outline does not tell.
[[nodiscard]] Ribbon ribbonAlong(const Chart& chart, const std::vector<Spot>& line, float radius);

/// A staff, spear or sword: long, straight and narrow, and in part clear of the figure.
struct Pole {
    Spot from, to;
    float radius = 0;
};

/// The pole that passes within `reach` px of `hand`, and is not the arm that comes from `elbow`.
[[nodiscard]] std::optional<Pole> poleThrough(const Chart& chart, Spot hand, Spot elbow, float reach);

}  // namespace cw::figure
