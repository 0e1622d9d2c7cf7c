#include "core/rig/weights/weight_brush.h"

#include "core/base/parallel.h"
#include "core/rig/weights/influence.h"
#include "core/rig/weights/mirror.h"

namespace cw {

using namespace weights;

struct WeightBrush::Prepared : PaintSurface {};

namespace {

using Tool = WeightStroke::Tool;

/// One touch of the brush.
struct Dab {
    QVector3D middle;
    float radius;
    TriangleSpot spot;  ///< the nearest on the surface
};

Influence added(Influence influence, int bone, float amount) {
    // With all four places taken, light paint would never get in. It turns the weakest out once it is not far behind.
    constexpr float ousting = 0.25F;
    float& weakest = influence.shares.back();
    if (influence.shareOf(bone) == 0 && amount > weakest * ousting) weakest = 0;
    Blend blend;
    blend.add(normalised(influence), 1 - amount);
    blend.add(bone, amount);
    return blend.influence();
}

/// What is taken goes to the other bones there, and to `heir` where there are none to speak of.
Influence subtracted(const Influence& influence, int bone, int heir, float amount) {
    constexpr float fewOthers = 0.02F;
    const float own = influence.shareOf(bone), taken = own * amount, others = std::max(1 - own, fewOthers);
    if (taken == 0) return influence;
    Blend blend;
    for (int place = 0; place < Influence::most; ++place)
        if (influence.bones[place] != bone)
            blend.add(influence.bones[place], influence.shares[place] * (1 + taken / others));
    blend.add(heir, taken * (1 - (1 - own) / others));
    blend.add(bone, own - taken);
    return blend.influence();
}

/// The nearest bone above that deforms, or else the first other one.
int heirOf(const Skeleton& skeleton, int bone) {
    for (int above = skeleton.bones[bone].parent; above >= 0; above = skeleton.bones[above].parent)
        if (skeleton.bones[above].deforms) return above;
    for (int other = 0; other < int(skeleton.bones.size()); ++other)
        if (other != bone && skeleton.bones[other].deforms) return other;
    return bone;
}

/// Blurs weights over about a third of a dab's radius, however fine the mesh is, by way of a coarse grid.
class Blur {
public:
    explicit Blur(const Dab& dab) : m_dab(dab) {}

    void add(const Node& node, const Influence& influence) {
        const Corners corners = cornersAround(node.point);
        for (int place = 0; place < Influence::most && influence.shares[place] > 0; ++place) {
            auto grid = std::ranges::find(m_grids, influence.bones[place], &Grid::bone);
            if (grid == m_grids.end()) grid = m_grids.insert(grid, Grid{influence.bones[place]});
            for (const auto& [cell, share] : corners) grid->cells[cell] += share * node.area * influence.shares[place];
        }
    }

    /// For a point that was added.
    [[nodiscard]] Influence at(QVector3D point) const {
        const Corners corners = cornersAround(point);
        Influence strongest;
        for (const Grid& grid : m_grids) {
            float sum = 0;
            for (const auto& [cell, share] : corners) sum += share * grid.cells[cell];
            insert(strongest, grid.bone, sum);
        }
        return normalised(strongest);
    }

private:
    static constexpr int side = 7;
    using Corners = std::array<std::pair<int, float>, 8>;
    struct Grid {
        int bone;
        std::array<float, size_t(side) * side * side> cells{};
    };

    [[nodiscard]] Corners cornersAround(QVector3D point) const {
        Corners corners{{{0, 1.0F}}};
        for (int axis = 0, count = 1, step = 1; axis < 3; ++axis, count *= 2, step *= side) {
            const float place =
                (std::clamp((point - m_dab.middle)[axis] / m_dab.radius, -1.0F, 1.0F) + 1) / 2 * (side - 1);
            const int cell = std::min(int(place), side - 2);
            const float beyond = place - float(cell);
            for (int corner = 0; corner < count; ++corner) {
                const auto [before, share] = corners[corner];
                corners[corner] = {before + cell * step, share * (1 - beyond)};
                corners[corner + count] = {before + (cell + 1) * step, share * beyond};
            }
        }
        return corners;
    }

    Dab m_dab;
    std::vector<Grid> m_grids;
};

/// Lays one stroke, or a part of it, on a skin.
class Painter {
public:
    Painter(const PaintSurface& surface, Skin& skin, const Skeleton& skeleton, const WeightStroke& stroke)
        : m_surface(surface), m_nodes(surface.net.nodes), m_skin(skin), m_skeleton(skeleton), m_stroke(stroke),
          m_marks(m_nodes.size()) {}

    void paint(int from) {
        const int bone = m_skeleton.find(m_stroke.bone);
        if (m_stroke.tool != Tool::Smooth && (bone < 0 || !m_skeleton.bones[bone].deforms)) return;
        const int twin = m_stroke.isMirrored && bone >= 0 ? twinsOf(m_skeleton)[bone] : bone;
        for (int point = from; point < int(m_stroke.path.size()); ++point) {
            // A pass lays the same paint however closely its dabs follow each other, and a click lays as much.
            constexpr float leastDose = 0.1F;
            const float step =
                point > 0 ? lengthOf(m_stroke.path[point] - m_stroke.path[point - 1]) / m_stroke.radius : 1;
            const float dose = std::min(1.0F, std::max(leastDose, step));
            const Dab dab = dabAt(m_surface.mesh.space(m_stroke.path[point]));
            if (dab.spot.triangle < 0) continue;
            const Dab image = m_stroke.isMirrored ? dabAt(m_surface.mirrored(dab.middle)) : Dab{};
            if (!mirrors(image, dab)) {
                apply(coatsOf(dab, bone, dose));
                continue;
            }
            std::array<std::vector<Coat>, 2> coats;
            const auto coatSide = [&](int side) {
                coats[side] = side == 0 ? coatsOf(dab, bone, dose) : coatsOf(image, twin, dose);
            };
            if (isWide(dab))
                parallelFor(2, Job(), coatSide);
            else
                std::ranges::for_each(std::array{0, 1}, coatSide);
            apply(merged(std::move(coats[0]), coats[1]));
        }
    }

    void apply(const std::vector<Coat>& coats) {
        for (const Coat& coat : coats) set(coat.site, coat.influence);
        if (m_surface.stitches.empty()) return;
        for (const Coat& coat : coats) m_marks[coat.site] |= Met;
        for (const auto& [site, corners, shares] : m_surface.stitches) {
            if (!((m_marks[site] | m_marks[corners[0]] | m_marks[corners[1]] | m_marks[corners[2]]) & Met)) continue;
            Blend blend;
            for (int corner = 0; corner < 3; ++corner) blend.add(at(int(corners[corner])), shares[corner]);
            set(site, withoutTraces(blend.influence()));
        }
        for (const Coat& coat : coats) m_marks[coat.site] &= Changed;
    }

    [[nodiscard]] const QList<int>& changed() const { return m_changed; }

private:
    enum Mark : std::uint8_t { Met = 1, Changed = 2 };

    [[nodiscard]] const Influence& at(int site) const { return m_surface.influenceAt(site, m_skin); }

    void set(int site, const Influence& influence) {
        const std::span<const int> vertices = m_surface.verticesAt[site];
        if (std::ranges::all_of(vertices, [&](int vertex) { return m_skin.at(vertex) == influence; })) return;
        for (const int vertex : vertices) {
            m_skin[vertex] = influence;
            if (!(m_marks[site] & Changed)) m_changed.append(vertex);
        }
        m_marks[site] |= Changed;
    }

    [[nodiscard]] Dab dabAt(QVector3D middle) const {
        constexpr float slip = 0.005F;  // how far a reduced mesh may lie from the one that was painted
        Dab dab{middle, m_stroke.radius * m_surface.mesh.space.scale, {}};
        for (const float reach : {slip / 8, std::max(slip, dab.radius)})
            if (dab.spot.triangle < 0) dab.spot = m_surface.tree.nearest(middle, reach, [](int) { return true; });
        return dab;
    }

    /// Whether it may cover so many sites that a thread is worth starting.
    [[nodiscard]] bool isWide(const Dab& dab) const {
        constexpr float manySites = 3000;
        const float area = std::reduce(m_surface.pieceAreas.begin(), m_surface.pieceAreas.end());
        return std::min(1.0F, 3 * dab.radius * dab.radius / area) * float(m_nodes.size()) > manySites;
    }

    /// Rigid part takes a whole piece, unless that is the body: the only piece, or one round most of the skeleton.
    [[nodiscard]] bool takesPiece(const Dab& dab) const {
        if (m_stroke.tool != Tool::RigidPart || m_surface.pieceCount == 1) return false;
        const Bounds box = m_surface.pieceBounds[m_surface.pieceOf(dab.spot.triangle)];
        float excess = 0;  // of the bones' length inside its box over that outside
        for (const Bone& bone : m_skeleton.bones) {
            if (!bone.deforms || bone.parent < 0) continue;
            const QVector3D from = m_skeleton.bones[bone.parent].head;
            const QVector3D middle = m_surface.mesh.space((from + bone.head) / 2);
            const auto isWithin = [&](int axis) {
                return middle[axis] >= box.low[axis] && middle[axis] <= box.high[axis];
            };
            excess += lengthOf(bone.head - from) * (isWithin(0) && isWithin(1) && isWithin(2) ? 1.0F : -1.0F);
        }
        return excess <= 0;
    }

    /// Opposite a sword lies a bare hand, and the whole body must not turn rigid for that.
    [[nodiscard]] bool mirrors(const Dab& image, const Dab& dab) const {
        if (image.spot.triangle < 0) return false;
        const int piece = m_surface.pieceOf(dab.spot.triangle), other = m_surface.pieceOf(image.spot.triangle);
        if (!takesPiece(dab)) return !takesPiece(image);
        return piece != other && m_surface.areAlike(piece, other);
    }

    /// The face under the dab, and those of other pieces that lie on it or under it, as a strap does on a shirt.
    [[nodiscard]] std::vector<int> facesUnder(const Dab& dab) const {
        constexpr float sameWay = 0.7F, layerGap = 0.02F;
        std::vector<int> faces{dab.spot.triangle};
        if (m_surface.pieceCount == 1) return faces;
        const int piece = m_surface.pieceOf(dab.spot.triangle);
        const QVector3D normal = m_surface.normalOf(dab.spot.triangle);
        const float reach = std::min(dab.radius, layerGap);
        m_surface.tree.approach(
            dab.middle, reach,
            [&](int face) {
                return m_surface.pieceOf(face) != piece && dot(m_surface.normalOf(face), normal) > sameWay;
            },
            [&](const TriangleSpot& spot) {
                faces.push_back(spot.triangle);
                return reach;
            });
        return faces;
    }

    /// Paint spreads along the surface, so it does not jump from one leg to the other.
    [[nodiscard]] std::vector<Coat> sitesUnder(const Dab& dab) const {
        std::vector<int> met;
        std::vector<std::uint8_t> isMet(m_nodes.size());
        const auto meet = [&](int site) {
            if (!std::exchange(isMet[site], std::uint8_t(1))) met.push_back(site);
        };
        for (const int face : facesUnder(dab))
            for (const std::uint32_t corner : m_surface.mesh.faces[face]) meet(int(corner));
        std::vector<Coat> coats;
        for (size_t next = 0; next < met.size(); ++next) {
            const int site = met[next];
            const QVector3D away = m_nodes[site].point - dab.middle;
            const float inside = 1 - lengthOf(away) / dab.radius;
            if (inside > 0) coats.push_back({site, inside * inside * (3 - 2 * inside), at(site)});
            for (const Link& link : m_surface.net.links[site]) {
                if (isMet[link.to]) continue;
                const QVector3D edge = m_nodes[link.to].point - m_nodes[site].point;
                if (inside > 0 ||
                    lengthOf(away + edge * std::clamp(-dot(away, edge) / dot(edge, edge), 0.0F, 1.0F)) < dab.radius)
                    meet(link.to);
            }
        }
        if (!coats.empty()) return coats;
        // A brush that is smaller than the face under it would do nothing at all.
        const auto distanceTo = [&](std::uint32_t corner) { return lengthOf(m_nodes[corner].point - dab.middle); };
        const auto nearest = int(std::ranges::min(m_surface.mesh.faces[dab.spot.triangle], {}, distanceTo));
        return {{nearest, 0.5F, at(nearest)}};
    }

    [[nodiscard]] std::vector<Coat> coatsOf(const Dab& dab, int bone, float dose) const {
        std::vector<Coat> coats;
        if (takesPiece(dab)) {
            for (const int site : m_surface.sitesOf[m_surface.pieceOf(dab.spot.triangle)])
                coats.push_back({site, 1, wholly(bone)});
            return coats;
        }
        coats = sitesUnder(dab);
        if (m_stroke.tool == Tool::Rigid || m_stroke.tool == Tool::RigidPart) {
            for (Coat& coat : coats) coat.influence = wholly(bone);
            return coats;
        }
        const float strength = std::min(m_stroke.strength, 1.0F);
        for (Coat& coat : coats) coat.amount = 1 - std::pow(1 - strength * coat.amount, dose);
        if (m_stroke.tool == Tool::Smooth) smooth(coats, dab);
        std::erase_if(coats, [](const Coat& coat) { return !(coat.amount > 0); });
        const int heir = m_stroke.tool == Tool::Subtract ? heirOf(m_skeleton, bone) : -1;
        for (Coat& coat : coats) {
            if (m_stroke.tool == Tool::Add) coat.influence = added(coat.influence, bone, coat.amount);
            if (m_stroke.tool == Tool::Subtract) coat.influence = subtracted(coat.influence, bone, heir, coat.amount);
            coat.influence = withoutTraces(coat.influence);
        }
        return coats;
    }

    void smooth(std::vector<Coat>& coats, const Dab& dab) const {
        constexpr size_t fewSites = 200;  // among fewer, the grid's cells are smaller than the edges
        Blur blur(dab);
        for (const Coat& coat : coats) {
            Blend around;
            around.add(coat.influence, 1);
            if (const auto links = m_surface.net.links[coat.site]; coats.size() < fewSites)
                for (const Link& link : links) around.add(at(link.to), 1 / float(links.size()));
            blur.add(m_nodes[coat.site], around.influence());
        }
        for (Coat& coat : coats) {
            Blend blend;
            blend.add(coat.influence, 1 - coat.amount);
            blend.add(blur.at(m_nodes[coat.site].point), coat.amount);
            coat.influence = blend.influence();
        }
    }

    /// Where a dab and its mirror image overlap, neither comes first.
    [[nodiscard]] std::vector<Coat> merged(std::vector<Coat> coats, const std::vector<Coat>& others) {
        m_places.resize(m_nodes.size());
        const size_t count = coats.size();
        for (size_t place = 0; place < count; ++place) m_places[coats[place].site] = std::uint32_t(place);
        coats.reserve(count + others.size());
        for (const Coat& other : others) {
            const size_t place = m_places[other.site];
            if (place >= count || coats[place].site != other.site) {
                coats.push_back(other);
            } else if (Coat& coat = coats[place]; coat.influence != other.influence) {
                Blend blend;
                blend.add(coat.influence, coat.amount);
                blend.add(other.influence, other.amount);
                coat.influence = withoutTraces(blend.influence());
            }
        }
        return coats;
    }

    const PaintSurface& m_surface;
    const std::vector<Node>& m_nodes;
    Skin& m_skin;
    const Skeleton& m_skeleton;
    const WeightStroke& m_stroke;
    std::vector<std::uint8_t> m_marks;    ///< for each site; none is Met between steps
    std::vector<std::uint32_t> m_places;  ///< for each site, where it last stood among some coats
    QList<int> m_changed;
};

}  // namespace

WeightBrush::WeightBrush(const Mesh& mesh, const Job& job) {
    auto surface = std::make_shared<Prepared>();
    Crew crew(mesh.triangles.size());
    static_cast<Surface&>(*surface) = surfaceOf(mesh, crew, job.part(0, 0.7));
    const std::vector<Node>& nodes = surface->net.nodes;
    const std::vector<int>& siteOf = surface->mesh.siteOf;
    surface->tree = TriangleTree(surface->mesh.points, surface->mesh.faces);
    surface->verticesAt = grouped(int(nodes.size()), int(siteOf.size()), [&](int vertex) { return siteOf[vertex]; });
    surface->sitesOf = grouped(surface->pieceCount, int(nodes.size()), [&](int site) { return nodes[site].piece; });
    surface->pieceAreas.resize(surface->pieceCount);
    for (const Node& node : nodes) surface->pieceAreas[node.piece] += node.area;
    surface->pieceBounds = pieceBoundsOf(surface->net);
    job.checkpoint(1);
    m_prepared = std::move(surface);
}

QList<int> WeightBrush::lay(Skin& skin, const Skeleton& skeleton, const WeightStroke& stroke, int from) const {
    if (skin.size() != qsizetype(m_prepared->mesh.siteOf.size())) return {};
    Painter painter(*m_prepared, skin, skeleton, stroke);
    if (stroke.tool == Tool::CopyToLeft || stroke.tool == Tool::CopyToRight) {
        if (from == 0) painter.apply(mirroredCoats(*m_prepared, skin, skeleton, stroke.tool == Tool::CopyToLeft));
    } else if (stroke.radius > 0) {
        painter.paint(std::max(from, 0));
    }
    return painter.changed();
}

}  // namespace cw
