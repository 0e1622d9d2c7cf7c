#include "core/sprite/action/stretches.h"

#include "core/sprite/statistics.h"

#include <opencv2/core.hpp>

namespace cw {
namespace {

constexpr float otherPose = 0.12F;  // distance at which two frames plainly show different poses

std::vector<FrameRange> visibleStretches(const Footage& footage) {
    const int longestBlink = footage.framesIn(0.2);  // a flickering effect is still one action
    std::vector<FrameRange> stretches;
    for (int frame = 0; frame < footage.count(); ++frame) {
        if (footage.pose(frame).isEmpty()) continue;
        if (stretches.empty() || frame - stretches.back().end > longestBlink) stretches.push_back({frame, frame});
        stretches.back().end = frame + 1;
    }
    return stretches;
}

/// Whether any frame after `frame` is `within` that `measure` of one before it, leaving out `gap` frames each side.
template <class Measure>
bool comesBack(const Footage& footage, FrameRange stretch, int frame, int gap, double within, Measure measure) {
    const int memory = footage.framesIn(5);  // as long as a generated one-shot lasts
    for (const int one : sampleOf({std::max(stretch.first, frame - memory), frame - gap}, 48))
        for (const int other : sampleOf({frame + gap, std::min(stretch.end, frame + memory)}, 48))
            if (measure(one, other) < within) return true;
    return false;
}

/// How far the figure's place and size differ, in radii.
double reframing(const Pose& one, const Pose& next) {
    if (one.isEmpty() || next.isEmpty()) return 0;
    return (cv::norm(next.centre - one.centre) + 2 * std::abs(next.radius - one.radius)) / one.radius;
}

/// The `share` quantile of what `measure` gives between neighbouring frames of `side`.
template <class Measure> double usualStep(FrameRange side, double share, Measure measure) {
    std::vector<double> values;
    for (int frame = side.first; frame < side.end - 1; ++frame) values.push_back(measure(frame, frame + 1));
    return values.empty() ? 1 : quantile(values, share);
}

/// A place in a stretch where a new shot might start, with the seconds around it.
struct Join {
    const Footage& footage;
    FrameRange stretch, before, after;

    [[nodiscard]] auto poseMeasure() const {
        return [this](int one, int other) { return double(footage.distance(one, other)); };
    }

    /// The same action, framed anew.
    [[nodiscard]] bool isReframed() const {
        constexpr double leastJump = 0.5, contrast = 5;
        constexpr double leastMoving = 0.02;  // distance a frame
        const auto measure = [this](int one, int other) { return reframing(footage.pose(one), footage.pose(other)); };
        const int frame = after.first;
        const double jump = measure(frame - 1, frame);
        if (jump < leastJump) return false;
        // A strike moves the figure's mass as far, but takes more than one frame over it, or springs back to rest.
        const double around = std::max({usualStep(before, 0.9, measure), usualStep(after, 0.9, measure),
                                        before.length() > 1 ? measure(frame - 2, frame - 1) : 0,
                                        after.length() > 1 ? measure(frame, frame + 1) : 0});
        if (jump < contrast * around) return false;
        const bool keepsMoving =
            std::min(usualStep(before, 0.25, poseMeasure()), usualStep(after, 0.25, poseMeasure())) > leastMoving;
        return keepsMoving || !comesBack(footage, stretch, frame, 0, jump / 3, measure);
    }

    /// Another action altogether.
    [[nodiscard]] bool changesAction() const {
        constexpr double contrast = 3;       // against the steps of the calmer side
        constexpr double backWithin = 0.75;  // of the step
        constexpr float leastLife = 0.035F;  // a side that spreads less is a rest before or after a sudden move
        const int frame = after.first;
        const double step = footage.step(frame - 1);
        if (step < otherPose) return false;
        const double early = usualStep(before, 0.9, poseMeasure()), late = usualStep(after, 0.9, poseMeasure());
        const bool hasShortSide = std::min(before.length(), after.length()) < footage.framesIn(0.75);
        const double calmer = !hasShortSide ? std::min(early, late) : (before.length() > after.length() ? early : late);
        // A strike builds up over a frame or two, and a one-shot comes back to a pose from before.
        const double beside =
            std::min(before.length() > 1 ? footage.step(frame - 2) : 0, after.length() > 1 ? footage.step(frame) : 0);
        return step > contrast * std::max(calmer, beside) &&
               !comesBack(footage, stretch, frame, 0, backWithin * step, poseMeasure()) &&
               std::min(footage.spread(before, 1), footage.spread(after, 1)) > leastLife;
    }
};

bool startsShot(const Footage& footage, FrameRange stretch, int frame) {
    const int reach = footage.framesIn(2);
    const Join join{footage,
                    stretch,
                    {std::max(stretch.first, frame - reach), frame},
                    {frame, std::min(stretch.end, frame + reach)}};
    return join.isReframed() || join.changesAction();
}

cv::Mat meanPose(const Footage& footage, FrameRange range) {
    const std::vector<int> frames = sampleOf(range, 16);
    cv::Mat sum;
    for (const int frame : frames) {
        if (footage.pose(frame).isEmpty()) continue;
        cv::Mat wide;
        footage.pose(frame).thumbnail.convertTo(wide, CV_16U);
        sum = sum.empty() ? wide : sum + wide;
    }
    if (!sum.empty()) sum.convertTo(sum, CV_8U, 1.0 / double(frames.size()));
    return sum;
}

/// By how much the second after `frame` is more like the mirror of the second before it than like that second.
double turnStrength(const Footage& footage, FrameRange before, FrameRange after) {
    constexpr double mostMirroredShare = 0.65;
    const cv::Mat earlier = meanPose(footage, before), later = meanPose(footage, after);
    if (earlier.empty() || later.empty()) return 0;
    cv::Mat mirrored;
    cv::flip(later, mirrored, 1);
    const double mass = 2 * (cv::sum(earlier)[3] + cv::sum(later)[3]) + 1;
    const double plain = cv::norm(earlier, later, cv::NORM_L1) / mass,
                 flipped = cv::norm(earlier, mirrored, cv::NORM_L1) / mass;
    return plain > otherPose && flipped < mostMirroredShare * plain ? plain - flipped : 0;
}

/// The first frame at which the figure turns round for good, or the stretch's end.
int firstTurn(const Footage& footage, FrameRange stretch) {
    const int least = footage.framesIn(0.75), reach = footage.framesIn(1.2), turning = footage.framesIn(0.25);
    const auto strengthAt = [&](int frame) {
        return turnStrength(footage, {std::max(stretch.first, frame - reach), frame},
                            {frame, std::min(stretch.end, frame + reach)});
    };
    for (int frame = stretch.first + least; frame <= stretch.end - least; frame += turning) {
        if (strengthAt(frame) <= 0) continue;
        int best = frame;
        double bestStrength = 0;
        for (int near = std::max(frame - turning, stretch.first + least);
             near <= std::min(frame + reach, stretch.end - least); ++near)
            if (const double strength = strengthAt(near); strength > bestStrength)
                std::tie(best, bestStrength) = std::pair(near, strength);
        // A spin, or a wave with each hand in turn, comes back to a pose from before.
        const auto distance = [&](int one, int other) { return footage.distance(one, other); };
        if (!comesBack(footage, stretch, best, turning, 2 * otherPose, distance)) return best;
        frame += reach;
    }
    return stretch.end;
}

}  // namespace

std::vector<FrameRange> findStretches(const Footage& footage) {
    constexpr int leastFramesToSplit = 20;  // fewer are one action already cut down, whose every step is large
    std::vector<FrameRange> stretches;
    for (const FrameRange visible : visibleStretches(footage)) {
        if (visible.length() < leastFramesToSplit) {
            stretches.push_back(visible);
            continue;
        }
        int first = visible.first;
        for (int end = first + 1; end <= visible.end; ++end) {
            if (end < visible.end && !startsShot(footage, {first, visible.end}, end)) continue;
            for (; first < end; first = stretches.back().end)
                stretches.push_back({first, firstTurn(footage, {first, end})});
        }
    }
    return stretches;
}

}  // namespace cw
