#include "core/formats/mesh/scene_rig.h"

#include <QObject>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <limits>

namespace cw::scene {
namespace {

constexpr double onKey = 0.01;  // frames; times are stored as floats, so they are never quite on a frame

struct Timing {
    double start = 0, fps = 30, steps = 0;
};

/// The clip's own rate, so that no key is blurred, or else 30 a second or as near to it as fits its length.
Timing timingOf(const Clip& clip) {
    double start = std::numeric_limits<double>::max(), end = -start;
    for (const Track& track : clip.tracks) {
        start = std::min(start, std::ranges::min(track.times));
        end = std::max(end, std::ranges::max(track.times));
    }
    const double seconds = end - start;
    const auto fits = [&](double fps) {
        return std::ranges::all_of(clip.tracks, [&](const Track& track) {
            return std::ranges::all_of(
                track.times, [&](double time) { return std::abs(std::remainder((time - start) * fps, 1.0)) < onKey; });
        });
    };
    constexpr double usual = 30, slowest = 10, fastest = 240;
    const Track& densest =
        *std::ranges::max_element(clip.tracks, {}, [](const Track& track) { return track.times.size(); });
    const double own = seconds > 0 ? double(densest.times.size() - 1) / seconds : usual;
    for (const double fps : {clip.noted.fps, usual, 24.0, 25.0, 60.0, 50.0, 120.0, std::clamp(own, slowest, fastest)})
        if (fps > 0 && fits(fps)) return {start, fps, std::round(seconds * fps)};
    const double steps = std::max(1.0, std::round(seconds * (own > 1.5 * usual ? 2 * usual : usual)));
    return {start, steps / seconds, steps};
}

QVector4D valueAt(const Track& track, double time, double slack) {
    const qsizetype stride = track.curve == Curve::Cubic ? 3 : 1;
    const auto value = [&](qsizetype key) { return track.values[key * stride + stride / 2]; };
    const qsizetype next = std::upper_bound(track.times.begin(), track.times.end(), time + slack) - track.times.begin();
    if (next == 0) return value(0);
    const qsizetype key = next - 1;
    if (next == track.times.size() || track.curve == Curve::Step || time - track.times[key] <= slack) return value(key);
    const auto span = float(track.times[next] - track.times[key]), t = float(time - track.times[key]) / span;
    if (track.curve == Curve::Cubic) {
        const float rest = 1 - t;
        return value(key) * (rest * rest * (1 + 2 * t)) + track.values[key * 3 + 2] * (span * t * rest * rest) +
               value(next) * (t * t * (3 - 2 * t)) - track.values[next * 3] * (span * t * t * rest);
    }
    if (track.channel != Channel::Rotation) return value(key) + (value(next) - value(key)) * t;
    return QQuaternion::slerp(unit(QQuaternion(value(key))), unit(QQuaternion(value(next))), t).toVector4D();
}

void play(const Track& track, double time, double slack, BonePose& pose) {
    const QVector4D value = valueAt(track, time, slack);
    if (!std::isfinite(value.lengthSquared())) return;
    if (track.channel == Channel::Rotation)
        pose.rotation = unit(QQuaternion(value));
    else
        (track.channel == Channel::Scale ? pose.scale : pose.translation) = value.toVector3D();
}

/// The factor of a matrix that only scales, and evenly.
std::optional<float> evenScaleOf(const QMatrix4x4& matrix) {
    constexpr float rounding = 1e-4F;
    const float scale = std::abs(matrix(0, 0) - 1) < rounding ? 1 : matrix(0, 0);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column)
            if (!(std::abs(matrix(row, column) - (row == column ? scale : 0)) < rounding * scale)) return {};
    return scale;
}

/// How a node's pose becomes its bone's. Bones rest free of scale, so the node's scale in the bind pose is taken out.
struct Link {
    int node = 0;
    QList<int> between{};  ///< the nodes from under the parent bone, or from the top, down to its own parent
    QMatrix4x4 above{}, below{};
    std::optional<float> evenBelow{};

    [[nodiscard]] BonePose poseFrom(const Scene& scene, const SkeletonPose& nodes) const {
        QMatrix4x4 before = above;
        for (const int step : between)
            before *= nodes[step] == scene.nodes[step].pose ? scene.nodes[step].matrix : matrixOf(nodes[step]);
        const BonePose& own = nodes[node];
        if (const std::optional<float> even = evenScaleOf(before); even && evenBelow)
            return {own.rotation, own.translation * *even, own.scale * (*even * *evenBelow)};
        return poseOf(before * matrixOf(own) * below);
    }
};

QList<Link> linksOf(const Scene& scene, const BindPose& bind) {
    QList<Link> links;
    QList<QMatrix4x4> stretches;
    for (int node = 0; node < scene.nodes.size(); ++node) {
        if (bind.boneOf[node] < 0) continue;
        const Bone& bone = bind.skeleton.bones[bind.boneOf[node]];
        QMatrix4x4 stretch = matrixOf({bone.axes.conjugated()}) * bind.places[node];
        stretch.setColumn(3, {0, 0, 0, 1});
        stretches.append(stretch);
        Link link{node, {}, stretches.value(bone.parent), stretch.inverted(), evenScaleOf(stretch.inverted())};
        for (int step = scene.nodes[node].parent; step >= 0 && bind.boneOf[step] < 0; step = scene.nodes[step].parent)
            link.between.prepend(step);
        links.append(link);
    }
    return links;
}

}  // namespace

QList<MotionClip> resampled(const Scene& scene, const BindPose& bind, QStringList& notes, const Job& job) {
    const QList<Link> links = linksOf(scene, bind);
    if (links.isEmpty()) return {};
    SkeletonPose stored;
    for (const Node& node : scene.nodes) stored.append(node.pose);

    double room = 12e6;  // poses of a bone, which take half a gigabyte: an hour of a hundred bones
    QList<MotionClip> clips;
    QSet<QString> taken;
    for (const Clip& source : scene.clips) {
        if (source.tracks.isEmpty()) continue;
        MotionClip clip = source.noted;
        // Blender writes "Armature|Walk".
        if (clip.fps == 0) clip.name = clip.name.section('|', -1, -1, QString::SectionSkipEmpty);
        if (clip.name.isEmpty()) clip.name = "Clip";
        while (taken.contains(clip.name)) clip.name += '_' + QString::number(clips.size() + 1);
        taken.insert(clip.name);
        const Timing timing = timingOf(source);
        const double needed = (timing.steps + 1) * double(scene.nodes.size());
        if (!(timing.steps >= 0 && needed <= room)) {
            notes.append(QObject::tr("The clip %1 is too long, and is left out.").arg(clip.name));
            continue;
        }
        room -= needed;
        clip.fps = timing.fps;
        SkeletonPose nodes = stored;
        for (int frame = 0; frame <= timing.steps; ++frame) {
            job.checkpoint((double(clips.size()) + frame / (timing.steps + 1)) / double(scene.clips.size()));
            for (const Track& track : source.tracks)
                play(track, timing.start + frame / clip.fps, onKey / clip.fps, nodes[track.node]);
            SkeletonPose pose;
            pose.reserve(links.size());
            for (const Link& link : links) {
                BonePose own = link.poseFrom(scene, nodes);
                // Of a rotation's two spellings, the one nearer to the frame before.
                if (frame > 0 &&
                    QQuaternion::dotProduct(own.rotation, clip.poses.constLast()[pose.size()].rotation) < 0)
                    own.rotation = -own.rotation;
                pose.append(own);
            }
            clip.poses.append(pose);
        }
        clips.append(clip);
    }
    return clips;
}

}  // namespace cw::scene
