#pragma once

#include "core/ops/set_plan.h"
#include "core/sprite/consistency/specimen.h"
#include "core/sprite/resample.h"

/// The stills and references that animations are held against, at the size that they would have in the game.
namespace cw {

class Job;

struct ModelPicture {
    Specimen::Role role = Specimen::Role::Still;
    QString path{};
    QSize size{};  ///< px: the game's screen for the environment, and otherwise a square of a character's height
    bool isPixelArt = false;
    bool isEffect = false;
    bool isWhole = false;  ///< a still that is a scene, with no figure to cut out

    bool operator==(const ModelPicture&) const = default;
};

struct SeenPicture {
    Specimen specimen{};
    Patch shown{};  ///< about the middle of the ground that it stands on
};

/// Px of the plan's character: that of its animations, or else the one that it would get.
[[nodiscard]] int heightOfCharacter(const SetPlan& plan);
/// Those of the plan's bible, in the order of referenceKinds, beside characters of `height` px.
[[nodiscard]] QList<ModelPicture> referencesOf(const SetPlan& plan, int height);

/// The last few are kept, so asking again is quick. Throws Error.
[[nodiscard]] SeenPicture seen(const ModelPicture& picture, const Job& job);

}  // namespace cw
