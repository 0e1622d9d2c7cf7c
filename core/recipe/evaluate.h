#pragma once

#include "core/recipe/draw.h"

namespace cw {

/// The recipe's picks among what drawFrames() gave, in their style and under their paint. `zoom` is the Stylist's.
[[nodiscard]] DrawnFrames finishFrames(const Recipe& recipe, const DrawnFrames& frames, const Job& job,
                                       double zoom = 1);
/// Makes an animation of finished frames. An Error names `subject`.
[[nodiscard]] Animation arrange(const Recipe& recipe, const DrawnFrames& finished, const QString& subject);

/// Cuts out, steadies, scales, styles and touches up the recipe's picks, of which there is at least one. The animation
/// has no name yet.
[[nodiscard]] Animation evaluate(const Cutouts& cutouts, const Recipe& recipe, const Job& job);

/// Gives what evaluate() does, but draws no frame again that an edit has left as it was. One thread at a time.
class Evaluator {
public:
    [[nodiscard]] Animation evaluate(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe,
                                     const Job& job);
    /// The same for Draughtsman::unpainted(), which for pixel art would draw all the picks each time.
    [[nodiscard]] Unpainted unpainted(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe,
                                      Layer::Space space, int frame, const Job& job);

private:
    void turnTo(const std::shared_ptr<const Cutouts>& cutouts, const Recipe& recipe);

    std::weak_ptr<const Cutouts> m_cutouts;
    Recipe m_recipe;
    DrawnFrames m_drawn;
};

/// Translated sentences on what the artist should know, such as cut-off frames.
[[nodiscard]] QStringList notesOn(const Study& study, const Recipe& recipe);

}  // namespace cw
