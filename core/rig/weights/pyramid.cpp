#include "core/rig/weights/pyramid.h"

#include <algorithm>
#include <limits>

namespace cw::weights {
namespace {

/// The exact solve takes about 1 ms for a thousand nodes, and must keep up with a dragged marker.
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
        for (const Link& link : net.links[seed]) {
            int& group = groups.groupOf[link.to];
            const int isTaken = int(group < 0) & int(gapTo(net.nodes[seed], link) <= reach * reach);
            group += isTaken * (groups.count + 1);  // from -1
            taken += isTaken;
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

/// Without its links.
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
    return tier;
}

/// Those of the groups from `first` up to `end`.
Rows<Link> linksOf(const Tier& tier, int first, int end, const Net& fine, const Gathering& groups) {
    const std::vector<Node>& nodes = tier.net.nodes;
    // Two groups conduct as much as their members' links would under an even slope from one middle to the other.
    constexpr float leastStep = 0.05F, mostStep = 1.5F, shortest = 1e-12F;
    Rows<Link> links;
    std::vector<Link>& items = links.items;
    items.resize(size_t(7) * (end - first));
    std::vector<int> placeOf(groups.count, -1);
    int count = 0;
    for (int group = first; group < end; ++group) {
        const int start = count;
        const QVector3D middle = nodes[group].point;
        for (const int member : tier.members[group]) {
            const std::span<const Link> own = fine.links[member];
            const QVector3D point = fine.nodes[member].point;
            if (count + own.size() >= items.size()) items.resize(2 * (count + own.size()));
            // Without a branch, which would be guessed wrong half of the time.
            for (const Link& link : own) {
                const int other = groups.groupOf[link.to], known = placeOf[other];
                const int isNew = int(known < start), isAcross = int(other != group);
                const int place = known + isNew * (count - known);
                placeOf[other] = isAcross * (place + 1) - 1;
                count += isNew & isAcross;
                const QVector3D span = nodes[other].point - middle;
                const float step = dot(fine.nodes[link.to].point - point, span) / (dot(span, span) + shortest);
                items[place].to = other;
                items[place].conductance +=
                    float(isAcross) * link.conductance * std::min(mostStep, std::max(leastStep, step));
            }
        }
        links.starts.push_back(count);
    }
    items.resize(count);
    return links;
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

Proxy proxyOf(const Net& net, const std::vector<Triangle>& faces) {
    Proxy proxy{.faces = faces};
    proxy.points.reserve(net.nodes.size());
    for (const Node& node : net.nodes) proxy.points.push_back(node.point);
    proxy.tree = TriangleTree(proxy.points, proxy.faces);
    return proxy;
}

}  // namespace

Pyramid pyramidOf(Net finest, std::vector<Triangle> faces, Crew& crew, const Job& job) {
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
        const double done = 1 - double(groups.count) / sites;
        job.checkpoint(done);
        if (groups.count > budget && float(groups.count) > worthwhile * float(net.size())) {
            reach *= widening;
            leastCosine -= easing;
            ++tries;
            continue;
        }
        Tier tier = tierOf(net, groups);
        const int parts = 2 * crew.size();
        const auto firstOf = [&](int part) { return int(qint64(groups.count) * part / parts); };
        std::vector<Rows<Link>> links(parts);
        crew.run(1 + parts, job.part(done, done), [&](int task, int) {
            if (task > 0) {
                links[task - 1] = linksOf(tier, firstOf(task - 1), firstOf(task), net, groups);
                return;
            }
            keepFacesAcross(faces, groups.groupOf);
            if (groups.count <= budget) pyramid.proxy = proxyOf(tier.net, faces);
        });
        tier.net.links.items.reserve(size_t(7) * groups.count);
        for (const Rows<Link>& part : links) tier.net.links.append(part);
        pyramid.tiers.push_back(std::move(tier));
    }
    if (pyramid.proxy.points.empty()) pyramid.proxy = proxyOf(pyramid.coarsest(), faces);
    return pyramid;
}

}  // namespace cw::weights
