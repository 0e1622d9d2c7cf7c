#include "core/rig/weights/binder.h"

#include "core/base/error.h"
#include "core/rig/weights/influence.h"
#include "core/rig/weights/limbs.h"
#include "core/rig/weights/loose_parts.h"
#include "core/rig/weights/refine.h"

#include <optional>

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
    Crew crew(mesh.triangles.size());
    Surface surface = surfaceOf(mesh, crew, job.part(0, 0.6));
    auto prepared = std::make_shared<Prepared>();
    prepared->space = surface.mesh.space;
    prepared->siteOf = std::move(surface.mesh.siteOf);
    prepared->stitches = std::move(surface.stitches);
    prepared->body = pyramidOf(std::move(surface.net), std::move(surface.mesh.faces), crew, job.part(0.6, 0.95));
    prepared->layout = LooseParts::layoutOf(prepared->body, crew, job.part(0.95, 1));
    m_prepared = std::move(prepared);
}

Skin Binder::solve(const Skeleton& skeleton, const Job& job) const {
    checkBones(skeleton);
    const std::vector<int>& siteOf = m_prepared->siteOf;
    const Pyramid& body = m_prepared->body;
    if (siteOf.empty()) return {};
    Crew crew(2 * qsizetype(body.tiers.front().net.size()));  // a site has about two triangles
    std::vector<Rod> rods = rodsOf(skeleton, m_prepared->space, body);
    gaugeLimbs(rods, body, crew, job.part(0, 0.05));
    const std::vector<Exposure> exposures = exposuresOf(body, rods, crew, job.part(0.05, 0.2));
    std::optional<LooseParts> parts;
    std::vector<Bridge> bridges;
    Rows<Link> links;
    const auto sortParts = [&] { bridges = parts.emplace(body, m_prepared->layout, exposures, rods).bridges(); };
    crew.both(job.part(0.2, 0.25), sortParts, [&] { links = partedAtWebs(body.coarsest(), exposures, rods); });

    std::vector<Glow> glows;
    const Job settling = job.part(0.25, 0.5);
    const Refiner refiner(body, exposures, rods, crew, settling, [&] {
        std::vector<Warmth> warmths(exposures.size());
        std::ranges::transform(exposures, warmths.begin(), &Exposure::warmth);
        glows = equilibriumOf(bridged(links, bridges), warmths, int(skeleton.bones.size()), settling);
    });
    std::vector<Influence> mounts;
    std::vector<Influence> sites = refiner.refined(glows, job.part(0.5, 1), [&] { mounts = parts->mounts(glows); });

    for (const Stitch& stitch : m_prepared->stitches) {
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
