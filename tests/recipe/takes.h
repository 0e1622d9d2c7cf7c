#pragma once

#include "core/recipe/edits.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/propose.h"
#include "core/recipe/study.h"
#include "tests/ops/cutting.h"

namespace cw::test {

/// A shot with its automatic recipe.
struct Take : Studied {
    explicit Take(const Shot& shot)
        : Studied(shot), cutouts(std::make_shared<const Cutouts>(study, Matte())),
          recipe(proposeRecipe(*cutouts, study->candidates.actions.first(), {}, 128, Job())) {}

    [[nodiscard]] Animation play(const Recipe& edited) const { return evaluate(*cutouts, edited, Job()); }

    std::shared_ptr<const Cutouts> cutouts;
    Recipe recipe;
};

/// A cycle of 24 frames, under a camera that pans.
inline const Take& walk() {
    static const Take take(Shot{.frameCount = 72, .faults = {.pan = {40, 0}}});
    return take;
}

inline const Take& jump() {
    static const Take take(
        Shot{.move = Move::Jump, .frameCount = 48, .cycleFrames = 32, .faults = {.frozenFrames = 6}});
    return take;
}

inline QList<int> framesOf(const Recipe& recipe) {
    QList<int> frames;
    for (const Pick& pick : recipe.picks) frames.append(pick.sourceFrame);
    return frames;
}

/// The cell's mass, measured from the pivot.
inline Mass massAboutPivot(const Animation& animation, qsizetype cell) {
    Mass mass = massOf(animation.cells[cell].picture);
    mass.centre -= animation.pivot;
    mass.solidBox.translate(-animation.pivot);
    return mass;
}

}  // namespace cw::test
