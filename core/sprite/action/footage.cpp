#include "core/sprite/action/footage.h"

#include "core/base/parallel.h"
#include "core/sprite/statistics.h"

namespace cw {

Footage::Footage(const Clip& clip, const Survey& survey) : m_poses(survey.poses()) {
    constexpr double longestCycle = 4;  // s; a slow breath
    constexpr int mostLags = 240;       // that at 60 fps
    for (int frame = 0; frame <= count(); ++frame) m_starts.push_back(clip.startOf(frame));
    for (int frame = 0; frame < count(); ++frame) m_cutOff.push_back(survey.isCutOff(frame));

    const int lags = std::min({count() - 1, framesIn(longestCycle), mostLags}), around = framesIn(longestCycle / 2);
    for (int frame = 0; frame < count(); ++frame) {
        // As many frames before as after, so that a steady pan or zoom cancels.
        const int reach = std::min({around, mostLags, frame, count() - 1 - frame});
        std::vector<double> heights;
        for (int other = frame - reach; other <= frame + reach; ++other)
            if (!pose(other).isEmpty()) heights.push_back(pose(other).centre.y);
        m_lift.push_back(pose(frame).isEmpty() ? 0
                                               : float((median(heights) - pose(frame).centre.y) / pose(frame).radius));
    }
    m_near = cv::Mat1f(count(), lags + 1, 0.F);
    parallelFor(count(), Job(), [&](int frame) {
        for (int lag = 1; lag <= lags && frame + lag < count(); ++lag) m_near(frame, lag) = measure(frame, frame + lag);
    });
}

int Footage::framesIn(double seconds) const {
    return std::max(1, cvRound(std::min(seconds * count() / toSeconds(m_starts.back()), 1e6)));
}

float Footage::measure(int one, int other) const {
    constexpr float shake = 0.05F;             // radii
    constexpr float distancePerRadius = 0.2F;  // so that a hovering coin or a stiff jump still counts as moving
    const float rise = std::max(0.F, std::abs(m_lift[one] - m_lift[other]) - shake);
    return poseDistance(pose(one), pose(other)) + distancePerRadius * rise;
}

Footage::Moment Footage::bestMoment(int one, int other) const {
    const float middle = distance(one, other);
    if (other == 0 || other == count() - 1) return {middle, 0};
    // Distance rises like a V on both sides of the matching moment.
    const float before = distance(one, other - 1), after = distance(one, other + 1);
    const float slope = std::max(before, after) - middle;
    if (slope <= 0) return {middle, 0};
    const float shift = std::clamp((before - after) / (2 * slope), -0.5F, 0.5F);
    constexpr float leastKept = 0.3F;  // a V that reaches zero is luck
    return {std::max(middle - slope * std::abs(shift), leastKept * middle), shift};
}

float Footage::spread(FrameRange range, double share) const {
    const std::vector<int> frames = sampleOf(range, 24);
    std::vector<float> distances;
    for (size_t one = 0; one < frames.size(); ++one)
        for (size_t other = 0; other < one; ++other) distances.push_back(distance(frames[one], frames[other]));
    return quantile(distances, share);
}

std::vector<int> sampleOf(FrameRange range, int most) {
    std::vector<int> frames(std::clamp(range.length(), 0, most));
    for (int index = 0; index < std::ssize(frames); ++index)
        frames[index] = range.first + index * (range.length() - 1) / std::max(1, int(frames.size()) - 1);
    return frames;
}

}  // namespace cw
