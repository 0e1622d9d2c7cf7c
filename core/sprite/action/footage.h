#pragma once

#include "core/media/clip.h"
#include "core/sprite/animation.h"
#include "core/sprite/survey.h"

namespace cw {

/// A clip as a series of poses: all that finding, steadying and picking look at.
class Footage {
public:
    Footage(const Clip& clip, const Survey& survey);

    [[nodiscard]] int count() const { return int(m_poses.size()); }
    [[nodiscard]] const Pose& pose(int frame) const { return m_poses[frame]; }
    [[nodiscard]] bool isCutOff(int frame) const { return m_cutOff[frame]; }
    [[nodiscard]] Time startOf(int frame) const { return m_starts[frame]; }
    /// At least 1.
    [[nodiscard]] int framesIn(double seconds) const;
    /// The longest cycle that is looked for, in frames.
    [[nodiscard]] int longestPeriod() const { return m_near.cols - 1; }

    /// poseDistance(), plus any difference in height above the ground that is more than camera shake.
    [[nodiscard]] float distance(int one, int other) const {
        const int lag = std::abs(one - other);
        return lag < m_near.cols ? m_near(std::min(one, other), lag) : measure(one, other);
    }
    [[nodiscard]] float step(int frame) const { return distance(frame, frame + 1); }
    struct Moment {
        float distance = 0;
        double offset = 0;  ///< frames, from -0.5 to 0.5
    };
    /// The moment near frame `other`, which may fall between frames, that best matches frame `one`.
    [[nodiscard]] Moment bestMoment(int one, int other) const;
    /// The `share` quantile of the distances between frames of `range`: how far its poses spread.
    [[nodiscard]] float spread(FrameRange range, double share) const;

private:
    [[nodiscard]] float measure(int one, int other) const;

    const std::vector<Pose>& m_poses;
    std::vector<Time> m_starts;
    std::vector<bool> m_cutOff;
    std::vector<float> m_lift;  // radii above the height that the figure has around that time
    cv::Mat1f m_near;           // by first frame and lag
};

/// At most `most` frames spread evenly over `range`, with both its ends.
[[nodiscard]] std::vector<int> sampleOf(FrameRange range, int most);

}  // namespace cw
