#pragma once

#include "core/rig/weights/equilibrium.h"

namespace cw::weights {

/// What the nodes of one tier take from the bones.
struct Warming {
    std::vector<int> patchOf{};  ///< each node's in the coarsest net
    std::vector<Warmth> warmths{};
    std::vector<float> resistances{};  ///< one over all of a node's conductances
};

/// Carries the glows of the coarsest net down to the sites. Each tier starts from the one above and relaxes towards its
/// own equilibrium, which smooths the steps between patches and brings back fingers.
class Refiner {
public:
    /// Works out all that does not depend on the glows, while one hand does what is `beside` that.
    Refiner(const Pyramid& body, const std::vector<Exposure>& exposures, const std::vector<Rod>& rods, Crew& crew,
            const Job& job, const std::function<void()>& beside);

    /// An influence for each site.
    [[nodiscard]] std::vector<Influence> refined(const std::vector<Glow>& coarsest, const Job& job,
                                                 const std::function<void()>& beside) const;

private:
    const Pyramid& m_body;
    const std::vector<Exposure>& m_exposures;
    const std::vector<Rod>& m_rods;
    Crew& m_crew;
    std::vector<Warming> m_warmings;  ///< for each tier; the coarsest has only its patches
};

}  // namespace cw::weights
