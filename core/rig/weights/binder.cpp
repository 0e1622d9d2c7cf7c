#include "core/rig/weights/binder.h"

#include "core/base/error.h"
#include "core/rig/weights/influence.h"
#include "core/rig/weights/loose_parts.h"
#include "core/rig/weights/refine.h"

namespace cw {

using namespace weights;

struct Binder::Prepared {
    UnitSpace space;
    std::vector<int> siteOf;
    std::vector<Stitch> stitches;
    Pyramid body;
    LooseParts::Layout layout;
};

namespace {

/// Where an arm is fused to the flank, or a hand to the thigh, neighbours on the surface are far apart along the
/// skeleton. Little heat may cross there, or the limb would drag the body with it.
Rows<Link> partedAtWebs(const Net& net, const std::vector<Exposure>& exposures, const std::vector<Rod>& rods) {
    // The way along the skeleton over the way through the flesh: up to the first it is a joint, from the second a web.
    constexpr float jointDetour = 2.5F, webDetour = 4;
    constexpr float leastKept = 0.01F;  // of a link's conductance
    std::vector<float> fromRoot(net.size());
    for (int node = 0; node < net.size(); ++node) {
        const Rod& rod = rods[exposures[node].rod];
        fromRoot[node] = rod.fromRoot + rod.shareNearest(net.nodes[node].point) * lengthOf(rod.span);
    }
    Rows<Link> links = net.links;
    for (int node = 0; node < net.size(); ++node)
        for (int at = links.starts[node]; at < links.starts[node + 1]; ++at) {
            Link& link = links.items[at];
            const Exposure &own = exposures[node], &other = exposures[link.to];
            if (own.rod == other.rod || rods[own.rod].meets(rods[other.rod])) continue;
            const float direct =
                own.distance + other.distance + lengthOf(net.nodes[node].point - net.nodes[link.to].point);
            const float detour = std::abs(fromRoot[node] - fromRoot[link.to]) / direct;
            link.conductance *=
                std::pow(leastKept, std::clamp((detour - jointDetour) / (webDetour - jointDetour), 0.0F, 1.0F));
        }
    return links;
}

void checkBones(const Skeleton& skeleton) {
    constexpr qsizetype mostBones = 4096;  // sixteen times what engines commonly skin
    const auto isLost = [](const Bone& bone) { return !std::isfinite((bone.head + bone.tail).length()); };
    const QString subject = QObject::tr("The skeleton"), remedy = QObject::tr("Rig the mesh with a new skeleton.");
    if (std::ranges::none_of(skeleton.bones, &Bone::deforms))
        throw Error(subject, QObject::tr("None of its bones moves the mesh."), remedy);
    if (skeleton.bones.size() > mostBones)
        throw Error(subject, QObject::tr("It has more than %1 bones.").arg(mostBones), remedy);
    if (std::ranges::any_of(skeleton.bones, isLost))
        throw Error(subject, QObject::tr("The place of a bone is not a number."), remedy);
}

}  // namespace

Binder::Binder(const Mesh& mesh, const Job& job) {
    Surface surface = surfaceOf(mesh, job.part(0, 0.6));
    auto prepared = std::make_shared<Prepared>();
    prepared->space = surface.mesh.space;
    prepared->siteOf = std::move(surface.mesh.siteOf);
    prepared->stitches = std::move(surface.stitches);
    prepared->body = pyramidOf(std::move(surface.net), std::move(surface.mesh.faces), job.part(0.6, 0.95));
    prepared->layout = LooseParts::layoutOf(prepared->body, surface.pieceCount, job.part(0.95, 1));
    m_prepared = std::move(prepared);
}

Skin Binder::solve(const Skeleton& skeleton, const Job& job) const {
    checkBones(skeleton);
    const auto& [space, siteOf, stitches, body, layout] = *m_prepared;
    if (siteOf.empty()) return {};
    std::vector<Rod> rods = rodsOf(skeleton, space, body);
    const std::vector<Exposure> exposures = exposuresOf(body, rods, job.part(0, 0.2));
    const LooseParts parts(body, layout, exposures, rods);
    std::vector<Warmth> warmths;
    for (const Exposure& exposure : exposures) warmths.push_back(exposure.warmth);
    std::vector<Glow> glows = equilibriumOf(bridged(partedAtWebs(body.coarsest(), exposures, rods), parts.bridges()),
                                            warmths, int(skeleton.bones.size()), job.part(0.2, 0.4));
    const std::vector<Influence> mounts = parts.mounts(glows);
    std::vector<Influence> sites = refined(std::move(glows), body, exposures, rods, job.part(0.4, 1));

    for (const Stitch& stitch : stitches) {
        Blend blend;
        for (int corner = 0; corner < 3; ++corner) blend.add(sites[stitch.corners[corner]], stitch.shares[corner]);
        sites[stitch.site] = blend.influence();
    }
    const std::vector<Node>& nodes = body.tiers.front().net.nodes;
    Skin skin;
    skin.reserve(qsizetype(siteOf.size()));
    for (const int site : siteOf) {
        const Influence& mount = mounts[nodes[site].piece];
        skin.append(mount.shares[0] > 0 ? mount : sites[site]);
    }
    return skin;
}

}  // namespace cw
