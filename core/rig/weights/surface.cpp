#include "core/rig/weights/surface.h"

#include "core/rig/triangle_tree.h"

#include <algorithm>
#include <set>

namespace cw::weights {
namespace {

constexpr float leastConductance = 1e-3F;  // an obtuse pair of faces would give a negative one, and weights below 0
constexpr float mostCotangent = 1e3F;      // a face with no area has an infinite one
constexpr float leastArea = 1e-12F;        // so that a site with no face still takes up heat
constexpr float stitchGap = 1e-3F;         // 2 mm on a person

/// What one face gives each of its corners, and the edge opposite it.
struct FaceShape {
    std::array<float, 3> cotangents, areas;
    QVector3D normal;
};

FaceShape shapeOf(const std::vector<QVector3D>& points, const Triangle& face) {
    const std::array edges{points[face[2]] - points[face[1]], points[face[0]] - points[face[2]],
                           points[face[1]] - points[face[0]]};
    const QVector3D across = QVector3D::crossProduct(edges[0], edges[1]);
    const float twiceArea = lengthOf(across), inverse = 1 / std::max(twiceArea, leastArea);
    const std::array dots{-dot(edges[1], edges[2]), -dot(edges[2], edges[0]), -dot(edges[0], edges[1])};
    const bool isObtuse = std::min(std::min(dots[0], dots[1]), dots[2]) < 0;
    FaceShape shape{{}, {}, across * inverse};
    std::array<float, 3> wedges;
    for (int corner = 0; corner < 3; ++corner) {
        shape.cotangents[corner] = std::min(mostCotangent, std::max(-mostCotangent, dots[corner] * inverse));
        wedges[corner] = dot(edges[corner], edges[corner]) * shape.cotangents[corner] / 8;
    }
    for (int corner = 0; corner < 3; ++corner) {
        const std::array areas{wedges[(corner + 1) % 3] + wedges[(corner + 2) % 3], twiceArea / 8, twiceArea / 4};
        shape.areas[corner] = areas[int(isObtuse) + int(dots[corner] < 0)];
    }
    return shape;
}

/// Faults that linking the sites brings to light.
struct Flaws {
    std::vector<int> openSites;
    std::vector<int> crowdedSites;  ///< each has two or more edges with more than two faces
    bool hasFlippedFaces = false;
};

/// Gives the sites from `first` up to `end` their nodes and links. At the call each site's start is the end of its room
/// among the links. Afterwards their rows are packed at the front of that room, and the result is where they end.
int linkSites(Net& net, const Welded& mesh, int first, int end, Flaws& flaws) {
    std::vector<int>& starts = net.links.starts;
    std::vector<Link>& links = net.links.items;
    const int roomEnd = starts[end - 1];
    const auto isOwn = [&](std::uint32_t site) { return site - std::uint32_t(first) < std::uint32_t(end - first); };
    // Each corner first lists the next site and the one before it, so that most edges stand twice at each end.
    for (const Triangle& face : mesh.faces) {
        if (std::ranges::none_of(face, isOwn)) continue;
        const FaceShape shape = shapeOf(mesh.points, face);
        for (int corner = 0; corner < 3; ++corner) {
            if (!isOwn(face[corner])) continue;
            const int next = (corner + 1) % 3, last = (corner + 2) % 3, at = starts[face[corner]] -= 2;
            links[at] = {int(face[next]), shape.cotangents[last] / 2};
            links[at + 1] = {int(face[last]), shape.cotangents[next] / 2};
            net.nodes[face[corner]].area += shape.areas[corner];
            net.nodes[face[corner]].normal += shape.normal;
        }
    }

    struct Tally {
        float conductance = 0;
        std::array<int, 2> uses{};  // by faces that run along the edge away from the site, and towards it
    };
    std::vector<Tally> tallies(mesh.points.size());
    int packed = starts[first];
    bool hasFlippedFaces = false;
    for (int site = first; site < end; ++site) {
        const int from = std::exchange(starts[site], packed), to = site + 1 < end ? starts[site + 1] : roomEnd;
        for (int at = from; at < to; ++at) {
            const Link half = links[at];
            Tally& tally = tallies[half.to];
            links[packed].to = half.to;
            packed += tally.uses[0] + tally.uses[1] == 0;
            tally.conductance += half.conductance;
            ++tally.uses[at % 2];
        }
        bool isOpen = false;
        int crowded = 0;
        for (int at = starts[site]; at < packed; ++at) {
            const Tally tally = std::exchange(tallies[links[at].to], {});
            links[at].conductance = std::max(tally.conductance, leastConductance);
            isOpen |= tally.uses[0] + tally.uses[1] == 1;
            crowded += tally.uses[0] + tally.uses[1] > 2;
            hasFlippedFaces |= tally.uses[0] == 2 && tally.uses[1] == 0;
        }
        if (isOpen) flaws.openSites.push_back(site);
        if (crowded > 1) flaws.crowdedSites.push_back(site);
        Node& node = net.nodes[site];
        node = {mesh.points[site], unit(node.normal), std::max(node.area, leastArea)};
    }
    flaws.hasFlippedFaces = hasFlippedFaces;
    return packed;
}

/// Gives `net` its areas, normals and links.
Flaws link(Net& net, const Welded& mesh, Crew& crew, const Job& job) {
    const int count = int(mesh.points.size()), parts = std::min(crew.size(), count);
    net.nodes.assign(count, {});
    std::vector<int>& starts = net.links.starts;
    std::vector<Link>& links = net.links.items;
    starts.assign(count + 1, 0);
    for (const Triangle& face : mesh.faces)
        for (const std::uint32_t site : face) starts[site] += 2;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    links.resize(6 * mesh.faces.size());

    const auto firstOf = [&](int part) { return int(qint64(count) * part / parts); };
    std::vector<Flaws> found(parts);
    std::vector<int> ends(parts);
    crew.run(parts, job,
             [&](int part, int) { ends[part] = linkSites(net, mesh, firstOf(part), firstOf(part + 1), found[part]); });
    Flaws flaws;
    int packed = 0;
    for (int part = 0; part < parts; ++part) {
        const int from = starts[firstOf(part)];
        if (from > packed) std::copy(links.begin() + from, links.begin() + ends[part], links.begin() + packed);
        for (int site = firstOf(part); site < firstOf(part + 1); ++site) starts[site] -= from - packed;
        packed += ends[part] - from;
        std::ranges::copy(found[part].openSites, std::back_inserter(flaws.openSites));
        std::ranges::copy(found[part].crowdedSites, std::back_inserter(flaws.crowdedSites));
        flaws.hasFlippedFaces |= found[part].hasFlippedFaces;
    }
    starts[count] = packed;
    links.resize(packed);
    return flaws;
}

/// Two-sided cloth is often saved with each face twice, back to back, which leaves it no outside. Returns whether any
/// face went.
bool dropDoubles(Welded& mesh, const std::vector<int>& crowdedSites) {
    if (crowdedSites.empty()) return false;
    std::vector<std::uint8_t> isCrowded(mesh.points.size());
    for (const int site : crowdedSites) isCrowded[site] = 1;
    std::set<Triangle> seen;
    const size_t count = mesh.faces.size();
    size_t kept = 0;
    for (const Triangle face : mesh.faces) {
        Triangle sorted = face;
        std::ranges::sort(sorted);
        if (!(isCrowded[face[0]] | isCrowded[face[1]] | isCrowded[face[2]]) || seen.insert(sorted).second)
            mesh.faces[kept++] = face;
    }
    mesh.faces.resize(kept);
    return kept < count;
}

/// Makes faces that share an edge with each other alone agree on which side is out.
void windAlike(Welded& mesh) {
    std::vector<Triangle>& faces = mesh.faces;
    const Rows<int> corners = grouped(int(mesh.points.size()), 3 * int(faces.size()),
                                      [&](int corner) { return faces[corner / 3][corner % 3]; });
    const auto runsAlong = [](const Triangle& face, std::uint32_t from, std::uint32_t to) {
        return (face[0] == from && face[1] == to) || (face[1] == from && face[2] == to) ||
               (face[2] == from && face[0] == to);
    };
    const auto onlyOtherAt = [&](int face, std::uint32_t from, std::uint32_t to) {
        if (corners[to].size() < corners[from].size()) std::swap(from, to);  // the hub of a fan has very many
        int only = -1;
        for (const int corner : corners[from]) {
            if (corner / 3 == face || std::ranges::count(faces[corner / 3], to) == 0) continue;
            if (only >= 0) return -1;
            only = corner / 3;
        }
        return only;
    };
    std::vector<std::uint8_t> isSeen(faces.size());
    std::vector<int> patch;
    for (int seed = 0; seed < int(faces.size()); ++seed) {
        if (std::exchange(isSeen[seed], std::uint8_t(1))) continue;
        patch.assign(1, seed);
        size_t turned = 0;
        for (size_t at = 0; at < patch.size(); ++at)
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = faces[patch[at]][corner], to = faces[patch[at]][(corner + 1) % 3];
                const int other = onlyOtherAt(patch[at], from, to);
                if (other < 0 || std::exchange(isSeen[other], std::uint8_t(1))) continue;
                patch.push_back(other);
                if (!runsAlong(faces[other], from, to)) continue;
                std::swap(faces[other][1], faces[other][2]);
                ++turned;
            }
        if (2 * turned > patch.size())
            for (const int face : patch) std::swap(faces[face][1], faces[face][2]);
    }
}

void stitch(Surface& surface, const std::vector<int>& openSites) {
    const Welded& mesh = surface.mesh;
    std::vector<std::uint8_t> isOpen(mesh.points.size());
    for (const int site : openSites) isOpen[site] = 1;
    std::vector<Triangle> rim;
    for (const Triangle& face : mesh.faces)
        if (isOpen[face[0]] + isOpen[face[1]] + isOpen[face[2]] >= 2) rim.push_back(face);
    const TriangleTree tree(mesh.points, rim);

    std::vector<int> nextTo(mesh.points.size(), -1);
    std::vector<Bridge> bridges;
    for (const int site : openSites) {
        float longest = 0;
        for (const Link& link : surface.net.links[site]) {
            nextTo[link.to] = site;
            longest = std::max(longest, lengthOf(mesh.points[link.to] - mesh.points[site]));
        }
        const auto isApart = [&](int face) {
            return std::ranges::none_of(rim[face], [&](std::uint32_t corner) { return nextTo[corner] == site; });
        };
        // On a fine mesh the gap must be small beside the edges too, or every hole would be sewn shut.
        const TriangleSpot spot = tree.nearest(mesh.points[site], std::min(stitchGap, longest / 4), isApart);
        if (spot.triangle < 0) continue;
        surface.stitches.push_back({site, rim[spot.triangle], spot.shares});
        // Firm at a corner, but looser in the middle of an edge, whose two ends it would short.
        constexpr float firmest = 50, loosening = 12;
        const float firmness = firmest / (1 + loosening * (1 - dot(spot.shares, spot.shares)));
        for (int corner = 0; corner < 3; ++corner)
            if (firmness * spot.shares[corner] > leastConductance)
                bridges.push_back({site, int(rim[spot.triangle][corner]), firmness * spot.shares[corner]});
    }
    if (!bridges.empty()) surface.net.links = bridged(surface.net.links, bridges);
}

int numberPieces(Net& net) {
    std::vector<int> pieces(net.size(), -1), found(net.size() + 1);
    int count = 0;
    for (int seed = 0; seed < net.size(); ++seed) {
        if (pieces[seed] < 0) {
            pieces[seed] = count++;
            found[0] = seed;
            for (int at = 0, end = 1; at < end; ++at)
                for (const Link& link : net.links[found[at]]) {
                    found[end] = link.to;
                    end += int(std::exchange(pieces[link.to], pieces[seed]) < 0);
                }
        }
        net.nodes[seed].piece = pieces[seed];
    }
    return count;
}

/// A piece that holds less than no volume is inside out, as a mirrored copy often is.
void turnOutwards(Surface& surface) {
    std::vector<Node>& nodes = surface.net.nodes;
    const std::vector<QVector3D>& points = surface.mesh.points;
    struct Piece {
        QVector3D moment;
        float area = 0, volume = 0;
    };
    std::vector<Piece> pieces(surface.pieceCount);
    for (const Node& node : nodes) {
        pieces[node.piece].moment += node.point * node.area;
        pieces[node.piece].area += node.area;
    }
    for (Piece& piece : pieces) piece.moment /= piece.area;
    for (const auto& [a, b, c] : surface.mesh.faces) {
        Piece& piece = pieces[nodes[a].piece];
        piece.volume +=
            dot(points[a] - piece.moment, QVector3D::crossProduct(points[b] - points[a], points[c] - points[a]));
    }
    if (std::ranges::none_of(pieces, [](const Piece& piece) { return piece.volume < 0; })) return;
    for (Triangle& face : surface.mesh.faces)
        if (pieces[nodes[face[0]].piece].volume < 0) std::swap(face[1], face[2]);
    for (Node& node : nodes)
        if (pieces[node.piece].volume < 0) node.normal = -node.normal;
}

}  // namespace

Surface surfaceOf(const Mesh& mesh, Crew& crew, const Job& job) {
    Surface surface;
    // Fresh memory is slow at its first touch, so the room for the links is cleared meanwhile.
    crew.both(
        job.part(0, 0.3), [&] { surface.mesh = welded(mesh); },
        [&] { surface.net.links.items.resize(6 * size_t(mesh.triangles.size())); });
    const auto linkUp = [&](double from, double to) {
        return link(surface.net, surface.mesh, crew, job.part(from, to));
    };
    Flaws flaws = linkUp(0.3, 0.6);
    if (dropDoubles(surface.mesh, flaws.crowdedSites)) flaws = linkUp(0.6, 0.7);
    if (flaws.hasFlippedFaces) {
        windAlike(surface.mesh);
        linkUp(0.75, 0.8);
    }
    job.checkpoint(0.8);
    if (!flaws.openSites.empty()) stitch(surface, flaws.openSites);
    job.checkpoint(0.9);
    surface.pieceCount = numberPieces(surface.net);
    turnOutwards(surface);
    return surface;
}

}  // namespace cw::weights
