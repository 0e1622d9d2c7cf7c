#include "core/sprite/score/evidence.h"

#include "core/sprite/loop_map.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// The largest jump that passes unseen in this movement. A wide one hides more, and so does a quick one.
double coverOf(const Footage& footage, FrameRange range) {
    constexpr double unseen = 0.025;  // distance: a blink
    constexpr double shareOfSpread = 0.3;
    return unseen + shareOfSpread * footage.spread(range, 0.75);
}

/// The most by which a step exceeds those around it. Repeated frames make every other step small, so it looks past
/// its neighbours.
double largestJump(const Footage& footage, FrameRange range) {
    constexpr int around = 4;        // frames
    constexpr float ownPace = 1.3F;  // a step is often this much longer than any near it
    float largest = 0;
    for (int frame = range.first; frame < range.end - 1; ++frame) {
        float beside = 0;
        for (int other = std::max(0, frame - around); other <= std::min(footage.count() - 2, frame + around); ++other)
            if (other != frame) beside = std::max(beside, footage.step(other));
        largest = std::max(largest, footage.step(frame) - ownPace * beside);
    }
    return largest;
}

double footworkOf(const Footage& footage, FrameRange range) {
    constexpr double legShare = 0.15;  // of its mass
    std::vector<cv::Mat1b> outlines;
    for (const int frame : sampleOf(range, 16))
        if (!footage.pose(frame).isEmpty()) outlines.push_back(alphaOf(footage.pose(frame).thumbnail));
    if (outlines.empty()) return 0;
    cv::Range legs(outlines.front().rows - 1, outlines.front().rows);
    while (legs.start > 0 && cv::sum(outlines.front().rowRange(legs))[0] < legShare * cv::sum(outlines.front())[0])
        --legs.start;
    std::vector<double> distances;
    for (size_t index = 0; index < outlines.size(); ++index)
        for (size_t earlier = 0; earlier < index; ++earlier) {
            const cv::Mat one = outlines[index].rowRange(legs), other = outlines[earlier].rowRange(legs);
            distances.push_back(cv::norm(one, other, cv::NORM_L1) / (1 + cv::sum(one)[0] + cv::sum(other)[0]));
        }
    return quantile(distances, 0.9);
}

double absenceOf(const Footage& footage, bool loops) {
    FrameRange shown{0, footage.count()};
    // An effect that plays once starts from nothing, and ends there.
    while (!loops && shown.length() > 1 && footage.pose(shown.first).isEmpty()) ++shown.first;
    while (!loops && shown.length() > 1 && footage.pose(shown.end - 1).isEmpty()) --shown.end;
    int absent = 0;
    for (int frame = shown.first; frame < shown.end; ++frame) absent += footage.pose(frame).isEmpty() ? 1 : 0;
    return double(absent) / shown.length();
}

/// For the poses of the last cycle, the nearest outline in the first half of the stretch.
double mutationOf(const Footage& footage, FrameRange stretch, int period) {
    if (4 * stretch.length() < 7 * period) return 0;  // it may be a single step of a stride that was cut short
    const FrameRange early{stretch.first, stretch.first + std::max(period, stretch.length() / 2)};
    std::vector<std::pair<cv::Mat1b, double>> known;
    for (const int frame : sampleOf(early, 96))
        if (const Pose& pose = footage.pose(frame); !pose.isEmpty())
            known.emplace_back(alphaOf(pose.thumbnail), pose.mass);
    std::vector<double> misses;
    for (const int frame : sampleOf({std::max(early.end, stretch.end - period), stretch.end}, 16)) {
        const Pose& pose = footage.pose(frame);
        if (pose.isEmpty()) continue;
        const cv::Mat1b alpha = alphaOf(pose.thumbnail);
        double nearest = 1;
        for (const auto& [other, mass] : known)
            nearest = std::min(nearest, cv::norm(alpha, other, cv::NORM_L1) / (mass + pose.mass));
        misses.push_back(nearest);
    }
    return median(misses);
}

/// The distance of the mean change from one cycle to the next, in which a mere difference of poses cancels.
double creepOf(const Footage& footage, FrameRange stretch, FrameRange cycle) {
    const int period = cycle.length();
    const int first = std::max(stretch.first, std::min(cycle.first - period / 2, stretch.end - 2 * period));
    const FrameRange earlier{first, std::min(first + period, stretch.end - period)};
    if (3 * earlier.length() < period) return 0;
    cv::Mat sum;
    double mass = 0;
    for (const int frame : sampleOf(earlier, 32)) {
        const Pose &one = footage.pose(frame), &next = footage.pose(frame + period);
        if (one.isEmpty() || next.isEmpty()) continue;
        cv::Mat change;
        cv::subtract(next.thumbnail, one.thumbnail, change, cv::noArray(), CV_32F);
        sum = sum.empty() ? change : sum + change;
        mass += 2 * (one.mass + next.mass);
    }
    return mass > 0 ? cv::norm(sum, cv::NORM_L1) / mass : 0;
}

}  // namespace

MovementEvidence movementOf(const Footage& footage, const Candidates& candidates, const Action& action) {
    const FrameRange whole{0, footage.count()}, range = action.range;
    const auto home = std::ranges::find_if(candidates.stretches, [&](auto each) { return each.contains(range.first); });
    const FrameRange stretch = home == candidates.stretches.end() ? whole : *home;
    int shown = 0;
    for (const FrameRange each : candidates.stretches) shown += each.length();
    const bool loops = action.playback != Playback::Once;
    MovementEvidence evidence{.reach = footage.spread(range, 0.95),
                              .footwork = footworkOf(footage, range),
                              .astray = std::max(0.0, 1 - double(stretch.length()) / std::max(1, shown)),
                              .absence = absenceOf(footage, loops)};
    if (!loops || range.length() < 2) return evidence;
    const double cover = coverOf(footage, range);
    // With no frame past its ends, a whole step is taken off the jump, and distances level off soon after that.
    constexpr double blindGain = 1.7;
    evidence.seam = seamOf(footage, range).distance / cover * (range == whole ? blindGain : 1);
    evidence.openEnds = seamOf(footage, whole).distance / cover;
    evidence.lurch = largestJump(footage, range) / cover;
    evidence.jolt = largestJump(footage, whole) / cover;
    if (action.playback != Playback::Loop) return evidence;
    evidence.creep = std::min(evidence.seam, creepOf(footage, stretch, range) / cover);
    evidence.mutation = mutationOf(footage, stretch, range.length());
    return evidence;
}

}  // namespace cw
