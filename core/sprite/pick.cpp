#include "core/sprite/pick.h"

#include "core/sprite/flaws.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

constexpr int leastDefault = 6, mostDefault = 12;

/// The count whose holds come out most even, since uneven holds read as a limp; more poses win a near tie.
int evenCount(int frames) {
    constexpr double costPerPoseLost = 0.035;
    int best = mostDefault;
    double leastCost = 1e9;
    for (int count = mostDefault; count >= leastDefault; --count) {
        const double hold = double(frames) / count, odd = hold - std::floor(hold);
        const double cost = std::sqrt(odd * (1 - odd)) / hold + costPerPoseLost * (mostDefault - count);
        if (cost < leastCost) std::tie(best, leastCost) = std::pair(count, cost);
    }
    return best;
}

int distinctFrames(const Footage& footage, FrameRange range) {
    int count = 1, last = range.first;
    for (int frame = range.first + 1; frame < range.end; ++frame)
        if (footage.distance(last, frame) > sameFrame) std::tie(count, last) = std::pair(count + 1, frame);
    return count;
}

/// How far along the action each frame and its end are, from 0 to 1. `byMovement` is the share that goes by change
/// of pose and not by time, which gives a fast strike more cells than the hold before it.
std::vector<double> progressOf(const Footage& footage, FrameRange range, double byMovement) {
    std::vector<double> moved{0};
    for (int frame = range.first; frame < range.end; ++frame)
        moved.push_back(moved.back() + (frame + 1 < range.end ? std::sqrt(footage.step(frame)) : 0) + 1e-6);
    const double length = toSeconds(footage.startOf(range.end) - footage.startOf(range.first)), whole = moved.back();
    for (int index = 0; index <= range.length(); ++index) {
        const double elapsed = toSeconds(footage.startOf(range.first + index) - footage.startOf(range.first));
        moved[index] = std::lerp(elapsed / length, moved[index] / whole, byMovement);
    }
    return moved;
}

/// What it costs to show each frame of the range, in the units of a step that is off by its whole length.
std::vector<double> flawsOf(const Footage& footage, FrameRange range) {
    constexpr double cutOffCost = 0.5, emptyCost = 1, blurCost = 3;
    std::vector<double> flaws;
    for (int frame = range.first; frame < range.end; ++frame) {
        flaws.push_back(footage.pose(frame).isEmpty()
                            ? emptyCost
                            : blurCost * blurOf(footage, frame, range) + (footage.isCutOff(frame) ? cutOffCost : 0));
    }
    return flaws;
}

/// `steps` + 1 rising indexes from 0 to `last`, as evenly spaced in `progress` and as free of flaws as can be.
std::vector<int> spaceOut(const Footage& footage, FrameRange range, const std::vector<double>& progress, int last,
                          int steps) {
    constexpr int leeway = 4;  // frames each way from the even place
    constexpr double repeatCost = 0.6;
    const std::vector<double> flaws = flawsOf(footage, range);
    struct Choice {
        int index = 0, before = 0;
        double cost = 0;
    };
    std::vector<std::vector<Choice>> choices{{Choice()}};
    const double even = progress[last] / std::max(steps, 1);
    for (int step = 1; step <= steps; ++step) {
        const int least = choices.back().front().index + 1, most = last - (steps - step);
        const int ideal =
            std::clamp(int(std::ranges::lower_bound(progress, step * even - 1e-9) - progress.begin()), least, most);
        std::vector<Choice> row;
        for (int index = step == steps ? last : std::max(least, ideal - leeway);
             index <= std::min(most, step == steps ? last : ideal + leeway); ++index) {
            Choice best{index, 0, 1e18};
            for (int before = 0; before < std::ssize(choices.back()) && choices.back()[before].index < index;
                 ++before) {
                const Choice& earlier = choices.back()[before];
                double cost = earlier.cost + std::pow((progress[index] - progress[earlier.index]) / even - 1, 2);
                // Of equal spacings, the one that spreads its long holds out limps least.
                cost += 0.2 * std::pow(progress[index] / even - step, 2);
                if (index < range.length()) {
                    const bool repeats =
                        footage.distance(range.first + earlier.index, range.first + index) <= sameFrame;
                    cost += flaws[index] + (repeats ? repeatCost : 0);
                }
                if (cost < best.cost) best = {index, before, cost};
            }
            row.push_back(best);
        }
        choices.push_back(std::move(row));
    }
    std::vector<int> indexes(steps + 1);
    for (int step = steps, chosen = 0; step >= 0; chosen = choices[step--][chosen].before)
        indexes[step] = choices[step][chosen].index;
    return indexes;
}

/// `count` different frames, each held until the next.
QList<Pick> pickForward(const Footage& footage, const Action& action, int count, bool evenInTime) {
    constexpr double oneShotByMovement = 0.7;
    const FrameRange range = action.range;
    const bool wraps = action.playback == Playback::Loop || action.playback == Playback::ClosedSeam || count == 1;
    const double byMovement = action.playback == Playback::Once && !evenInTime ? oneShotByMovement : 0;
    // A loop steps on to its end, which is its first pose again; anything else stops on its last frame.
    std::vector<int> indexes = spaceOut(footage, range, progressOf(footage, range, byMovement),
                                        range.length() - (wraps ? 0 : 1), count - (wraps ? 0 : 1));
    if (!wraps) indexes.push_back(range.length());
    QList<Pick> picks;
    for (int index = 0; index < count; ++index)
        picks.append({range.first + indexes[index], footage.startOf(range.first + indexes[index + 1]) -
                                                        footage.startOf(range.first + indexes[index])});
    return picks;
}

/// Splits the longest holds until there are `count` cells.
void repeatUpTo(QList<Pick>& picks, int count) {
    std::vector<int> parts(picks.size(), 1);
    for (qsizetype total = picks.size(); total < count; ++total) {
        qsizetype longest = 0;
        for (qsizetype index = 1; index < picks.size(); ++index)
            if (picks[index].duration * parts[longest] > picks[longest].duration * parts[index]) longest = index;
        ++parts[longest];
    }
    QList<Pick> split;
    for (qsizetype index = 0; index < picks.size(); ++index)
        for (int part = 0; part < parts[index]; ++part) {
            const Time whole = picks[index].duration;
            split.append({picks[index].sourceFrame, whole * (part + 1) / parts[index] - whole * part / parts[index]});
        }
    picks = split;
}

/// What `picks` show at each of `count` equal moments, so that repeats are spread evenly.
QList<Pick> atEqualMoments(const QList<Pick>& picks, int count) {
    Time length{};
    for (const Pick& pick : picks) length += pick.duration;
    QList<Pick> moments;
    Time end{};
    for (const Pick& pick : picks)
        for (end += pick.duration; moments.size() < count && length * (2 * moments.size() + 1) / (2 * count) < end;)
            moments.append(pick);
    return moments;
}

}  // namespace

void addWayBack(QList<Pick>& picks) {
    const QList<Pick> out = picks;
    if (out.size() < 2) return;
    picks.last().duration = out[out.size() - 2].duration;
    for (qsizetype index = out.size() - 2; index > 0; --index) {
        picks.append(out[index]);
        picks.last().duration = out[index - 1].duration;
        picks.last().marks.events.clear();
    }
}

QList<Pick> pickFrames(const Footage& footage, const Action& action, const PickOptions& options) {
    const FrameRange range = action.range;
    const bool bounces = action.playback == Playback::PingPong;
    int cells = options.count;
    if (cells == 0 && options.fps > 0) {
        const double seconds = toSeconds(footage.startOf(range.end) - footage.startOf(range.first));
        cells = std::max(1, cvRound(seconds * options.fps)) * (bounces ? 2 : 1);
    }
    int forward = bounces ? cells / 2 + 1 : cells;
    if (cells == 0) {
        const bool wraps = action.playback != Playback::Once && range.length() > mostDefault;
        const int wanted = bounces ? mostDefault / 2 + 1 : (wraps ? evenCount(range.length()) : mostDefault);
        const int distinct = distinctFrames(footage, range);
        forward = std::min(wanted, distinct == 1 ? 1 : std::max(distinct, leastDefault));
    }
    QList<Pick> picks = pickForward(footage, action, std::min(forward, range.length()), options.fps > 0);
    if (bounces) addWayBack(picks);
    if (options.fps > 0) {
        if (picks.size() < cells) picks = atEqualMoments(picks, cells);
        for (Pick& pick : picks) pick.duration = fromSeconds(1 / options.fps);
    } else {
        repeatUpTo(picks, cells);
    }
    return picks;
}

}  // namespace cw
