#pragma once

#include "core/recipe/cutouts.h"
#include "core/recipe/recipe.h"

#include <map>

namespace cw {

/// Cuts out, touches up, steadies and scales the recipe's picks, of which there is at least one. The animation has no
/// name yet.
[[nodiscard]] Animation evaluate(const Cutouts& cutouts, const Recipe& recipe, const Job& job);

/// Gives what evaluate() does, but draws no frame again that an edit has left as it was. One thread at a time.
class Evaluator {
public:
    [[nodiscard]] Animation evaluate(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe,
                                     const Job& job);

private:
    std::weak_ptr<const Cutouts> m_cutouts;
    Recipe m_recipe;
    std::map<int, Patch> m_drawn;  // by source frame
};

/// Translated sentences on what the artist should know, such as cut-off frames.
[[nodiscard]] QStringList notesOn(const Study& study, const Recipe& recipe);

}  // namespace cw
