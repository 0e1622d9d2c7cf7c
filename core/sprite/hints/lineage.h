#pragma once

#include "core/sprite/hints/follow.h"

namespace cw {

/// The mask of the pixels of `like` that are the target, judged by where each came from in the frame of `from`.
/// `flow` is a small picture of the trace's window, moved to this frame, with the step back for each pixel.
/// The close-up's corner lies at `inWindow` in that window.
[[nodiscard]] cv::Mat1b heirsOf(const HintTarget& target, const HintTrace& from, const cv::Mat2f& flow, bool trustsFlow,
                                const Closeup& closeup, cv::Point inWindow, const cv::Mat1b& like);

}  // namespace cw
