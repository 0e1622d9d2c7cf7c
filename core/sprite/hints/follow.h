#pragma once

#include "core/sprite/hints/target.h"

#include <memory>

namespace cw {

/// A target as it was seen in one frame: all that is needed to find it in another.
struct HintTrace {
    int frame = 0;
    Region region;       ///< source px, as all here
    Region rivals;       ///< the other pixels of its colour, which must not be taken for it
    cv::Rect searched;   ///< where rivals were looked for
    cv::Rect window;     ///< a square about it, which may pass the picture's edge
    cv::Mat1b small;     ///< the window in grey, for optical flow
    cv::Point2d centre;  ///< of the body

    [[nodiscard]] qsizetype bytes() const;
};
using SharedTrace = std::shared_ptr<const HintTrace>;

/// Finds one target in other frames than its own. Each call depends on its arguments alone.
class Follower {
public:
    /// `witnesses` are frames round the target's own, which tell whether it is fixed to the picture.
    Follower(HintTarget target, const SurveyedFrame& seen, const std::vector<SurveyedFrame>& witnesses);

    [[nodiscard]] const SharedTrace& origin() const { return m_origin; }
    /// The target if it has stayed where it was on its own frame; else null.
    [[nodiscard]] SharedTrace inPlace(const SurveyedFrame& seen) const;
    /// The target, sought from where it was `last` seen; null if it is hidden or gone.
    /// `isNextStep` says that this was in the frame beside, or in a like pose.
    [[nodiscard]] SharedTrace follow(const HintTrace& last, bool isNextStep, const SurveyedFrame& seen) const;

private:
    enum class Motion : std::uint8_t { None, Step, Leap };

    [[nodiscard]] bool showsSameRim(const SurveyedFrame& seen, double leastOuterShare) const;
    [[nodiscard]] SharedTrace seek(const HintTrace& from, Motion motion, const SurveyedFrame& seen) const;
    [[nodiscard]] SharedTrace traceOf(const cv::Mat1b& found, const Closeup& closeup, const cv::Mat1b& like,
                                      const SurveyedFrame& seen) const;

    HintTarget m_target;
    SharedTrace m_origin;
    SharedTrace m_fixed;            // the fullest view of a target that is fixed to the picture; else null
    Region m_innerRim, m_outerRim;  // of the target on its own frame; empty if it has no edge to be known by
};

}  // namespace cw
