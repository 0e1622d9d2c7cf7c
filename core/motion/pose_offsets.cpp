#include "core/motion/pose_offsets.h"

#include "core/motion/turns.h"
#include "core/rig/weights/mirror.h"

namespace cw {
namespace {

using namespace mocap;

constexpr double hair = 1e-6;  // s, or of a share: what rounding may add to a time

/// From 0 up to, but not at, 1.
double withinLap(double share) {
    return std::max(0.0, share - std::floor(share + hair));
}

/// With one more key at each end, from the lap before and the lap after.
QList<PoseKey> lapped(QList<PoseKey> keys, const ClipSpan& span) {
    keys.removeIf([&](const PoseKey& key) { return !span.shareAt(key.time); });
    if (keys.isEmpty()) return keys;
    const double lap = span.to - span.from;
    const PoseKey first = keys.first(), last = keys.last();
    keys.prepend({last.time - lap, last.degrees});
    keys.append({first.time + lap, first.degrees});
    return keys;
}

QVector3D easedAt(const QList<PoseKey>& keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &PoseKey::time);
    if (next == keys.begin()) return next->degrees;
    const PoseKey& last = *std::prev(next);
    if (next == keys.end()) return last.degrees;
    return last.degrees + (next->degrees - last.degrees) * eased(float((time - last.time) / (next->time - last.time)));
}

}  // namespace

double ClipSpan::timeAt(double share) const {
    return from + (to - from) * (loops ? withinLap(share + lead) : share);
}

std::optional<double> ClipSpan::shareAt(double time) const {
    // A loop's end is its start again.
    if (time < from - hair || time > to + (loops ? -hair : hair)) return std::nullopt;
    const double share = to > from ? std::clamp((time - from) / (to - from), 0.0, 1.0) : 0;
    return loops ? withinLap(share - lead) : share;
}

QVector3D offsetAt(const QList<PoseKey>& keys, const ClipSpan& span, double time) {
    if (keys.isEmpty()) return {};
    if (!span.loops) return easedAt(keys, time);
    const QList<PoseKey> round = lapped(keys, span);
    return round.isEmpty() ? easedAt(keys, span.from) : easedAt(round, time);
}

SkeletonPose withOffsets(SkeletonPose pose, const Skeleton& skeleton, const PoseOffsets& offsets, const ClipSpan& span,
                         double time) {
    for (auto keys = offsets.begin(); keys != offsets.end(); ++keys)
        if (const int bone = skeleton.find(keys.key()); bone >= 0) {
            const QVector3D degrees = skeleton.bones[bone].axes.conjugated() * offsetAt(*keys, span, time);
            pose[bone].rotation = (pose[bone].rotation * turnOf(degrees)).normalized();
        }
    return pose;
}

MotionClip withOffsets(MotionClip clip, const Skeleton& skeleton, const PoseOffsets& offsets, const ClipSpan& span) {
    if (offsets.isEmpty()) return clip;
    const auto steps = double(std::max<qsizetype>(clip.poses.size() - 1, 1));
    for (qsizetype frame = 0; frame < clip.poses.size(); ++frame)
        clip.poses[frame] = withOffsets(clip.poses[frame], skeleton, offsets, span, span.timeAt(double(frame) / steps));
    return clip;
}

QVector3D offsetTurned(const Skeleton& skeleton, const SkeletonPose& pose, int bone, QVector3D degrees,
                       const QQuaternion& turn) {
    QQuaternion moved = skeleton.bones[bone].axes.conjugated();  // away from rest
    for (int each = bone; each >= 0; each = skeleton.bones[each].parent) moved = pose[each].rotation * moved;
    return vectorOf((turnOf(degrees) * moved.conjugated() * turn * moved).normalized());
}

PoseOffsets withKey(PoseOffsets offsets, const QString& bone, const PoseKey& key, double reach) {
    offsets = withoutKey(std::move(offsets), bone, key.time, reach);
    QList<PoseKey>& keys = offsets[bone];
    keys.insert(std::ranges::upper_bound(keys, key.time, {}, &PoseKey::time) - keys.begin(), key);
    return offsets;
}

PoseOffsets withoutKey(PoseOffsets offsets, const QString& bone, double time, double reach) {
    offsets[bone].removeIf([&](const PoseKey& key) { return std::abs(key.time - time) < std::max(reach, hair); });
    if (offsets[bone].isEmpty()) offsets.remove(bone);
    return offsets;
}

PoseOffsets mirroredOffsets(const PoseOffsets& offsets, const Skeleton& skeleton) {
    const std::vector<int> twins = weights::twinsOf(skeleton);
    PoseOffsets result;
    for (auto keys = offsets.begin(); keys != offsets.end(); ++keys) {
        const int bone = skeleton.find(keys.key());
        QList<PoseKey>& flipped = result[bone < 0 ? keys.key() : skeleton.bones[twins[bone]].name] = *keys;
        for (PoseKey& key : flipped) key.degrees = -mirrored(key.degrees);
    }
    return result;
}

}  // namespace cw
