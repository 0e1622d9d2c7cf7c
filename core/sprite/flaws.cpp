#include "core/sprite/flaws.h"

#include "core/sprite/action/footage.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// `steps` holds each frame's distance from the one shown before it, or less than 0 if that does not count.
QList<Flaws> flawsOf(const Footage& footage, const std::vector<int>& frames, const std::vector<float>& steps) {
    constexpr double smear = 0.08;             // blur that shows at native scale
    constexpr float leastShareOfStep = 0.15F;  // of a lively step; an eased turn moves more than this
    const float still = std::max(sameFrame, leastShareOfStep * quantile(steps, 0.75));
    QList<Flaws> flaws;
    for (size_t index = 0; index < frames.size(); ++index) {
        const int frame = frames[index];
        const bool isShown = !footage.pose(frame).isEmpty();
        flaws.append({isShown && steps[index] >= 0 && steps[index] <= still,
                      isShown && blurOf(footage, frame, {0, footage.count()}) > smear, footage.isCutOff(frame)});
    }
    return flaws;
}

}  // namespace

double blurOf(const Footage& footage, int frame, FrameRange range) {
    constexpr int reach = 2;                // frames each way
    constexpr double poseVariation = 0.04;  // sharpness also varies this much with the pose
    float sharpest = 1e-3F;
    for (int near = std::max(range.first, frame - reach); near < std::min(range.end, frame + reach + 1); ++near)
        sharpest = std::max(sharpest, footage.pose(near).sharpness);
    return std::max(0.0, 1 - poseVariation - footage.pose(frame).sharpness / sharpest);
}

QList<Flaws> flawsOfFrames(const Footage& footage) {
    std::vector<float> steps{-1};
    for (int frame = 1; frame < footage.count(); ++frame) steps.push_back(footage.step(frame - 1));
    return flawsOf(footage, sampleOf({0, footage.count()}, footage.count()), steps);
}

QList<Flaws> flawsOfPicks(const Footage& footage, const QList<Pick>& picks, bool loops) {
    std::vector<int> frames;
    std::vector<float> steps;
    for (const Pick& pick : picks) {
        const int frame = pick.sourceFrame,
                  before = frames.empty() ? (loops ? picks.last().sourceFrame : frame) : frames.back();
        steps.push_back(before == frame ? -1 : footage.distance(before, frame));
        frames.push_back(frame);
    }
    return flawsOf(footage, frames, steps);
}

}  // namespace cw
