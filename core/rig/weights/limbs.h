#pragma once

#include "core/rig/weights/equilibrium.h"

// Plain heat lets an arm drag the ribs and one leg drag the other. These are the rules that keep a limb to itself.
namespace cw::weights {

/// Girths down a limb. A hem that ends at the hip stays with the trunk, but a skirt must go with the leg.
constexpr float hemLength = 1.5F, skirtLength = 2.5F;

/// Measures the flesh round the rods, and tells limbs from the trunk by shape alone.
void gaugeLimbs(std::vector<Rod>& rods, const Pyramid& body, Crew& crew, const Job& job);

/// Times a rod's remoteness. Ribs may be nearer to a hanging arm's bone than to the spine, but lie outside its flesh.
[[nodiscard]] inline float strayToll(const Rod& rod, QVector3D point) {
    constexpr float ownFlesh = 1.2F;  // girths
    constexpr float mostToll = 2;     // beyond the usual, and a girth further out
    if (rod.hang == 0) return 1;
    const float stray = lengthOf(point - rod.nearest(point)) / rod.limbGirth - ownFlesh;
    if (stray <= 0) return 1;
    return 1 + mostToll * rod.hang * (rod.isEar ? 1 : std::min(rod.girthsDown(point), 1.0F)) * std::min(stray, 1.0F);
}

/// The net's links, with little heat crossing where an arm is fused to the flank, a hand to the thigh or a leg to the
/// other. Neighbours there are far apart along the skeleton.
[[nodiscard]] Rows<Link> partedAtWebs(const Net& net, const std::vector<Exposure>& exposures,
                                      const std::vector<Rod>& rods);

/// Lets the weight of a hanging rod's bone fall off outside its flesh, since heat spreads far over a thick trunk.
void confine(Glow& glow, const Rod& rod, const Net& net);

}  // namespace cw::weights
