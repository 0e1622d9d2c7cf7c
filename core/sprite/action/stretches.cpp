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

/// Whether any pose after `frame` is `within` that distance of one before it, leaving out `gap` frames on each side.
bool comesBack(const Footage& footage, FrameRange stretch, int frame, int gap, float within) {
    const int memory = footage.framesIn(5);  // as long as a generated one-shot lasts
    for (const int one : sampleOf({std::max(stretch.first, frame - memory), frame - gap}, 48))
        for (const int other : sampleOf({frame + gap, std::min(stretch.end, frame + memory)}, 48))
            if (footage.distance(one, other) < within) return true;
    return false;
}

/// How far the figure's place and size differ, in radii.
double reframing(const Pose& one, const Pose& next) {
    if (one.isEmpty() || next.isEmpty()) return 0;
    return (cv::norm(next.centre - one.centre) + 2 * std::abs(next.radius - one.radius)) / one.radius;
}

/// Whether the figure keeps its new place or size, and does not spring back as from a lunge.
bool staysReframed(const Footage& footage, FrameRange before, FrameRange after, double jump) {
    return reframing(footage.pose(before.end - 1), footage.pose(after.end - 1)) > jump / 2;
}

/// Whether a new shot starts at `frame`.
bool isCut(const Footage& footage, FrameRange stretch, int frame) {
    constexpr double leastReframing = 0.5, reframingContrast = 5;
    constexpr float stepContrast = 3;    // against the usual steps of the calmer side
    constexpr float leastLife = 0.035F;  // a side that spreads less is a rest before or after a sudden move
    const int reach = footage.framesIn(2);
    const FrameRange before{std::max(stretch.first, frame - reach), frame},
        after{frame, std::min(stretch.end, frame + reach)};
    const auto usual = [](FrameRange side, auto measure) {
        std::vector<double> values;
        for (int index = side.first; index < side.end - 1; ++index) values.push_back(measure(index));
        return values.empty() ? 1 : quantile(values, 0.9);
    };
    if (const double jump = reframing(footage.pose(frame - 1), footage.pose(frame)); jump > leastReframing) {
        const auto measure = [&](int index) { return reframing(footage.pose(index), footage.pose(index + 1)); };
        // A strike moves the figure's mass as far, but takes more than one frame over it.
        const double beside =
            std::max(before.length() > 1 ? measure(frame - 2) : 0, after.length() > 1 ? measure(frame) : 0);
        if (jump > reframingContrast * std::max({usual(before, measure), usual(after, measure), beside}) &&
            staysReframed(footage, before, after, jump))
            return true;
    }
    const float step = footage.step(frame - 1);
    if (step < otherPose) return false;
    const auto measure = [&](int index) { return footage.step(index); };
    const FrameRange longer = before.length() > after.length() ? before : after;
    const double calmer = std::min(before.length(), after.length()) < footage.framesIn(0.75)
                              ? usual(longer, measure)
                              : std::min(usual(before, measure), usual(after, measure));
    // A strike builds up over a frame or two, and a one-shot comes back to a pose from before.
    const float beside = std::min(frame - 2 >= stretch.first ? footage.step(frame - 2) : 0,
                                  frame + 1 < stretch.end ? footage.step(frame) : 0);
    return step > stepContrast * calmer && step > stepContrast * beside &&
           !comesBack(footage, stretch, frame, 0, 0.75F * step) &&
           std::min(footage.spread(before, 1), footage.spread(after, 1)) > leastLife;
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
        if (!comesBack(footage, stretch, best, turning, 2 * otherPose)) return best;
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
            if (end < visible.end && !isCut(footage, {first, visible.end}, end)) continue;
            for (; first < end; first = stretches.back().end)
                stretches.push_back({first, firstTurn(footage, {first, end})});
        }
    }
    return stretches;
}

}  // namespace cw
