#pragma once

#include "core/sprite/matte/ground.h"

/// A shadow with an edge is told from a grey shoe by its wings: the flat parts that stick out past the feet.
namespace cw {

/// Thin upright runs of dim pixels with backdrop above and below, of which wings are made.
[[nodiscard]] cv::Mat1b freeLyingRuns(const Ground& ground);

/// The wings that are longer and flatter than the toe of a shoe can be. Those that join under a foot count as one.
[[nodiscard]] std::vector<Region> sureWings(const Ground& ground, const cv::Mat1b& free);

/// Adds to `shadow` all that shows of a hard shadow, given its tone from frames in which it was beyond doubt.
void markHardShadow(const Ground& ground, const cv::Mat1b& free, float hardTone, cv::Mat1b& shadow);

/// Adds to a soft `shadow` its end at the foot, where a cast shadow grows darker and crisper.
void markCrispEnds(const Ground& ground, const cv::Mat1b& free, cv::Mat1b& shadow);

}  // namespace cw
