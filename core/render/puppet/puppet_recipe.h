#pragma once

#include "core/rig/rig_recipe.h"

#include <QPolygonF>

namespace cw {

/// What a pixel of a drawing moves with. Left and right are the figure's own.
enum class PuppetPart : std::uint8_t {
    Nothing,  ///< clear; as a stroke, it takes pixels off the figure
    Body,
    Head,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    LeftProp,  ///< rigid in that hand
    RightProp,
    Skirt,  ///< hangs over the legs, and follows both
    Loose,  ///< hair, a cape, a scarf or a tail: it hangs behind the limbs, and sways
};

/// One stroke of part paint, in the picture's px.
struct PartStroke {
    PuppetPart part = PuppetPart::Body;
    float radius = 8;
    QPolygonF path{};

    bool operator==(const PartStroke&) const = default;
};

/// All that turns a cut-out picture into a puppet. Analysis proposes it, and then it changes only on request.
struct PuppetRecipe {
    enum class View : std::uint8_t { Front, FacingRight, FacingLeft };

    View view = View::Front;
    /// A humanoid's, in the picture's px with y down and z = 0. There is always a full set, if only as a first guess.
    Markers markers{};
    /// A limb that is not free stays part of the body. With neither kind free, the picture moves as a whole.
    bool areLegsFree = true;
    bool isLeftArmFree = true;
    bool isRightArmFree = true;
    QList<PartStroke> strokes{};  ///< over the parts that follow from the markers

    bool operator==(const PuppetRecipe&) const = default;
};

}  // namespace cw
