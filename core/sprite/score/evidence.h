#pragma once

#include "core/sprite/action/candidates.h"
#include "core/sprite/score/semblance.h"

#include <map>

namespace cw {

/// What is measured of a clip's movement. Distances are those of Footage.
struct MovementEvidence {
    double reach = 0;     ///< how far the poses of the chosen action spread
    double footwork = 0;  ///< the same for the outline of its lowest part alone
    double seam = 0;      ///< the jump at its wrap, as a share of what its movement hides
    double creep = 0;     ///< the part of that which is the same in every pose, and so a change of the figure itself
    double openEnds = 0;  ///< the same from the clip's last frame to its first
    double lurch = 0;     ///< the largest jump within the action, in the same measure
    double jolt = 0;      ///< and anywhere in the clip
    double astray = 0;    ///< the share of the clip that lies beyond a cut or a turn
    double absence = 0;   ///< the share of its frames in which the figure has gone, to come back
    double mutation = 0;  ///< how far the outline of a pose differs when the clip comes back to it
};

/// What is measured of its figure. Colours differ in the levels of a swatch; the rest are shares.
struct FigureEvidence {
    double unlikeStill = 0;  ///< colours, from the still to the clip's start
    double unlikeBuild = 0;  ///< proportions, from the still to the pose that is most like it
    double colourDrift = 0;  ///< colours, from the start on
    double buildDrift = 0;   ///< of its proportions
    double melting = 0;      ///< of the detail that the outline had in the still, or at the start
    double blurring = 0;     ///< of the detail that it had inside at the start
    double plainness = 0;    ///< 1 for an outline with no limbs or features, 0 for one with many
    double crop = 0;         ///< 1 if the picture's edge cuts deeply into every frame
};

[[nodiscard]] MovementEvidence movementOf(const Footage& footage, const Candidates& candidates, const Action& action);

/// The frames to look at closely, which rise: some from all over the clip, and those least like any of them.
[[nodiscard]] std::vector<int> framesToWitness(const Footage& footage);
/// `seen` is by frame. `still` may be empty.
[[nodiscard]] FigureEvidence figureOf(const std::map<int, Semblance>& seen, const Semblance& still, bool loops);

}  // namespace cw
