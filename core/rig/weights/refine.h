#pragma once

#include "core/rig/weights/equilibrium.h"

namespace cw::weights {

/// Carries the coarsest net's `glows` down to the sites. Each tier starts from the one above and relaxes towards its
/// own equilibrium, which smooths the steps between patches and brings back fingers.
[[nodiscard]] std::vector<Influence> refined(std::vector<Glow> glows, const Pyramid& body,
                                             const std::vector<Exposure>& exposures, const std::vector<Rod>& rods,
                                             const Job& job);

}  // namespace cw::weights
