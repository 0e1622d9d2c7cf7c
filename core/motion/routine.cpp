#include "core/motion/routine.h"

#include "core/base/error.h"
#include "core/motion/mocap/capture.h"
#include "core/motion/mocap/looping.h"

namespace cw {
namespace {

using namespace mocap;

/// Keyed clips keep their own rate, and so their keys. Captures get one that games use.
double rateFor(double fps) {
    constexpr double slowest = 24, fastest = 60, usual = 30;
    return std::round(fps) >= slowest && std::round(fps) <= fastest ? std::round(fps) : usual;
}

/// Returns the time of the first moment that stays.
double trim(Performance& take, const QString& name, const MotionRecipe& recipe) {
    const auto frameAt = [&](double time) { return qRound(std::min(time * take.fps, double(take.last()))); };
    const int first = frameAt(recipe.trimStart), last = recipe.trimEnd > 0 ? frameAt(recipe.trimEnd) : take.last();
    if (first >= last && take.last() > 0)
        throw Error(name, QObject::tr("The trim leaves nothing of its %1 seconds.").arg(take.seconds(), 0, 'f', 2),
                    QObject::tr("Give a start that comes before the end."));
    take.moments = {take.moments.begin() + first, take.moments.begin() + last + 1};
    return first / take.fps;
}

Routine cut(const QString& name, const Performance& take, double start, const CycleChoice& cycle,
            const MotionRecipe& recipe) {
    const double fps = rateFor(take.fps);
    Routine routine{name, {}, start + cycle.first / take.fps, start + cycle.last / take.fps, cycle.isOneShot};
    if (recipe.loop == "always" || (recipe.loop == "auto" && !cycle.isOneShot)) {
        routine.performance = loopOf(take, cycle, fps, recipe.speed);
        if (cycle.isOneShot)
            routine.notes.append(QObject::tr("%1 does not repeat, so it may look odd as a loop.").arg(name));
    } else {
        // It is stretched by up to half a frame, so that it ends on its last pose.
        const int steps = std::max(qRound(take.seconds() / recipe.speed * fps), 1);
        routine.performance = resampled(take, 0, take.last(), steps, fps);
        routine.from = start;
        routine.to = start + take.seconds();
    }
    if (recipe.isMirrored)
        for (Moment& moment : routine.performance.moments) moment = reflected(moment);
    faceForward(routine.performance);
    return routine;
}

}  // namespace

BoneMap humanoidMapOf(const Skeleton& skeleton, const QString& corrections, const QString& subject,
                      const QString& flag) {
    const BoneMap map = mapBones(skeleton, corrections);
    if (const QStringList missing = missingRoles(skeleton, map); !missing.isEmpty())
        throw Error(
            subject, QObject::tr("No bone was found for: %1.").arg(missing.join(", ")),
            QObject::tr("Use a humanoid skeleton, or name the bones, as in %1 %2=NAME.").arg(flag, missing.first()));
    return map;
}

Routine routineOf(const Skeleton& skeleton, const BoneMap& map, const MotionClip& clip, const MotionRecipe& recipe,
                  const Job& job) {
    Performance take = captured(skeleton, map, clip, job.part(0, 0.5));
    const double start = trim(take, clip.name, recipe);
    CycleChoice cycle = findCycle(take, clip.loops ? "loop" : clip.name, job.part(0.5, 0.8));
    if (!clip.loops && (!cycle.isOneShot || recipe.loop == "always"))
        cycle = strideBetweenStands(take, job.part(0.8, 0.9)).value_or(cycle);
    if (cycle.isOneShot && recipe.loop == "always") cycle = forceCycle(take, job.part(0.9, 1));
    Routine routine = cut(clip.name, take, start, cycle, recipe);
    if (recipe.stride != 1 || recipe.bounce != 1)
        routine.notes.append(
            QObject::tr("Stride and bounce change only built-in motions, so %1 keeps its own.").arg(clip.name));
    return routine;
}

Routine routineOf(const QString& name, const Performance& take, const MotionRecipe& recipe) {
    Performance part = take;
    const double start = trim(part, name, recipe);
    part.loops = take.loops && part.last() == take.last();
    return cut(name, part, start, {0, part.last(), false, !part.loops}, recipe);
}

}  // namespace cw
