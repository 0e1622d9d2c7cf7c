#include "core/motion/recut.h"

#include "core/base/error.h"
#include "core/motion/mocap/cycle_search.h"
#include "core/rig/weights/mirror.h"

namespace cw {
namespace {

using namespace mocap;

constexpr float unseenGap = 1;  // degrees

float gapBetween(const SkeletonPose& one, const SkeletonPose& other) {
    float widest = 0;
    for (qsizetype bone = 0; bone < one.size(); ++bone)
        widest = std::max(widest, turnBetween(one[bone].rotation, other[bone].rotation).length());
    return widest;
}

/// Its end is no further from its start than a frame is from the next.
bool comesRound(const QList<SkeletonPose>& poses) {
    constexpr float leeway = 1.25F;  // the missing step may be the longest
    float step = 0;
    for (qsizetype frame = 1; frame < poses.size(); ++frame)
        step = std::max(step, gapBetween(poses[frame - 1], poses[frame]));
    return gapBetween(poses.first(), poses.last()) <= leeway * step;
}

/// The bone that takes the body along: the first whose level way is a fair part of the body's size. -1 for none.
int carrierOf(const Skeleton& skeleton, const QList<SkeletonPose>& poses) {
    constexpr float leastWay = 0.05F;  // of the skeleton's reach
    float reach = 0;
    for (const Bone& bone : skeleton.bones)
        reach = std::max(reach, bone.head.distanceToPoint(skeleton.bones.first().head));
    const QList<QMatrix4x4> first = placesOf(skeleton, poses.first()), last = placesOf(skeleton, poses.last());
    for (int bone = 0; bone < skeleton.bones.size(); ++bone) {
        const QVector3D slide = poses.last()[bone].translation - poses.first()[bone].translation;
        if (level(first.value(skeleton.bones[bone].parent).mapVector(slide)).length() > leastWay * reach &&
            level(last[bone].map(QVector3D()) - first[bone].map(QVector3D())).length() > leastWay * reach)
            return bone;
    }
    return -1;
}

/// Moves the bone along `way`, in the mesh's space, steadily over the whole clip.
void carry(QList<SkeletonPose>& poses, const Skeleton& skeleton, int bone, QVector3D way) {
    for (qsizetype frame = 1; frame < poses.size(); ++frame) {
        const QMatrix4x4 intoParent = placesOf(skeleton, poses[frame]).value(skeleton.bones[bone].parent).inverted();
        poses[frame][bone].translation += intoParent.mapVector(way * float(frame) / float(poses.size() - 1));
    }
}

/// Many programs end a cycle on the frame before its first comes again.
void addLastStep(QList<SkeletonPose>& poses, const Skeleton& skeleton) {
    SkeletonPose again = poses.first();
    if (const int bone = carrierOf(skeleton, poses); bone >= 0)
        again[bone].translation +=
            (poses.last()[bone].translation - again[bone].translation) * float(poses.size()) / float(poses.size() - 1);
    poses.append(again);
}

/// Spreads the way from the last pose back to the first over the whole.
void closeGap(QList<SkeletonPose>& poses) {
    const SkeletonPose first = poses.first(), last = poses.last();
    for (qsizetype frame = 1; frame < poses.size(); ++frame) {
        const float share = float(frame) / float(poses.size() - 1);
        for (qsizetype bone = 0; bone < first.size(); ++bone) {
            BonePose& local = poses[frame][bone];
            local.rotation = turnOf(turnBetween(last[bone].rotation, first[bone].rotation) * share) * local.rotation;
            local.translation += (first[bone].translation - last[bone].translation) * share;
            local.scale += (first[bone].scale - last[bone].scale) * share;
        }
    }
    poses.last() = first;
}

/// Each bone leaves its rest as its twin did, mirrored.
void swapSides(QList<SkeletonPose>& poses, const Skeleton& skeleton) {
    const std::vector<int> twins = weights::twinsOf(skeleton);
    const SkeletonPose rest = restPoseOf(skeleton);
    const auto axesAbove = [&](int bone) { return skeleton.bones.value(skeleton.bones[bone].parent).axes; };
    for (SkeletonPose& pose : poses) {
        const SkeletonPose given = pose;
        for (int bone = 0; bone < given.size(); ++bone) {
            const int twin = twins[bone];
            const QQuaternion turn = axesAbove(twin) * given[twin].rotation * skeleton.bones[twin].axes.conjugated();
            const QVector3D shift = axesAbove(twin) * (given[twin].translation - rest[twin].translation);
            const QQuaternion intoParent = axesAbove(bone).conjugated();
            pose[bone] = {(intoParent * mirrored(turn) * skeleton.bones[bone].axes).normalized(),
                          rest[bone].translation + intoParent * mirrored(shift), given[twin].scale};
        }
    }
}

}  // namespace

RecutClip recut(const MotionClip& clip, const Skeleton& skeleton, const MotionRecipe& recipe) {
    const int end = int(clip.poses.size()) - 1;
    const auto frameAt = [&](double time) { return qRound(std::min(time * clip.fps, double(end))); };
    const int first = frameAt(recipe.trimStart), last = recipe.trimEnd > 0 ? frameAt(recipe.trimEnd) : end;
    if (first >= last && end > 0)
        throw Error(clip.name, QObject::tr("The trim leaves nothing of its %1 seconds.").arg(clip.seconds(), 0, 'f', 2),
                    QObject::tr("Give a start that comes before the end."));
    RecutClip made{clip};
    QList<SkeletonPose>& poses = made.clip.poses;
    poses = clip.poses.mid(first, last - first + 1);
    const bool isWholeLoop = clip.loops && last - first == end;
    // Few files say whether a clip loops, and a punch too ends as it began.
    const std::optional<bool> byName = loopsByName(clip.name);
    const bool isClosed = gapBetween(poses.first(), poses.last()) < unseenGap;
    const bool stopsShort = !isClosed && last - first == end && end > 1 && comesRound(poses);
    const bool repeats = isWholeLoop || (byName == true && (isClosed || stopsShort));
    made.isOneShot = !repeats && (byName == false || !comesRound(poses));
    made.clip.loops = first < last && (recipe.loop == "always" || (recipe.loop == "auto" && repeats));
    if (made.clip.loops && stopsShort && !isWholeLoop) addLastStep(poses, skeleton);
    const auto count = double(poses.size() - 1);
    made.span = {first / clip.fps, (first + count) / clip.fps, made.clip.loops};
    if (first == last) return made;

    if (recipe.speed != 1) {
        const MotionClip cut = made.clip;
        const int steps = std::max(qRound(count / recipe.speed), 1);
        poses.clear();
        for (int step = 0; step <= steps; ++step) poses.append(poseAt(cut, cut.seconds() * step / steps));
        if (clip.strideSpeed) made.clip.strideSpeed = *clip.strideSpeed * count / steps;
    }
    if (recipe.isMirrored) swapSides(poses, skeleton);

    const int carrier = carrierOf(skeleton, poses);
    const auto spotIn = [&](const SkeletonPose& pose) { return placesOf(skeleton, pose)[carrier].map(QVector3D()); };
    const QVector3D way = carrier < 0 ? QVector3D() : level(spotIn(poses.last()) - spotIn(poses.first()));
    made.velocity = way / float(made.clip.seconds());
    const bool closes = made.clip.loops && !isWholeLoop;
    if (carrier >= 0 && (closes || !recipe.hasRootMotion)) carry(poses, skeleton, carrier, -way);
    if (closes) closeGap(poses);
    if (carrier >= 0 && closes && recipe.hasRootMotion) carry(poses, skeleton, carrier, way);
    if (carrier >= 0 && !recipe.hasRootMotion) made.clip.strideSpeed = made.velocity.length();
    return made;
}

}  // namespace cw
