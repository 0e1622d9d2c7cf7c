#include "core/sprite/score/evidence.h"

#include "core/sprite/loop_map.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// The largest jump that passes unseen in this movement. A wide one hides more, and so does a quick one.
double coverOf(const Footage& footage, FrameRange range) {
    constexpr double unseen = 0.015;  // distance: a blink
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
        for (int other = std::max(range.first, frame - around); other <= std::min(range.end - 2, frame + around);
             ++other)
            if (other != frame) beside = std::max(beside, footage.step(other));
        largest = std::max(largest, footage.step(frame) - ownPace * beside);
    }
    return largest;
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
    if (stretch.length() < period * 3 / 2) return 0;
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

}  // namespace

MovementEvidence movementOf(const Footage& footage, const Candidates& candidates, const Action& action) {
    const FrameRange whole{0, footage.count()}, range = action.range;
    const auto home = std::ranges::find_if(candidates.stretches, [&](auto each) { return each.contains(range.first); });
    const FrameRange stretch = home == candidates.stretches.end() ? whole : *home;
    int shown = 0;
    for (const FrameRange each : candidates.stretches) shown += each.length();
    const bool loops = action.playback != Playback::Once;
    MovementEvidence evidence{.reach = footage.spread(range, 0.95),
                              .astray = std::max(0.0, 1 - double(stretch.length()) / std::max(1, shown)),
                              .absence = absenceOf(footage, loops)};
    if (!loops || range.length() < 2) return evidence;
    const double cover = coverOf(footage, range);
    evidence.seam = seamOf(footage, range).distance / cover;
    evidence.openEnds = seamOf(footage, whole).distance / cover;
    evidence.lurch = largestJump(footage, range) / cover;
    evidence.jolt = largestJump(footage, whole) / cover;
    if (action.playback == Playback::Loop) evidence.mutation = mutationOf(footage, stretch, range.length());
    return evidence;
}

}  // namespace cw
