#include "core/sprite/steady.h"

#include "core/sprite/camera_path.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// Two frames that differ in pose by `distance` also differ in their centres, by about this much.
double varianceOf(float distance) {
    constexpr double grain = 0.001, radiiPerDistance = 0.3;
    return grain * grain + std::pow(radiiPerDistance * distance, 2);
}

/// A match is right to a part of a frame, in which a bouncing body moves: that must not be read as shake.
double timingVariance(const Footage& footage, int frame, FrameRange window) {
    constexpr double framesOff = 0.3;
    const Pose &before = footage.pose(std::max(window.first, frame - 1)),
               &after = footage.pose(std::min(window.end - 1, frame + 1));
    if (before.isEmpty() || after.isEmpty()) return 0;
    return std::pow(framesOff * (after.centre.y - before.centre.y) / 2 / before.radius, 2);
}

/// Each frame with the like pose one and two cycles on.
std::vector<Match> matchCycles(const Footage& footage, int period, FrameRange window) {
    const int wobble = std::max(1, period / 8);
    std::vector<Match> matches;
    for (int from = window.first; from < window.end; ++from)
        for (const int cycles : {1, 2}) {
            const int expected = from + cycles * period, end = std::min(expected + cycles * wobble + 1, window.end);
            int best = std::max(from + 1, expected - cycles * wobble);
            if (best >= end) continue;
            for (int to = best + 1; to < end; ++to)
                if (footage.distance(from, to) < footage.distance(from, best)) best = to;
            const double to = std::min(best + footage.bestMoment(from, best).offset, window.end - 1.0);
            matches.push_back(
                {from, to, varianceOf(footage.distance(from, best)) + timingVariance(footage, from, window)});
        }
    return matches;
}

/// Each of `frames` with the others that show its pose. Their errors are shared, so each pair counts for a share.
std::vector<Match> matchAll(const Footage& footage, const std::vector<int>& frames) {
    constexpr float samePose = 0.06F;
    std::vector<Match> matches;
    for (size_t later = 0; later < frames.size(); ++later)
        for (size_t earlier = 0; earlier < later; ++earlier) {
            const float distance = poseDistance(footage.pose(frames[earlier]), footage.pose(frames[later]));
            if (distance < samePose)
                matches.push_back(
                    {frames[earlier], double(frames[later]), varianceOf(distance) * double(frames.size()) / 2});
        }
    return matches;
}

/// Where nothing repeats: the rests before and after a one-shot, or all of an idle.
std::vector<int> restingFrames(const Action& action, FrameRange window) {
    constexpr int mostEachSide = 40;
    if (action.playback != Playback::Once || action.range.length() < 2) return sampleOf(window, 2 * mostEachSide);
    std::vector<int> frames = sampleOf({window.first, action.range.first + 1}, mostEachSide);
    for (const int frame : sampleOf({action.range.end - 1, window.end}, mostEachSide)) frames.push_back(frame);
    return frames;
}

/// A view for each frame of the window.
std::vector<View> fitViews(const Footage& footage, std::vector<Match> matches, FrameRange window) {
    std::erase_if(matches, [&](const Match& match) {
        return footage.pose(match.from).isEmpty() || footage.pose(match.lower()).isEmpty() ||
               footage.pose(match.upper()).isEmpty();
    });
    std::vector<View> views(window.length());
    if (matches.empty()) return views;
    const double radius = footage.pose(matches.front().from).radius;
    const CameraPath x(matches, window, [&](int frame) { return footage.pose(frame).centre.x / radius; });
    const CameraPath y(matches, window, [&](int frame) { return footage.pose(frame).centre.y / radius; });
    const CameraPath size(matches, window, [&](int frame) { return std::log(footage.pose(frame).radius); });
    // Zoom is taken about the point at which the matched poses stand, so that it does not move them.
    std::vector<double> xs, ys;
    for (const Match& match : matches) {
        xs.push_back(footage.pose(match.from).centre.x - radius * x.smooth(match.from));
        ys.push_back(footage.pose(match.from).centre.y - radius * y.smooth(match.from));
    }
    const cv::Point2d base(median(xs), median(ys));
    for (int frame = window.first; frame < window.end; ++frame)
        views[frame - window.first] = {base + radius * cv::Point2d(x.withShake(frame), y.withShake(frame)),
                                       std::exp(size.smooth(frame))};
    return views;
}

/// How far the feet stray from their usual place, in radii, over the frames in which they are planted.
double footSlide(const Footage& footage, FrameRange window, const std::vector<View>& views) {
    constexpr double lifted = 0.15;  // radii; further than this is a step or a leap, however far
    std::vector<double> xs, ys, radii;
    for (const int frame : sampleOf(window, 200)) {
        if (footage.pose(frame).isEmpty()) continue;
        const cv::Point2d feet = views[frame - window.first].steadied(footage.pose(frame).feet);
        xs.push_back(feet.x);
        ys.push_back(feet.y);
        radii.push_back(footage.pose(frame).radius);
    }
    const double radius = median(radii), usualX = median(xs), usualY = median(ys);
    double slide = 0;
    for (size_t index = 0; index < xs.size(); ++index)
        slide += std::sqrt(std::min(lifted, std::abs(xs[index] - usualX) / radius)) +
                 std::sqrt(std::min(lifted, std::abs(ys[index] - usualY) / radius));
    return slide;
}

/// Takes out sideways distance between the action's first and last frames, if it is more than a lean or a fall.
void removeTravel(const Footage& footage, const Action& action, std::vector<View>& views) {
    constexpr double leastForLoop = 0.3, leastForOneShot = 2.5;  // radii; a figure is 3.5 tall
    const Pose &first = footage.pose(action.range.first), &last = footage.pose(action.range.end - 1);
    if (first.isEmpty() || last.isEmpty() || views.size() < 2) return;
    const double travel = views.back().steadied(last.centre).x - views.front().steadied(first.centre).x;
    if (std::abs(travel) < (action.playback == Playback::Once ? leastForOneShot : leastForLoop) * first.radius) return;
    for (size_t index = 0; index < views.size(); ++index)
        views[index].anchor.x += views[index].zoom * travel * double(index) / double(views.size() - 1);
}

}  // namespace

std::vector<View> steady(const Footage& footage, const Action& action, FrameRange stretch) {
    constexpr double restSeconds = 1.5;  // on each side; further off, the camera says little about the action
    const FrameRange range = action.range;
    const bool repeats = action.playback != Playback::Once && range.length() <= footage.longestPeriod() &&
                         stretch.length() > range.length() * 5 / 4 + 1;
    const int reach = repeats ? range.length() * 5 / 4 : footage.framesIn(restSeconds);
    const FrameRange window{std::max(stretch.first, range.first - reach), std::min(stretch.end, range.end + reach)};

    std::vector<View> views = fitViews(footage,
                                       repeats ? matchCycles(footage, range.length(), window)
                                               : matchAll(footage, restingFrames(action, window)),
                                       window);
    constexpr double clearGain = 0.9;
    // A slow lean or breath can pass for a pan or zoom. The feet tell: a locked camera keeps them stiller.
    if (const std::vector<View> locked(views.size());
        !repeats && clearGain * footSlide(footage, window, locked) <= footSlide(footage, window, views))
        views = locked;
    views = {views.begin() + (range.first - window.first), views.begin() + (range.end - window.first)};
    if (!repeats) removeTravel(footage, action, views);
    return views;
}

}  // namespace cw
