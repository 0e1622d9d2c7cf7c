#pragma once

#include "core/sprite/action.h"

#include <cstdint>

namespace cw {

class Footage;

/// How well a loop closes.
struct Seam {
    enum class Grade : std::uint8_t { Clean, Slight, Pops };

    /// The jump at the wrap beyond what the movement itself gives, in the action's usual steps from frame to frame.
    double steps = 0;
    double distance = 0;  ///< the same jump, as Footage measures it

    [[nodiscard]] Grade grade() const;
    /// 1 for a perfect seam, falling towards 0.
    [[nodiscard]] double quality() const { return 1 / (1 + steps * steps / 2); }
};

/// If all of `range` were looped.
[[nodiscard]] Seam seamOf(const Footage& footage, FrameRange range);
/// From the last of `picks`, which lie in `range`, to the first, in whatever order the artist has put them.
[[nodiscard]] Seam seamOf(const Footage& footage, FrameRange range, const QList<Pick>& picks);

/// How alike every two frames of the clip are, as a Format_Grayscale8 square of at most `mostSide` px in which 255
/// is the same pose. Where a pixel stands for several frames, it shows their best pair.
[[nodiscard]] QImage loopMap(const Footage& footage, int mostSide);

/// The range of at least two frames with the best seam, of those whose ends are within `reach` frames of these.
[[nodiscard]] FrameRange bestLoopNear(const Footage& footage, int one, int other, int reach);

}  // namespace cw
