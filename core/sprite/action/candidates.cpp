#include "core/sprite/action/candidates.h"

#include "core/sprite/action/cycle.h"
#include "core/sprite/action/stretches.h"
#include "core/sprite/loop_map.h"
#include "core/sprite/statistics.h"

#include <numeric>

namespace cw {
namespace {

constexpr int leastFramesToLoop = 4;

/// How fast the pose changes at each frame, over three steps so that repeated frames do not read as rests.
std::vector<float> speedsIn(const Footage& footage, FrameRange stretch) {
    const int reach = footage.framesIn(0.06);
    std::vector<float> speeds;
    for (int frame = stretch.first; frame < stretch.end; ++frame) {
        const int from = std::max(stretch.first, frame - reach), to = std::min(stretch.end - 1, frame + reach + 1);
        speeds.push_back(
            std::max({footage.distance(from, to), footage.distance(from, frame), footage.distance(frame, to)}));
    }
    return speeds;
}

/// The stretch less the rest at its start and end, but for one frame of each.
FrameRange withoutDeadTime(const Footage& footage, FrameRange stretch) {
    constexpr float leastShareOfPeak = 0.12F, mostShareOfPeak = 0.3F, timesGrain = 2.5F;
    const std::vector<float> speeds = speedsIn(footage, stretch);
    const float peak = quantile(speeds, 1 - std::min(0.1, 6.0 / double(speeds.size()))), grain = quantile(speeds, 0.15);
    const float threshold = std::clamp(timesGrain * grain, leastShareOfPeak * peak, mostShareOfPeak * peak);
    const auto moves = [&](float speed) { return speed >= threshold; };
    const int lead = int(std::ranges::find_if(speeds, moves) - speeds.begin());
    const int tail = int(std::find_if(speeds.rbegin(), speeds.rend(), moves) - speeds.rbegin());
    return {stretch.first + lead, std::min(stretch.end, stretch.end - tail + 1)};
}

/// A hand that waves twice repeats, but the action is the raising of the arm as well.
bool isMainMovement(const Footage& footage, FrameRange stretch, FrameRange cycle) {
    constexpr float mostNovelty = 1.8F;  // times the cycle's own spread; standing is about 1 from walking
    std::vector<float> novelties;
    for (const int frame : sampleOf(stretch, 48)) {
        float nearest = 1;
        for (const int inCycle : sampleOf(cycle, 24)) nearest = std::min(nearest, footage.distance(frame, inCycle));
        novelties.push_back(nearest);
    }
    return quantile(novelties, 0.85) <= mostNovelty * footage.spread(cycle, 0.75);
}

/// The stretch as one loop, if its last frame leads into its first. A last frame that repeats the first is dropped.
std::optional<FrameRange> closedWhole(const Footage& footage, FrameRange stretch) {
    constexpr float mostSeamSteps = 1.3F, repeatedFrame = 0.4F;  // in large and in usual steps
    std::vector<float> steps;
    for (int frame = stretch.first; frame < stretch.end - 1; ++frame) steps.push_back(footage.step(frame));
    const float seam = footage.distance(stretch.first, stretch.end - 1);
    if (seam > mostSeamSteps * quantile(steps, 0.95)) return {};
    return FrameRange{stretch.first, stretch.end - (seam < repeatedFrame * median(steps) ? 1 : 0)};
}

/// One cycle cut out beforehand runs through its first pose; a one-shot lingers there.
bool lingersAtStart(const Footage& footage, FrameRange stretch) {
    constexpr float nearStart = 0.3F;      // of the widest distance
    constexpr double mostNearStart = 0.3;  // of the frames
    constexpr float leastEndSpeed = 0.4F;  // of the usual speed
    const std::vector<int> frames = sampleOf(stretch, 48);
    const float near = nearStart * footage.spread(stretch, 1);
    const auto count =
        std::ranges::count_if(frames, [&](int frame) { return footage.distance(stretch.first, frame) < near; });
    const std::vector<float> speeds = speedsIn(footage, stretch);
    return double(count) > mostNearStart * double(frames.size()) ||
           std::min(speeds.front(), speeds[speeds.size() - 2]) < leastEndSpeed * median(speeds);
}

struct Offer {
    QList<Action> actions;
    double worth = 0;
};

Offer offerFor(const Footage& footage, FrameRange stretch) {
    constexpr float mostCleanMismatch = 0.56F;  // real strides have under 0.3 and breathing 0.5; single steps 0.75
    constexpr float mostOfferedMismatch = 0.8F;
    constexpr float widestIdle = 0.1F;                   // distance; a wave of one hand reaches 0.17
    constexpr float stillness = 0.02F;                   // likewise; grain
    constexpr double cycleWorth = 3, stillWorth = 0.01;  // against the same length of other movement
    if (stretch.length() < leastFramesToLoop) return {{{stretch, Playback::Once}}, stillWorth};

    const Cycle cycle = findCycle(footage, stretch);
    const float width = footage.spread(stretch, 1);
    // A slight movement is no step, and drifting colours take a larger share of it.
    constexpr float widestBreath = 0.15F, mostBreathMismatch = 0.66F;
    const bool repeats = cycle.mismatch <= (width <= widestBreath ? mostBreathMismatch : mostCleanMismatch) &&
                         isMainMovement(footage, stretch, cycle.ranges.front());
    const bool isIdle = width <= widestIdle;
    const FrameRange moving = withoutDeadTime(footage, stretch);
    QList<Action> actions;
    if (repeats) {
        for (const FrameRange range : cycle.ranges) actions.append({range, Playback::Loop});
    } else if (const auto whole = closedWhole(footage, stretch);
               whole && (isIdle || !lingersAtStart(footage, stretch))) {
        actions.append({*whole, Playback::Loop});
    } else if (isIdle) {
        actions.append({moving, Playback::PingPong});
    }
    actions.append({moving, Playback::Once});
    if (!repeats && cycle.mismatch <= mostOfferedMismatch) actions.append({cycle.ranges.front(), Playback::Loop});
    const FrameRange unclosed = repeats ? cycle.ranges.front() : moving;
    for (const Playback playback : {Playback::PingPong, Playback::ClosedSeam})
        if (!actions.contains(Action{unclosed, playback})) actions.append({unclosed, playback});
    return {actions, stretch.length() * (repeats ? cycleWorth : 1) * (width <= stillness ? stillWorth : 1)};
}

}  // namespace

Candidates findCandidates(const Footage& footage) {
    Candidates candidates{{}, findStretches(footage)};
    std::vector<Offer> offers;
    offers.reserve(candidates.stretches.size());
    for (const FrameRange stretch : candidates.stretches) offers.push_back(offerFor(footage, stretch));
    std::ranges::stable_sort(offers, std::greater(), &Offer::worth);
    // The best of every stretch comes before the second best of any.
    for (const Offer& offer : offers) candidates.actions.append(offer.actions.first());
    for (const Offer& offer : offers) candidates.actions.append(offer.actions.mid(1));
    return candidates;
}

Action actionAmong(const Footage& footage, const Candidates& candidates, std::optional<bool> loops) {
    const Action& best = candidates.actions.first();
    if (!loops || *loops == (best.playback != Playback::Once)) return best;
    const auto holdsBest = [&](FrameRange stretch) { return stretch.contains(best.range.first); };
    const auto stretch = std::ranges::find_if(candidates.stretches, holdsBest);
    // Only a slight movement may run backwards, and that would have been the best.
    for (const Action& action : candidates.actions)
        if (action.playback == (*loops ? Playback::Loop : Playback::Once) && stretch != candidates.stretches.end() &&
            stretch->contains(action.range.first))
            return action;
    if (!*loops || best.range.length() < leastFramesToLoop)
        return {best.range, *loops ? Playback::Loop : Playback::Once};
    const FrameRange range = bestLoopNear(footage, best.range.first, best.range.end, best.range.length());
    return {range, seamOf(footage, range).grade() == Seam::Grade::Clean ? Playback::Loop : Playback::ClosedSeam};
}

}  // namespace cw
