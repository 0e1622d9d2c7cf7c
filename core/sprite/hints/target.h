#pragma once

#include "core/sprite/hints/walls.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/matte/rulings.h"

namespace cw {

/// One thing that a hint points at, with what it takes to know it again in another frame.
struct HintTarget {
    Ruling ruling;  ///< on the hint's own frame
    Likeness likeness;
    bool isPatch = true;   ///< false for what a stroke merely covers, which has no edge of its own
    int seal = 0;          ///< px of radius; the opening that has to be shut to part it from the backdrop
    bool isOnBody = true;  ///< false for a mark or a prop that lies apart
    float figureSize = 0;  ///< px; the body's longer side
    int miss = 0;          ///< see Closeup::missOf()
    Walls walls{};         ///< known only if it has the backdrop's colour itself

    [[nodiscard]] int pixelsOf(float shareOfFigure) const { return std::max(1, cvRound(shareOfFigure * figureSize)); }
    /// Whether only its walls part it from the backdrop.
    [[nodiscard]] bool canLeak() const { return isPatch && ruling.kind != Ruling::Kind::Thing; }
};

/// What `hint` points at on its own frame. Nothing, if that is open backdrop or lies off the picture.
[[nodiscard]] std::vector<HintTarget> targetsOf(const Hint& hint, const SurveyedFrame& seen);

}  // namespace cw
