#pragma once

#include "core/render/puppet/figure/chart.h"
#include "core/render/puppet/puppet_recipe.h"

#include <array>
#include <optional>

/// Finding a drawn figure's joints. Pairs are in the picture's order, left then right, whoever's left that is.
namespace cw::figure {

/// Shoulder, elbow and wrist; or hip, knee and ankle.
struct LimbLine {
    Spot root, bend, end;

    [[nodiscard]] float length() const { return lengthOf(bend - root) + lengthOf(end - bend); }
    [[nodiscard]] float distanceTo(Spot spot) const {
        return std::min(distanceToLine(spot, root, bend), distanceToLine(spot, bend, end));
    }
};

/// A patch of the picture: a face, or a hand.
struct Blot {
    Spot centre;
    cv::Rect box;
    int area = 0;
    Tone tone;
};

struct Trunk {
    Spot chin, neck;
    Spot chest;           ///< on the middle line, well inside the figure
    float halfWidth = 0;  ///< at the shoulders
    /// If not, head and body are one lump, as in a drawing of a potato with limbs.
    bool hasHead = true;
    bool isNeckPlain = false;
    float headWidth = 0;
    std::optional<Blot> face;
};

struct LegPair {
    enum class Finding : std::uint8_t { Free, Hidden, TooShort, TooMany, None };

    Finding finding = Finding::None;
    std::array<LimbLine, 2> lines{};
    Spot pelvis;
    /// From -1 if both feet point to the left, to 1 if both point to the right.
    float toes = 0;
    bool isMidStride = false;
    bool areTogether = false;  ///< no gap shows between them, even at the feet
    bool areStilts = false;    ///< they are thin, and under a body of no usual shape
};

struct ArmFinding {
    LimbLine line;
    bool isFree = false;
};

[[nodiscard]] Trunk findTrunk(const Chart& chart);
/// Patches of the colour of skin, or of `face`.
[[nodiscard]] std::vector<Blot> skinBlotsOf(const Chart& chart, const std::optional<Tone>& face);
[[nodiscard]] LegPair findLegs(const Chart& chart, const Trunk& trunk);
/// In a side view the nearer arm is the one behind the chest: the first for a figure that faces right.
[[nodiscard]] std::array<ArmFinding, 2> findArms(const Chart& chart, const Trunk& trunk, const LegPair& legs,
                                                 PuppetRecipe::View view);

}  // namespace cw::figure
