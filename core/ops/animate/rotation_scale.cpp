#include "core/ops/animate/rotation_scale.h"

#include "core/base/safe_files.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/generate/request.h"
#include "core/motion/routine.h"
#include "core/ops/animate/import_motion.h"
#include "core/ops/generate/scratch_asset.h"

namespace cw {
namespace {

using namespace mocap;
using enum BoneRole;

constexpr auto mediumKey = "medium", scaleKey = "rotationScale";

bool hangsFrom(const Skeleton& skeleton, int bone, int ancestor) {
    while (bone >= 0 && (bone = skeleton.bones[bone].parent) >= 0)
        if (bone == ancestor) return true;
    return false;
}

QQuaternion meanRotationOf(const MotionClip& take, int bone) {
    QQuaternion mean;
    float count = 0;
    for (const SkeletonPose& pose : take.poses) mean = QQuaternion::slerp(mean, pose[bone].rotation, 1 / ++count);
    return mean;
}

void scaleJoints(const Skeleton& skeleton, const BoneMap& map, MotionClip& take, float scale) {
    constexpr float mostBend = 150;  // degrees; a knee or an elbow that is shut
    const SkeletonPose rest = restPoseOf(skeleton);
    for (int bone = 0; bone < skeleton.bones.size(); ++bone) {
        const bool isFinger = hangsFrom(skeleton, bone, map[LeftHand]) || hangsFrom(skeleton, bone, map[RightHand]);
        if (isFinger || !hangsFrom(skeleton, bone, map[Hips])) continue;
        // Nobody holds the arms as a rest pose does, so they would rise as the scale falls.
        const std::array shoulders{map[LeftCollar], map[RightCollar], map[LeftUpperArm], map[RightUpperArm]};
        const QQuaternion middle =
            std::ranges::count(shoulders, bone) > 0 ? meanRotationOf(take, bone) : rest[bone].rotation;
        for (SkeletonPose& pose : take.poses) {
            const QVector3D bend = turnBetween(middle, pose[bone].rotation);
            const float most = std::max(1.0F, mostBend / std::max(bend.length(), 1.0F));
            pose[bone].rotation = turnOf(bend * std::min(scale, most)) * middle;
        }
    }
}

using Joints = QList<QVector3D>;

/// Of the bones that have a role.
Joints jointsOf(const Skeleton& skeleton, const BoneMap& map, const SkeletonPose& pose) {
    const QList<QMatrix4x4> places = placesOf(skeleton, pose);
    Joints joints;
    for (const int bone : map)
        if (bone >= 0) joints.append(places[bone].column(3).toVector3D());
    return joints;
}

float lowestOf(const Joints& joints) {
    return std::ranges::min(joints, {}, &QVector3D::y).y();
}

/// How much further the joints that bear weight have moved in the scaled take than in the source.
QVector3D slipOf(const std::array<Joints, 2>& source, const std::array<Joints, 2>& scaled, float band) {
    const float lowest = lowestOf(source[1]);
    QVector3D slip;
    float whole = 0;
    for (qsizetype joint = 0; joint < source[1].size(); ++joint) {
        const QVector3D step = source[1][joint] - source[0][joint];
        // A foot that swings by is low too, but it is not still.
        const float weight =
            std::exp(-(source[1][joint].y() - lowest) / band) / (step.lengthSquared() + band * band / 100);
        slip += (scaled[1][joint] - scaled[0][joint] - step) * weight;
        whole += weight;
    }
    return level(slip) / whole;
}

}  // namespace

MotionClip withRotationsScaled(const Skeleton& skeleton, MotionClip take, double scale, const QString& subject,
                               const Job& job) {
    constexpr float lowShare = 0.1F;  // of a leg: a joint that is so little above the lowest may bear weight
    const BoneMap map = humanoidMapOf(skeleton, {}, subject, "--bones");
    const QList<SkeletonPose> poses = take.poses;
    scaleJoints(skeleton, map, take, float(scale));
    const float leg = skeleton.bones[map[LeftThigh]].head.distanceToPoint(skeleton.bones[map[LeftFoot]].head);
    const int above = skeleton.bones[map[Hips]].parent;
    std::array<Joints, 2> source, scaled;  // a frame ago, and now
    QVector3D shift;
    for (qsizetype frame = 0; frame < poses.size(); ++frame) {
        job.checkpoint(double(frame) / double(poses.size()));
        SkeletonPose& pose = take.poses[frame];
        source = {source[1], jointsOf(skeleton, map, poses[frame])};
        scaled = {scaled[1], jointsOf(skeleton, map, pose)};
        if (frame > 0) shift -= slipOf(source, scaled, lowShare * leg);
        shift.setY(lowestOf(source[1]) - lowestOf(scaled[1]));
        pose[map[Hips]].translation += above < 0 ? shift : placesOf(skeleton, pose)[above].inverted().mapVector(shift);
    }
    return take;
}

std::optional<MotionScaling> scalingOf(const Asset& asset) {
    if (asset.making.value(mediumKey) != wordOf(Medium::Motion)) return {};
    if (asset.making.contains(scaleKey)) return MotionScaling{asset.from, asset.making.value(scaleKey).toDouble(1)};
    return asset.origin == Asset::Origin::Generated ? std::optional(MotionScaling{asset.id}) : std::nullopt;
}

QString scaledMotion(Store& store, const MotionScaling& scaling, const Job& job) {
    const double scale = std::clamp(scaling.scale, leastRotationScale, mostRotationScale);
    if (scale == 1) return scaling.original;
    const Asset original = intactAsset(store.assets(), scaling.original);
    const RiggedMesh file = openMotion(store.assets(), original.id, job.part(0, 0.6));
    RiggedMesh copy;
    copy.skeleton = file.skeleton;
    copy.clips = {withRotationsScaled(file.skeleton, file.clips.first(), scale, original.name, job.part(0.6, 0.8))};
    // Assets are known by their content, and two scales of a figure that stands still must differ.
    copy.clips.first().name = QString("%1 %2").arg(original.id).arg(scale);
    const Asset record{.name = QObject::tr("%1, at %2%").arg(original.name, QString::number(qRound(scale * 100))),
                       .origin = Asset::Origin::Prepared,
                       .from = original.id,
                       .making = {{mediumKey, wordOf(Medium::Motion)}, {scaleKey, scale}}};
    const auto write = [&](const QString& path) { writeAtomically(path, glbOf(copy, job.part(0.8, 0.9))); };
    return addWritten(store, record, "glb", write, job.part(0.9, 1)).id;
}

}  // namespace cw
