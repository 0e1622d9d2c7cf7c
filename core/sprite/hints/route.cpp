#include "core/sprite/hints/route.h"

#include "core/sprite/statistics.h"

#include <queue>

namespace cw {

std::vector<int> routesFrom(int start, const std::vector<Pose>& poses, const Job& job) {
    constexpr int leapReach = 64;         // frames from the start that a leap can leave from: a slow cycle
    constexpr float leastStep = 0.02F;    // grain alone sets poses this far apart
    constexpr float longestLeap = 0.75F;  // of a usual step; the other half of a stride is further off
    constexpr float hopCost = 0.5F;       // in squared steps
    const int count = int(poses.size());
    std::vector<float> steps;
    for (int frame = std::max(1, start - leapReach); frame < std::min(count, start + leapReach); ++frame)
        steps.push_back(poseDistance(poses[frame - 1], poses[frame]));
    const float step = std::max(leastStep, median(steps));

    std::vector<int> previous(count, start);
    std::vector<float> costs(count, std::numeric_limits<float>::infinity());
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> pending;
    pending.emplace(costs[start] = 0, start);
    while (!pending.empty()) {
        const auto [cost, frame] = pending.top();
        pending.pop();
        if (cost > costs[frame]) continue;
        const bool canLeap = std::abs(frame - start) <= leapReach && !poses[frame].isEmpty();
        if (canLeap) job.checkpoint(0);
        const int first = canLeap ? 0 : std::max(0, frame - 1), end = canLeap ? count : std::min(count, frame + 2);
        for (int next = first; next < end; ++next) {
            if (cost + hopCost >= costs[next]) continue;
            // A way that leaps last needs the fewest frames from far off, which are slow to read.
            const float toll = canLeap ? 1 : 2;
            const float length = poseDistance(poses[frame], poses[next]) / step,
                        total = cost + toll * (hopCost + length * length);
            if ((std::abs(next - frame) > 1 && length > longestLeap) || total >= costs[next]) continue;
            previous[next] = frame;
            pending.emplace(costs[next] = total, next);
        }
    }
    return previous;
}

}  // namespace cw
