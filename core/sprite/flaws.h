#pragma once

#include "core/sprite/action.h"

namespace cw {

class Footage;

/// Pose distance up to which a frame merely repeats another, and differs only by its grain.
constexpr float sameFrame = 0.0025F;

/// The share of its sharpness that a frame has lost against those near it in `range`.
[[nodiscard]] double blurOf(const Footage& footage, int frame, FrameRange range);

struct Flaws {
    bool isDuplicate = false;  ///< it shows next to nothing that the one before does not
    bool isSmeared = false;
    bool isCutOff = false;
};

/// For every frame of the clip.
[[nodiscard]] QList<Flaws> flawsOfFrames(const Footage& footage);
/// For each pick. A frame that the artist has put in twice is no flaw.
[[nodiscard]] QList<Flaws> flawsOfPicks(const Footage& footage, const QList<Pick>& picks, bool loops);

}  // namespace cw
