#include "core/rig/weights/net.h"

namespace cw::weights {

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
