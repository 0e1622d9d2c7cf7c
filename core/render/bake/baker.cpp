#include "core/render/bake/baker.h"

#include "core/base/parallel.h"
#include "core/sprite/pack/pack.h"

namespace cw {
namespace {

/// The model's own origin is its pivot where that is plainly meant, since its clips were made about it.
QMatrix4x4 stageOf(const RiggedMesh& model, const QQuaternion& stand) {
    constexpr float sunk = 0.05F, hovering = 1;  // of the height: soles below the origin, and a flier's above it
    constexpr float aside = 0.4F;                // of the length or width, from the middle
    QMatrix4x4 turn;
    turn.rotate(stand);
    QList<QVector3D> points = model.mesh.positions;
    for (QVector3D& point : points) point = turn.map(point);
    const Bounds bounds = boundsOf(points);
    const QVector3D size = bounds.size(), middle = bounds.middle();
    const bool isOnGround =
        !model.skeleton.bones.isEmpty() && bounds.low.y() >= -sunk * size.y() && bounds.low.y() <= hovering * size.y();
    const bool isOverOrigin = std::abs(middle.x()) <= aside * size.x() && std::abs(middle.z()) <= aside * size.z();
    QMatrix4x4 shift;
    shift.translate(isOverOrigin ? 0 : -middle.x(), isOnGround ? 0 : -bounds.low.y(), isOverOrigin ? 0 : -middle.z());
    return shift * turn;
}

}  // namespace

Baker::Baker(RiggedMesh model, const QQuaternion& stand, const Job& job)
    : m_model(std::move(model)), m_toStage(stageOf(m_model, stand)), m_rasteriser(m_model.mesh, job) {}

double Baker::spanAt(float pitch) const {
    constexpr int turns = 8;
    constexpr double leastShare = 0.1;  // of its width, for a rug that is seen edge on
    QSizeF sum(0, 0);
    for (int turn = 0; turn < turns; ++turn)
        sum +=
            boxOnScreen(m_model.mesh.positions, screenFrom({360.F * float(turn) / turns, pitch}, 1) * m_toStage).size();
    return std::max(sum.height(), leastShare * sum.width()) / turns;
}

StagedClip Baker::stage(const MotionClip& clip, std::optional<bool> loops, const Job& job) const {
    return staged(m_model, m_toStage, clip, loops, job);
}

Baker::Posed Baker::posedAt(const StagedClip& clip, double seconds) const {
    if (clip.clip.poses.isEmpty()) return {m_model.mesh, m_toStage};
    QMatrix4x4 back;
    back.translate(-clip.driftAt(seconds));
    return {deformed(m_model.mesh, m_model.skin, movesOf(m_model.skeleton, poseAt(clip.clip, seconds))),
            back * m_toStage};
}

QList<QList<Rastered>> Baker::draw(const StagedClip& clip, const QList<double>& seconds, const QList<QMatrix4x4>& views,
                                   const RasterLook& look, const Job& job) const {
    constexpr qsizetype verticesAtOnce = 2'000'000;  // some 50 MB of poses
    const int frames = int(seconds.size()), sides = int(views.size());
    double area = 0;
    for (const QRectF& box : reach(clip, seconds.first(1), views, job.part(0, 0))) area += box.width() * box.height();
    if (area * frames > double(limits::pictureSide) * limits::pictureSide) throw sheetTooLarge(clip.clip.name);

    std::vector<Rastered> drawn(size_t(frames) * sides);
    const int batch = int(1 + verticesAtOnce / m_model.mesh.positions.size());
    for (int first = 0; first < frames; first += batch) {
        const int count = std::min(batch, frames - first);
        const Job share = job.part(double(first) / frames, double(first + count) / frames), quiet = share.part(0, 0);
        std::vector<Posed> poses(count);
        parallelFor(count, quiet, [&](int frame) { poses[frame] = posedAt(clip, seconds[first + frame]); });
        parallelFor(count * sides, share, [&](int index) {
            const Posed& posed = poses[index / sides];
            drawn[size_t(first) * sides + index] =
                m_rasteriser.draw(posed.mesh, views[index % sides] * posed.toStage, look, quiet);
        });
    }
    QList<QList<Rastered>> byView(sides);
    for (size_t index = 0; index < drawn.size(); ++index) byView[qsizetype(index % sides)].append(drawn[index]);
    return byView;
}

QList<QRectF> Baker::reach(const StagedClip& clip, const QList<double>& seconds, const QList<QMatrix4x4>& views,
                           const Job& job) const {
    QList<QRectF> boxes(views.size());
    for (qsizetype moment = 0; moment < seconds.size(); ++moment) {
        job.checkpoint(double(moment) / double(seconds.size()));
        const Posed posed = posedAt(clip, seconds[moment]);
        for (qsizetype view = 0; view < views.size(); ++view)
            boxes[view] |= boxOnScreen(posed.mesh.positions, views[view] * posed.toStage);
    }
    return boxes;
}

QList<double> momentsOf(const StagedClip& clip, int count) {
    if (clip.isStill()) return {0};
    const int steps = clip.clip.loops ? count : std::max(1, count - 1);
    QList<double> moments;
    for (int step = 0; step < count; ++step) moments.append(clip.clip.seconds() * step / steps);
    return moments;
}

}  // namespace cw
