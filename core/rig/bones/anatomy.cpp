#include "core/rig/bones/anatomy.h"

#include "core/rig/bones/builder.h"
#include "core/rig/bones/creature.h"
#include "core/rig/bones/new_chains.h"
#include "core/rig/bones/outgrowths.h"
#include "core/rig/markers/humanoid.h"

#include <algorithm>

namespace cw {

using namespace armature;

namespace {

void addPlainChains(Anatomy& anatomy, const Gauge& gauge) {
    const Skeleton skeleton = skeletonOf(anatomy, gauge.solid());
    const Outgrowths outgrowths(skeleton, anatomy.plan, gauge);
    for (const Chain::Kind kind : {Chain::Kind::Tail, Chain::Kind::Ear, Chain::Kind::Wing}) {
        // What grows from a spider's head is for feeling and biting.
        if (kind == Chain::Kind::Ear && anatomy.plan == BodyPlan::ManyLegs) continue;
        const QList<Outgrowth> found = outgrowths.like(kind);
        if (!found.isEmpty() && found.first().isPlain)
            appendGrown(anatomy, kind, found.first().paths, {}, gauge.size());
    }
}

}  // namespace

Anatomy proposeAnatomy(const Solid& solid, std::optional<BodyPlan> plan, const Markers& given, const Job& job) {
    constexpr double creatureShare = 0.2, markersShare = 0.8;  // of the time, from the start
    const Gauge gauge(solid);
    const QStringList creatureMarkers = backboneNames();
    const auto isOfCreature = [&](const QString& name) { return creatureMarkers.contains(name); };
    if (!plan && !std::all_of(given.keyBegin(), given.keyEnd(), isOfCreature)) plan = BodyPlan::Humanoid;

    std::optional<Anatomy> anatomy;
    if (plan != BodyPlan::Humanoid) anatomy = fitCreature(gauge, plan, job.part(0, creatureShare));
    if (anatomy) {
        for (auto marker = given.begin(); marker != given.end(); ++marker)
            if (isOfCreature(marker.key())) anatomy->markers.insert(marker.key(), marker.value());
    } else {
        anatomy = {BodyPlan::Humanoid, placeHumanoidMarkers(solid, given, job.part(creatureShare, markersShare))};
    }
    job.checkpoint(markersShare);
    addPlainChains(*anatomy, gauge);
    job.checkpoint(1);
    return *anatomy;
}

Skeleton skeletonOf(const Anatomy& anatomy, const Solid& solid) {
    const Gauge gauge(solid);
    Builder builder(gauge.size());
    if (anatomy.plan == BodyPlan::Humanoid)
        addHumanoid(builder, anatomy.markers, gauge);
    else
        addCreature(builder, anatomy, gauge);
    addChains(builder, anatomy.chains, gauge);
    return builder.skeleton();
}

}  // namespace cw
