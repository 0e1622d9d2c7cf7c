#include "core/recipe/propose.h"

#include "core/recipe/study.h"
#include "core/recipe/track.h"
#include "core/sprite/pick.h"

namespace cw {

Recipe proposeRecipe(const Cutouts& cutouts, const Action& action, const PickOptions& picking, int height,
                     const Job& job) {
    const Recipe recipe{.action = action,
                        .picks = pickFrames(cutouts.study().footage, action, picking),
                        .height = height,
                        .picking = picking,
                        .basis = action};
    return withNewTrack(cutouts, recipe, job);
}

}  // namespace cw
