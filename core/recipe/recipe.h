#pragma once

#include "core/sprite/action.h"
#include "core/sprite/pick.h"
#include "core/sprite/resample.h"

#include <map>

namespace cw {

struct Study;

struct PlacedPick {
    Pick pick;
    QPointF pivot;     ///< source px
    double scale = 1;  ///< sheet px to a source px
};

/// Every choice that turns a clip into an animation. Analysis proposes one; evaluating it chooses nothing.
struct Recipe {
    Action action;
    QList<PlacedPick> picks;
    std::optional<double> strideSpeed;  ///< sheet px a second
};

/// Full-size cut-outs by source frame, which proposing makes and evaluating can use again.
using Cutouts = std::map<int, Patch>;

/// `height` is the character's height in the sheet, in px.
[[nodiscard]] Recipe proposeRecipe(const Study& study, const Action& action, const PickOptions& picking, int height,
                                   Cutouts& cutouts, const Job& job);

/// Cuts out, steadies and scales the recipe's picks. The animation has no name yet.
[[nodiscard]] Animation evaluate(const Study& study, const Recipe& recipe, const Cutouts& cutouts, const Job& job);

}  // namespace cw
