#include "core/formats/motion/motion_file.h"

#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/formats/motion/bvh_reader.h"
#include "core/motion/mocap/physique.h"

#include <QDir>

namespace cw {
namespace {

constexpr qint64 mostBvhBytes = qint64(512) << 20;

/// In degrees, summed over the bones.
float stepBetween(const SkeletonPose& from, const SkeletonPose& to) {
    float sum = 0;
    for (qsizetype bone = 0; bone < from.size(); ++bone)
        sum += mocap::turnBetween(from[bone].rotation, to[bone].rotation).length();
    return sum;
}

/// No body gets from the first frame to the second so much faster than it goes on.
bool startsWithReference(const MotionClip& clip) {
    constexpr int stepsCompared = 4;
    constexpr float leastLeap = 90, leastRatio = 4;
    if (clip.poses.size() < stepsCompared + 2) return false;
    float usual = 0;
    for (int frame = 1; frame <= stepsCompared; ++frame)
        usual += stepBetween(clip.poses[frame], clip.poses[frame + 1]) / stepsCompared;
    return stepBetween(clip.poses[0], clip.poses[1]) > std::max(leastLeap, leastRatio * usual);
}

}  // namespace

RiggedMesh readMotionFile(const QString& path, const Job& job) {
    const QString subject = QDir::toNativeSeparators(path);
    const bool isBvh = path.endsWith(".bvh", Qt::CaseInsensitive);
    if (!isBvh && !isMeshPath(path))
        throw Error(subject, QObject::tr("It is not a kind of file that holds motion."),
                    QObject::tr("Give a BVH, FBX, GLB, glTF or DAE file."));
    RiggedMesh content = isBvh ? parsedBvh(readWhole(path, mostBvhBytes), subject, job)
                               : readMeshFile(path, MeshNeed::Motion, job).content;
    if (content.clips.isEmpty())
        throw Error(subject, QObject::tr("It holds no motion."), QObject::tr("Export it again with its animation."));
    if (content.clips.size() == 1) {
        MotionClip& clip = content.clips.first();
        clip.name = stemOf(path);
        if (startsWithReference(clip)) {
            const SkeletonPose reference = clip.poses.takeFirst();
            if (isBvh) content.skeleton = mocap::restingIn(content.skeleton, reference);
        }
    }
    return content;
}

}  // namespace cw
