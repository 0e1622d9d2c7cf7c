#include "core/rig/weights/net.h"

namespace cw::weights {

std::vector<Bounds> pieceBoundsOf(const Net& net) {
    std::vector<Bounds> all;
    for (const Node& node : net.nodes) {
        if (node.piece == int(all.size())) all.push_back({node.point, node.point});
        Bounds& bounds = all[node.piece];
        for (int axis = 0; axis < 3; ++axis) {
            bounds.low[axis] = std::min(bounds.low[axis], node.point[axis]);
            bounds.high[axis] = std::max(bounds.high[axis], node.point[axis]);
        }
    }
    return all;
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
