#include "core/rig/weights/binder.h"

#include "core/base/error.h"
#include "core/rig/weights/influence.h"
#include "core/rig/weights/limbs.h"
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
    prepared->layout = LooseParts::layoutOf(prepared->body, job.part(0.95, 1));
    m_prepared = std::move(prepared);
}

Skin Binder::solve(const Skeleton& skeleton, const Job& job) const {
    checkBones(skeleton);
    const auto& [space, siteOf, stitches, body, layout] = *m_prepared;
    if (siteOf.empty()) return {};
    std::vector<Rod> rods = rodsOf(skeleton, space, body);
    gaugeLimbs(rods, body);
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
