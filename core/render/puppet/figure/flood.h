#pragma once

#include <opencv2/core/mat.hpp>

#include <array>
#include <queue>

namespace cw::figure {

/// The cheapest ways from some pixels to all others. Pixels are counted row by row.
struct Flood {
    std::vector<float> costs;
    std::vector<int> from;   ///< the pixel before; itself for a source, and -1 if it was not reached
    std::vector<int> order;  ///< those reached, cheapest first
};

/// Spreads over `within`, whose rim must be clear. `cost` gives the price of a px of way from one pixel to the next.
template <class Cost>
[[nodiscard]] Flood floodFrom(const std::vector<int>& sources, const cv::Mat1b& within, Cost cost) {
    const int width = within.cols;
    const std::array steps{-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    Flood flood{std::vector<float>(within.total(), std::numeric_limits<float>::max()),
                std::vector<int>(within.total(), -1),
                {}};
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    for (const int source : sources) {
        flood.costs[source] = 0;
        flood.from[source] = source;
        front.emplace(0, source);
    }
    while (!front.empty()) {
        const auto [paid, index] = front.top();
        front.pop();
        if (paid > flood.costs[index]) continue;
        flood.order.push_back(index);
        for (size_t step = 0; step < steps.size(); ++step) {
            const int next = index + steps[step];
            if (within.data[next] == 0 || flood.costs[next] <= paid) continue;
            const float total = paid + cost(index, next) * (step < 4 ? 1.F : 1.414F);
            if (total >= flood.costs[next]) continue;
            flood.costs[next] = total;
            flood.from[next] = index;
            front.emplace(total, next);
        }
    }
    return flood;
}

}  // namespace cw::figure
