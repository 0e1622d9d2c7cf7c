#include "core/rig/bones/chain_edits.h"

#include "core/rig/bones/anatomy.h"
#include "core/rig/bones/builder.h"
#include "core/rig/bones/new_chains.h"
#include "core/rig/bones/outgrowths.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace cw {

using namespace armature;

namespace {

bool has(const Anatomy& anatomy, int chain) {
    return chain >= 0 && chain < anatomy.chains.size();
}

/// The chain, and its twin if that goes along. Empty if it is not there.
QList<int> editedWith(const Anatomy& anatomy, int chain, bool isMirrored) {
    if (!has(anatomy, chain)) return {};
    const int twin = isMirrored ? twinOf(anatomy, chain) : -1;
    return twin < 0 ? QList{chain} : QList{chain, twin};
}

/// Which of the chain's bones has this name; -1 if none.
qsizetype placeIn(const Chain& chain, const QString& bone) {
    for (qsizetype place = 0; place + 1 < chain.points.size(); ++place)
        if (boneName(chain, place) == bone) return place;
    return -1;
}

/// Where such a part would grow, on the left. `earlier` ones of its kind are kept clear of.
Path usualPath(Chain::Kind kind, BodyPlan plan, const Skeleton& skeleton, const Gauge& gauge, int earlier) {
    const auto middleOf = [&](const char* name, float share) {
        const Bone& bone = skeleton.bones[skeleton.find(name)];
        return between(bone.head, bone.tail, share);
    };
    const float size = gauge.size();
    const auto sprouting = [&](QVector3D inside, QVector3D out, float length) {
        out.normalize();
        const QVector3D root = inside + out * (0.8F * gauge.reach(inside, out, size / 4));
        return Path{root, root + out * (length * size)};
    };
    const bool isHumanoid = plan == BodyPlan::Humanoid;
    const float fanned = 0.5F * float(earlier);
    switch (kind) {
    case Chain::Kind::Tail:
        return sprouting(middleOf("Hips", 0), {0, fanned - 0.35F, -1}, 0.28F);
    case Chain::Kind::Ear:
        return sprouting(middleOf("Head", isHumanoid ? 0.5F : 0.15F), {0.7F + fanned, 1 - fanned, -0.1F}, 0.12F);
    case Chain::Kind::Wing: {
        const QVector3D back = isHumanoid ? -forward : upward, along = isHumanoid ? upward : forward;
        const QVector3D root = sprouting(middleOf("Spine2", 0.3F), back + leftward / 2, 0).first();
        const QVector3D wrist = root + (leftward + back * 0.5F + along * (0.5F - fanned)) * (0.16F * size);
        return {root, wrist, wrist + (leftward + back * 0.2F - along * fanned) * (0.2F * size)};
    }
    case Chain::Kind::Leg:
        break;
    }
    const QVector3D hip = sprouting(middleOf("Spine", 0.5F), leftward, 0).first();
    const float drop = std::max(hip.y() - gauge.bounds().low.y(), 0.1F * size);
    const QVector3D out = QVector3D(1, 0, std::sin(2 * fanned)).normalized() * drop;
    return {hip, hip + out * 0.5F + upward * (0.1F * drop), hip + out * 0.8F - upward * drop};
}

}  // namespace

QString labelOf(BodyPlan plan) {
    switch (plan) {
    case BodyPlan::Humanoid:
        break;
    case BodyPlan::FourLegs:
        return QObject::tr("Four legs");
    case BodyPlan::ManyLegs:
        return QObject::tr("Many legs");
    }
    return QObject::tr("Humanoid");
}

QString labelOf(Chain::Kind kind) {
    switch (kind) {
    case Chain::Kind::Tail:
        break;
    case Chain::Kind::Ear:
        return QObject::tr("Ear");
    case Chain::Kind::Wing:
        return QObject::tr("Wing");
    case Chain::Kind::Leg:
        return QObject::tr("Leg");
    }
    return QObject::tr("Tail");
}

int twinOf(const Anatomy& anatomy, int chain) {
    if (!has(anatomy, chain)) return -1;
    const QString& name = anatomy.chains[chain].name;
    const auto twin = std::ranges::find(anatomy.chains, twinName(name), &Chain::name);
    return twin == anatomy.chains.cend() || twin->name == name ? -1 : int(twin - anatomy.chains.cbegin());
}

Anatomy withChain(Anatomy anatomy, Chain::Kind kind, const Solid& solid, std::optional<QVector3D> tip,
                  bool isMirrored) {
    const Gauge gauge(solid);
    const Skeleton skeleton = skeletonOf(anatomy, solid);
    const Outgrowths outgrowths(skeleton, anatomy.plan, gauge);
    QList<Path> paths;
    QString parent;
    if (tip && gauge.isUsable(*tip)) {
        paths = {outgrowths.pathTo(*tip)};
        const Path& path = paths.first();
        const float aside = 0.03F * gauge.size();
        // A tail that curls to one side still starts in the middle, and has no image.
        const bool hasTwin = kind == Chain::Kind::Tail ? solid.depthAt(opposite(pointAlong(path, 0.75F))) > 0 : true;
        parent = outgrowths.ownerOf(path.first()).name;
        // What starts on the middle line does not belong to the thigh beside it.
        if (twinName(parent) != parent && std::abs(path.first().x()) < aside) parent.clear();
        if (isMirrored && hasTwin && std::abs(tip->x()) > aside) paths.append(opposite(path));
    } else if (const QList<Outgrowth> found = outgrowths.like(kind); !found.isEmpty()) {
        paths = found.first().paths;
    } else {
        const auto count = int(std::ranges::count(anatomy.chains, kind, &Chain::kind));
        const bool isPaired = kind != Chain::Kind::Tail;
        paths = {usualPath(kind, anatomy.plan, skeleton, gauge, isPaired ? (count + 1) / 2 : count)};
        if (isPaired) paths.append(opposite(paths.first()));
    }
    appendGrown(anatomy, kind, isMirrored ? paths : paths.first(1), parent, gauge.size());
    return anatomy;
}

Anatomy withoutChain(Anatomy anatomy, int chain, bool isMirrored) {
    QList<int> gone = editedWith(anatomy, chain, isMirrored);
    std::ranges::sort(gone, std::greater());
    for (const int index : std::as_const(gone)) {
        const Chain removed = anatomy.chains.takeAt(index);
        for (Chain& other : anatomy.chains)
            if (placeIn(removed, other.parent) >= 0) other.parent.clear();
    }
    return anatomy;
}

QVector3D snappedChainPoint(const Solid& solid, QVector3D place, QVector3D sight) {
    return solid.limbCentre(place, sight).value_or(place);
}

Anatomy withChainPoint(Anatomy anatomy, int chain, int point, QVector3D place, bool isMirrored) {
    if (!has(anatomy, chain) || point < 0 || point >= anatomy.chains[chain].points.size() ||
        !std::isfinite(place.lengthSquared()))
        return anatomy;
    const int twin = isMirrored ? twinOf(anatomy, chain) : -1;
    anatomy.chains[chain].points[point] = place;
    // In a twin with another number of bones, no point answers to this one.
    if (twin >= 0 && anatomy.chains[twin].points.size() == anatomy.chains[chain].points.size())
        anatomy.chains[twin].points[point] = opposite(place);
    return anatomy;
}

Anatomy withChainBones(Anatomy anatomy, int chain, int bones, bool isMirrored) {
    bones = std::clamp(bones, 1, mostChainBones);
    for (const int index : editedWith(anatomy, chain, isMirrored)) {
        const Chain was = anatomy.chains[index];
        const qsizetype before = was.points.size() - 1;
        if (before < 1 || before == bones) continue;
        anatomy.chains[index].points = jointed(was.kind, was.points, bones);
        // What hangs from it stays about as far along.
        for (Chain& other : anatomy.chains)
            if (const qsizetype place = placeIn(was, other.parent); place >= 0)
                other.parent = boneName(was, (2 * place + 1) * bones / (2 * before));
    }
    return anatomy;
}

QStringList parentsFor(const Anatomy& anatomy, int chain, const Solid& solid) {
    if (!has(anatomy, chain)) return {};
    const Skeleton skeleton = skeletonOf(anatomy, solid);
    const int root = skeleton.find(boneName(anatomy.chains[chain], 0));
    QList<bool> isOwn;
    QStringList names;
    for (const Bone& bone : skeleton.bones) {
        isOwn.append(isOwn.size() == root || isOwn.value(bone.parent));
        if (bone.deforms && !isOwn.last()) names.append(bone.name);
    }
    return names;
}

Anatomy withChainParent(Anatomy anatomy, int chain, const QString& bone, bool isMirrored) {
    for (const int index : editedWith(anatomy, chain, isMirrored)) {
        // Twins cannot each hang from the other.
        if (index != chain && placeIn(anatomy.chains[index], bone) >= 0) continue;
        anatomy.chains[index].parent = index == chain ? bone : twinName(bone);
    }
    return anatomy;
}

}  // namespace cw
