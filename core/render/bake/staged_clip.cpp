#include "core/render/bake/staged_clip.h"

#include "core/sprite/check/action_words.h"
#include "core/sprite/statistics.h"

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

using Points = QList<QVector3D>;

QVector3D level(QVector3D way) {
    return {way.x(), 0, way.z()};
}

QVector3D meanOf(const Points& points) {
    QVector3D sum;
    for (const QVector3D point : points) sum += point;
    return sum / float(points.size());
}

/// A few of the model's vertices through a clip, on the stage. Bones' names and trees differ; vertices all move alike.
struct Trace {
    Trace(const RiggedMesh& model, const QMatrix4x4& toStage, const MotionClip& clip, const Job& job) {
        constexpr qsizetype spread = 200, onSoles = 100;
        constexpr float soleShare = 0.03F;  // of the height
        Points all = model.mesh.positions;
        for (QVector3D& point : all) point = toStage.map(point);
        const Bounds bounds = boundsOf(all);
        size = std::max({bounds.size().x(), bounds.size().y(), bounds.size().z()});
        QList<qsizetype> chosen, soles;
        for (qsizetype vertex = 0; vertex < all.size(); vertex += 1 + all.size() / spread) chosen.append(vertex);
        const qsizetype inBody = chosen.size();
        for (qsizetype vertex = 0; vertex < all.size(); ++vertex)
            if (all[vertex].y() <= bounds.low.y() + soleShare * bounds.size().y()) soles.append(vertex);
        for (qsizetype place = 0; place < soles.size(); place += 1 + soles.size() / onSoles)
            chosen.append(soles[place]);

        Mesh few;
        Skin skin;
        Points resting;
        for (const qsizetype vertex : std::as_const(chosen)) {
            few.positions.append(model.mesh.positions[vertex]);
            few.normals.append(model.mesh.normals[vertex]);
            skin.append(model.skin[vertex]);
            resting.append(all[vertex]);
        }
        restingMiddle = meanOf(resting.first(inBody));
        for (const SkeletonPose& pose : clip.poses) {
            job.checkpoint(double(poses.size()) / double(clip.poses.size()));
            Points& points = poses.emplace_back(deformed(few, skin, movesOf(model.skeleton, pose)).positions);
            for (QVector3D& point : points) point = toStage.map(point);
            middles.append(meanOf(points.first(inBody)));
        }
    }

    /// The root mean square, with travel left out.
    [[nodiscard]] float gap(qsizetype one, qsizetype other) const {
        const QVector3D travel = level(middles[other] - middles[one]);
        float sum = 0;
        for (qsizetype point = 0; point < poses[one].size(); ++point)
            sum += (poses[other][point] - poses[one][point] - travel).lengthSquared();
        return std::sqrt(sum / float(poses[one].size()));
    }

    float size = 0;  // the resting model's longest side
    QVector3D restingMiddle;
    QList<Points> poses;
    Points middles;
};

/// How a clip's end stands to its start.
struct Seam {
    Seam(const Trace& trace, const QString& name) {
        constexpr float unseen = 0.001F, slight = 0.03F;  // of the size
        constexpr float underAStep = 0.4F, aboutAStep = 1.6F, aFewSteps = 3.5F;
        const qsizetype last = trace.poses.size() - 1;
        float usualStep = 0;
        for (qsizetype pose = 0; pose < last; ++pose) usualStep += trace.gap(pose, pose + 1) / float(last);
        const float gap = trace.gap(0, last), step = (trace.gap(0, 1) + trace.gap(last - 1, last)) / 2;
        const bool isShut = gap <= std::max(unseen * trace.size, underAStep * step);
        const bool isOneShort = !isShut && gap <= aboutAStep * step && last > 2;
        const float stride = std::max(step, usualStep);  // since an end may be held
        const bool isFewShort = !isShut && gap <= aFewSteps * stride && float(last) > 2 * aFewSteps;
        missingPoses = isOneShort ? 1 : isFewShort ? qRound(gap / stride) : 0;

        // An attack ends as it began too, so the name has a say.
        const bool isNear = isShut || isOneShort || isFewShort || gap <= slight * trace.size;
        if (check::hasAnyWord(name, "loop cycle idle") && !check::hasAnyWord(name, "to hit"))
            seemsToLoop = isNear;
        else if (!check::soundsLikeOneShot(name) && !check::hasAnyWord(name, "bite reload interact pick spellcast"))
            seemsToLoop = check::hasAnyWord(name, gaitWords) ? isNear : isShut || isOneShort;
    }

    static constexpr const char* gaitWords = "walk walking run running jog sprint sneak crawl trot gallop swim fly";

    bool seemsToLoop = false;
    int missingPoses = 0;  // up to and with the first again; many tools leave that key out
};

/// Without its sway. The ends stay where they are.
Points smoothed(const Points& path, double fps) {
    constexpr double reachSeconds = 0.5;  // a whole stride in all
    constexpr double mostReach = 120;     // poses
    Points smooth;
    for (qsizetype pose = 0; pose < path.size(); ++pose) {
        const qsizetype reach =
            std::min({qsizetype(std::min(reachSeconds * fps, mostReach)), pose, path.size() - 1 - pose});
        smooth.append(meanOf(path.sliced(pose - reach, 2 * reach + 1)));
    }
    return smooth;
}

/// `travel` is that of a loop, from its first pose to its last.
Points driftsOf(const Trace& trace, const MotionClip& clip, QVector3D travel) {
    // Of the size. A lunge or a fall goes up to `distant` from where it began, and looks wrong if that is taken out.
    constexpr float nearby = 0.15F, distant = 0.9F;
    const Points& middles = trace.middles;
    Points drifts, left;
    float stray = 0;
    for (qsizetype pose = 0; pose < middles.size(); ++pose) {
        drifts.append(travel * (float(pose) / float(middles.size() - 1)));
        left.append(level(middles[pose]) - drifts.last());
        stray = std::max(stray, (left.last() - left.first()).length());
    }
    const QVector3D change = middles.last() - middles.first();
    const bool goesElsewhere = !clip.loops && level(change).length() > nearby * trace.size &&
                               std::abs(change.y()) < nearby * std::abs(middles.first().y());
    const bool wanders = goesElsewhere || stray > distant * trace.size;
    if (wanders) {
        const Points course = smoothed(left, clip.fps);
        for (qsizetype pose = 0; pose < drifts.size(); ++pose) drifts[pose] += course[pose] - course.first();
    }
    // A capture may begin anywhere in its room.
    const QVector3D offset = (clip.loops && !wanders ? meanOf(left) : left.first()) - level(trace.restingMiddle);
    if (offset.length() > (wanders || !travel.isNull() ? nearby : distant) * trace.size)
        for (QVector3D& drift : drifts) drift += offset;
    return drifts;
}

/// Against the way in which the ground would have to slide under whatever touches it.
QVector3D velocityByFeet(const Trace& trace, double fps) {
    constexpr float touching = 0.02F;  // of the size, above the lowest that any pose comes
    constexpr float slowest = 0.08F;   // sizes a second; less is a shuffle
    constexpr double agreeing = 0.7;   // the share of moments
    const auto lowestIn = [](const Points& points) { return std::ranges::min_element(points, {}, &QVector3D::y); };
    float ground = lowestIn(trace.poses.first())->y();
    for (const Points& points : trace.poses) ground = std::min(ground, lowestIn(points)->y());
    std::vector<double> across, ahead;
    for (qsizetype pose = 0; pose + 1 < trace.poses.size(); ++pose) {
        const Points &before = trace.poses[pose], &after = trace.poses[pose + 1];
        const auto heightOf = [&](qsizetype point) { return std::max(before[point].y(), after[point].y()); };
        qsizetype lowest = 0;
        for (qsizetype point = 1; point < before.size(); ++point)
            if (heightOf(point) < heightOf(lowest)) lowest = point;
        if (heightOf(lowest) > ground + touching * trace.size) continue;
        across.push_back((before[lowest].x() - after[lowest].x()) * fps);
        ahead.push_back((before[lowest].z() - after[lowest].z()) * fps);
    }
    if (ahead.empty()) return {};
    const QVector3D velocity(float(median(across)), 0, float(median(ahead)));
    double along = 0;
    for (size_t moment = 0; moment < ahead.size(); ++moment)
        along += double(across[moment] * velocity.x() + ahead[moment] * velocity.z() > 0);
    return velocity.length() > slowest * trace.size && along >= agreeing * double(ahead.size()) ? velocity
                                                                                                : QVector3D();
}

}  // namespace

QVector3D StagedClip::driftAt(double seconds) const {
    if (drifts.isEmpty()) return {};
    const double place = std::clamp(seconds * clip.fps, 0.0, double(drifts.size() - 1));
    const auto before = qsizetype(place);
    return drifts[before] + (drifts.value(before + 1, drifts[before]) - drifts[before]) * float(place - double(before));
}

StagedClip staged(const RiggedMesh& model, const QMatrix4x4& toStage, MotionClip clip, std::optional<bool> loops,
                  const Job& job) {
    constexpr float leastTravel = 0.05F;  // of the size, in one cycle
    if (clip.poses.size() < 2 || model.skin.isEmpty()) return {clip};
    const Trace trace(model, toStage, clip, job);
    const Seam seam(trace, clip.name);
    clip.loops = loops.value_or(clip.loops || seam.seemsToLoop);
    QVector3D travel = level(trace.middles.last() - trace.middles.first());
    if (!clip.loops || travel.length() < leastTravel * trace.size) travel = {};

    StagedClip result{clip, driftsOf(trace, clip, travel)};
    if (!clip.loops) return result;
    if (!travel.isNull())
        result.velocity = travel / float(clip.seconds());
    else
        result.velocity =
            clip.strideSpeed ? QVector3D(0, 0, float(*clip.strideSpeed)) : velocityByFeet(trace, clip.fps);
    const QVector3D firstDrift = result.drifts.first(), lastDrift = result.drifts.last();
    for (int pose = 1; pose <= seam.missingPoses; ++pose) {
        const float share = float(pose) / float(seam.missingPoses);
        result.clip.poses.append(blended(clip.poses.last(), clip.poses.first(), share));
        result.drifts.append(lastDrift + (firstDrift - lastDrift) * share);
    }
    return result;
}

}  // namespace cw
