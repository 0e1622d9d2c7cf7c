#include "core/sprite/loop_map.h"

#include "core/sprite/action/footage.h"
#include "core/sprite/flaws.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// High in the spread of steps, so that repeated frames and holds do not make every seam look large.
float usualStep(const Footage& footage, FrameRange range) {
    std::vector<float> steps;
    for (const int frame : sampleOf({range.first, range.end - 1}, 64)) steps.push_back(footage.step(frame));
    return std::max(2 * sameFrame, quantile(steps, 0.7));
}

/// `next` would have followed if the clip had gone on in `direction`, and `first` is shown in its place. Their
/// neighbours count too, since a pose met on the way back is no match.
float mismatchOf(const Footage& footage, int first, int next, int direction, float step) {
    const FrameRange clip{0, footage.count()};
    float sum = 0;
    int pairs = 0;
    for (const int shift : {-1, 0, 1})
        if (clip.contains(first + shift) && clip.contains(next + shift)) {
            sum += footage.distance(first + shift, next + shift);
            ++pairs;
        }
    if (pairs > 0) return sum / float(pairs);
    return std::max(0.F, footage.distance(first, std::clamp(next - direction, 0, clip.end - 1)) - step);
}

}  // namespace

Seam::Grade Seam::grade() const {
    constexpr double unseen = 0.7, seen = 1.5;  // steps; the best cut of a cycle that falls between frames leaves 0.5
    return steps <= unseen ? Grade::Clean : (steps <= seen ? Grade::Slight : Grade::Pops);
}

Seam seamOf(const Footage& footage, FrameRange range) {
    const float step = usualStep(footage, range);
    const float mismatch = mismatchOf(footage, range.first, range.end, 1, step);
    return {mismatch / step, mismatch};
}

Seam seamOf(const Footage& footage, FrameRange range, const QList<Pick>& picks) {
    if (picks.size() < 2) return {};
    const int first = picks.first().sourceFrame, last = picks.last().sourceFrame;
    const int direction = last >= picks[picks.size() - 2].sourceFrame ? 1 : -1;
    // The wrap may pass over as many frames as any other cell does.
    int widest = 1;
    for (qsizetype index = 1; index < picks.size(); ++index)
        widest = std::max(widest, std::abs(picks[index].sourceFrame - picks[index - 1].sourceFrame));
    const int toEnd = direction > 0 ? range.end - last + first - range.first : last - range.first + range.end - first;
    const float step = usualStep(footage, range);
    float least = 1;
    for (int skip = 1; skip <= std::min({widest + 1, toEnd, footage.longestPeriod() + 1}); ++skip)
        least = std::min(least, mismatchOf(footage, first, last + direction * skip, direction, step));
    return {least / step, least};
}

QImage loopMap(const Footage& footage, int mostSide) {
    const int count = footage.count(), side = std::min(count, mostSide);
    const auto middleOf = [&](int cell) { return (2 * cell + 1) * count / (2 * side); };
    cv::Mat1f distances(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x <= y; ++x) distances(y, x) = footage.distance(middleOf(x), middleOf(y));
    for (int one = 0; one < count; ++one)
        for (int other = one; other < std::min(count, one + footage.longestPeriod() + 1); ++other) {
            float& least = distances(other * side / count, one * side / count);
            least = std::min(least, footage.distance(one, other));
        }
    cv::completeSymm(distances, true);
    const float unlike = std::max(4 * sameFrame, quantile(std::vector(distances.begin(), distances.end()), 0.8));
    QImage map(side, side, QImage::Format_Grayscale8);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            map.scanLine(y)[x] = cv::saturate_cast<uchar>(255 * ramp(distances(y, x), unlike, 0));
    return map;
}

FrameRange bestLoopNear(const Footage& footage, int one, int other, int reach) {
    constexpr int leastLength = 2;               // frames
    constexpr int mostTried = 9, mostEnds = 48;  // starts, and ends each way; that holds a whole cycle
    const int count = footage.count(), first = std::clamp(std::min(one, other), 0, std::max(0, count - leastLength));
    FrameRange best{first, std::min(count, std::max({one, other, first + leastLength}))};
    const FrameRange asked = best;
    const float step = usualStep(footage, asked);
    const auto costOf = [&](FrameRange range) { return mismatchOf(footage, range.first, range.end, 1, step); };
    // Near the diagonal the shortest range always matches best, and that is no loop.
    reach = std::min(reach, asked.length() / 4);
    float least = costOf(best);
    for (const int start : sampleOf({std::max(0, asked.first - reach), asked.first + reach + 1}, mostTried))
        for (int end = asked.end - std::min(reach, mostEnds);
             end <= std::min(count, asked.end + std::min(reach, mostEnds)); ++end)
            if (const float cost = costOf({start, end}); cost < least)
                std::tie(best, least) = std::pair(FrameRange{start, end}, cost);
    return best;
}

}  // namespace cw
