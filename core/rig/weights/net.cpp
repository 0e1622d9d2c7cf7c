#include "core/rig/weights/net.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace cw::weights {

int threadsFor(int nodes) {
    constexpr int nodesForThread = 2000;  // fewer are done before a thread has started
    return std::clamp(nodes / nodesForThread, 1, workerCount());
}

void forRuns(int nodes, const Job& job, const std::function<void(int, int)>& work) {
    constexpr int nodesInRun = 1024;
    parallelFor((nodes + nodesInRun - 1) / nodesInRun, job,
                [&](int run) { work(run * nodesInRun, std::min(nodes, (run + 1) * nodesInRun)); });
}

Rows<Link> bridged(const Rows<Link>& links, std::span<const Bridge> bridges) {
    const auto nodeAt = [&](int end) { return end % 2 ? bridges[end / 2].to : bridges[end / 2].from; };
    const Rows<int> ends = grouped(links.count(), 2 * int(bridges.size()), nodeAt);
    Rows<Link> all;
    all.items.reserve(links.items.size() + ends.items.size());
    for (int node = 0; node < links.count(); ++node) {
        all.items.insert(all.items.end(), links[node].begin(), links[node].end());
        for (const int end : ends[node]) all.items.push_back({nodeAt(end ^ 1), bridges[end / 2].conductance});
        all.endRow();
    }
    return all;
}

}  // namespace cw::weights
