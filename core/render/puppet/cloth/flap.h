#pragma once

#include "core/render/puppet/cloth/lattice.h"
#include "core/render/puppet/cloth/pieces.h"

#include <optional>

namespace cw::puppet {

/// What all the pieces of a puppet are tied by, in the canvas's px.
struct Harness {
    Attitude drawn{};  ///< with any stand-ins for hidden limbs
    float height = 1;
    float facing = 0;
    bool areLegsFree = false;
    bool isPixelArt = false;
};

/// A piece with its mesh, tied to the bones that move it. The bones give each knot a goal, and the mesh goes there as
/// far as it can and still be rigid. Any thread may ask.
class Flap {
public:
    Flap(Piece piece, const Harness& harness);

    [[nodiscard]] const Piece& piece() const { return m_piece; }
    /// Its cells are in the order in which they are drawn.
    [[nodiscard]] const Lattice& lattice() const { return m_lattice; }
    /// Where its knots go. The cue is in the canvas's px.
    [[nodiscard]] Points placed(const Cue& cue) const;

private:
    /// How one knot hangs.
    struct Tie {
        std::array<float, 3> past{};  ///< of a limb's knot, the share by which it is beyond each joint
        float head = 0;               ///< the share by which it moves with the head
        float draped = 1;             ///< and by which it hangs over the legs, if it is below the waist
        Point fromRoot{};             ///< of a loose knot, the way from where it is fastened
    };

    [[nodiscard]] std::vector<float> tieLimb();
    [[nodiscard]] std::vector<float> tieTrunk();
    [[nodiscard]] std::vector<float> tieLoose();
    [[nodiscard]] bool isOnSeam(Point knot, uchar least = 1) const;
    [[nodiscard]] Points limbGoals(const Member& posed, float trunkTurn) const;
    [[nodiscard]] Points trunkGoals(const Attitude& attitude) const;
    void addSway(Points& goals, const Cue& cue) const;

    Piece m_piece;
    Harness m_harness;
    int m_side;  // px of a cell
    Lattice m_lattice;
    std::vector<Tie> m_ties;
    std::optional<Stiffener> m_stiffener;  // none for what is rigid anyway
};

}  // namespace cw::puppet
