#include "core/rig/weights/pyramid.h"

#include <algorithm>
#include <limits>

namespace cw::weights {
namespace {

/// The exact solve takes about 2 ms for a thousand nodes, and must keep up with a dragged marker.
int nodeBudget(int sites) {
    constexpr float sitesToNode = 6, fewestNodes = 1800, mostNodes = 8000;
    constexpr int solvedWhole = 4500;  // a tier would save little, and wear away the shape of a low-poly hem
    if (sites <= solvedWhole) return solvedWhole;
    return int(std::clamp(float(sites) / sitesToNode, fewestNodes, mostNodes));
}

struct Gathering {
    std::vector<int> groupOf;
    int count = 0;
};

/// Each free node in turn takes its free neighbours within `reach` whose normals agree by `leastCosine`.
Gathering gather(const Net& net, float reach, float leastCosine) {
    Gathering groups{std::vector<int>(net.size(), -1)};
    std::vector<int> lonely;
    const auto gapTo = [&](const Node& node, const Link& link) {
        const Node& other = net.nodes[link.to];
        const QVector3D away = other.point - node.point;
        return dot(node.normal, other.normal) < leastCosine ? std::numeric_limits<float>::max() : dot(away, away);
    };
    for (int seed = 0; seed < net.size(); ++seed) {
        if (groups.groupOf[seed] >= 0) continue;
        int taken = 0;
        for (const Link& link : net.links[seed])
            if (groups.groupOf[link.to] < 0 && gapTo(net.nodes[seed], link) <= reach * reach) {
                groups.groupOf[link.to] = groups.count;
                ++taken;
            }
        if (taken > 0)
            groups.groupOf[seed] = groups.count++;
        else
            lonely.push_back(seed);
    }
    for (const int node : lonely) {
        float least = reach * reach;
        for (const Link& link : net.links[node]) {
            const float gap = gapTo(net.nodes[node], link);
            if (gap >= least || groups.groupOf[link.to] < 0) continue;
            least = gap;
            groups.groupOf[node] = groups.groupOf[link.to];
        }
        if (groups.groupOf[node] < 0) groups.groupOf[node] = groups.count++;
    }
    return groups;
}

Tier tierOf(const Net& fine, const Gathering& groups) {
    Tier tier{.members = grouped(groups.count, fine.size(), [&](int node) { return groups.groupOf[node]; })};
    std::vector<Node>& nodes = tier.net.nodes;
    nodes.resize(groups.count);
    for (int index = 0; index < fine.size(); ++index) {
        const Node& member = fine.nodes[index];
        Node& node = nodes[groups.groupOf[index]];
        node = {node.point + member.point * member.area, node.normal + member.normal * member.area,
                node.area + member.area, member.piece};
    }
    for (Node& node : nodes) node = {node.point / node.area, node.normal / node.area, node.area, node.piece};

    // Two groups conduct as much as their members' links would under an even slope from one middle to the other.
    constexpr float leastStep = 0.05F, mostStep = 1.5F, shortest = 1e-12F;
    Rows<Link>& links = tier.net.links;
    links.starts.reserve(nodes.size() + 1);
    links.items.reserve(7 * nodes.size());
    std::vector<int> placeOf(groups.count, -1);
    for (int group = 0; group < groups.count; ++group) {
        for (const int member : tier.members[group])
            for (const Link& link : fine.links[member]) {
                const int other = groups.groupOf[link.to];
                if (other == group) continue;
                if (placeOf[other] < links.starts.back()) {
                    placeOf[other] = int(links.items.size());
                    links.items.push_back({other, 0});
                }
                const QVector3D span = nodes[other].point - nodes[group].point;
                const float step =
                    dot(fine.nodes[link.to].point - fine.nodes[member].point, span) / (dot(span, span) + shortest);
                links.items[placeOf[other]].conductance +=
                    link.conductance * std::min(mostStep, std::max(leastStep, step));
            }

        links.endRow();
    }
    return tier;
}

void keepFacesAcross(std::vector<Triangle>& faces, const std::vector<int>& groupOf) {
    size_t kept = 0;
    for (Triangle face : faces) {
        for (std::uint32_t& corner : face) corner = std::uint32_t(groupOf[corner]);
        faces[kept] = face;
        kept += size_t(face[0] != face[1]) & size_t(face[1] != face[2]) & size_t(face[2] != face[0]);
    }
    faces.resize(kept);
}

}  // namespace

Pyramid pyramidOf(Net finest, std::vector<Triangle> faces, const Job& job) {
    const int sites = finest.size(), budget = nodeBudget(sites);
    float area = 0;
    Pyramid pyramid;
    for (const Node& node : finest.nodes) {
        area += node.area;
        pyramid.pieceCount = std::max(pyramid.pieceCount, node.piece + 1);
    }
    pyramid.tiers.push_back({.net = std::move(finest)});

    // Edges longer than the reach stay, so a plain body keeps its few vertices however fine its face is.
    constexpr float sameSide = 0.3F;  // cosine: the two sides of a finger or a blade stay apart
    float reach = std::sqrt(area / float(budget)), leastCosine = sameSide;
    constexpr float worthwhile = 0.7F;  // of the nodes may be left, or the tier costs more than it saves
    constexpr float widening = 1.4F, easing = 0.25F;
    constexpr int mostTries = 8;  // a heap of loose triangles cannot be merged at any reach
    for (int tries = 0; pyramid.coarsest().size() > budget && tries < mostTries;) {
        const Net& net = pyramid.coarsest();
        const Gathering groups = gather(net, reach, leastCosine);
        job.checkpoint(1 - double(groups.count) / sites);
        if (groups.count > budget && float(groups.count) > worthwhile * float(net.size())) {
            reach *= widening;
            leastCosine -= easing;
            ++tries;
            continue;
        }
        keepFacesAcross(faces, groups.groupOf);
        pyramid.tiers.push_back(tierOf(net, groups));
    }

    Proxy& proxy = pyramid.proxy;
    for (const Node& node : pyramid.coarsest().nodes) proxy.points.push_back(node.point);
    proxy.faces.assign(faces.begin(), faces.end());
    proxy.tree = TriangleTree(proxy.points, proxy.faces);
    return pyramid;
}

}  // namespace cw::weights
