#include "core/motion/retarget/performer.h"

#include "core/motion/mocap/series.h"
#include "core/motion/retarget/clearance.h"
#include "core/motion/retarget/planting.h"
#include "core/motion/retarget/sculpted_pose.h"

#include <QObject>

namespace cw {
namespace {

using namespace mocap;
using enum BoneRole;

constexpr float leastStride = 0.02F;  // legs; a loop that gains less stays on the spot

/// Frames `first` to `last` of a loop that goes on for ever.
Performance unrolled(const Performance& loop, int first, int last) {
    Performance result{loop.fps, {}, true};
    for (int frame = first; frame <= last; ++frame) {
        const auto lap = int(std::floor(double(frame) / loop.last()));
        result.moments.push_back(loop.moments[frame - lap * loop.last()]);
        result.moments.back().seat += loop.travel() * float(lap);
    }
    return result;
}

/// The first frame of a loop at which no bone changes its speed much more sharply than it does elsewhere. An engine
/// that stumbles at the seam then does so where it shows least.
int calmStartOf(const QList<SkeletonPose>& poses, double fps) {
    constexpr float calmEnough = 1.1F;
    const int count = int(poses.size()) - 1;
    const auto leastJolt = float(1 / fps);  // a degree a second
    std::vector<float> ratios(count);
    for (qsizetype bone = 0; bone < poses.first().size(); ++bone) {
        const auto step = [&](int frame) {
            return turnBetween(poses[frame][bone].rotation, poses[frame + 1][bone].rotation);
        };
        std::vector<float> jolts;
        for (int frame = 0; frame < count; ++frame)
            jolts.push_back(step(frame).distanceToPoint(step((frame + count - 1) % count)));
        const auto sharpest = std::ranges::max_element(jolts);
        const float top = std::exchange(*sharpest, 0.0F);
        float& ratio = ratios[sharpest - jolts.begin()];
        ratio = std::max(ratio, top / std::max(std::ranges::max(jolts), leastJolt));
    }
    const float bar = std::max(calmEnough, std::ranges::min(ratios));
    return int(std::ranges::find_if(ratios, [&](float ratio) { return ratio <= bar; }) - ratios.begin());
}

enum class Course : std::uint8_t { Stays, Steady, Wanders };

Course courseOf(const Performance& performance, float leg) {
    constexpr float mostStay = 1.5F;   // legs; a fall or a lunge ends within this, and keeps its feet planted
    constexpr float mostSurge = 0.4F;  // legs by which a steady body gets ahead of its mean pace, or behind
    if (performance.loops) return performance.travel().length() > leastStride * leg ? Course::Steady : Course::Stays;
    float furthest = 0, surge = 0;
    for (int frame = 0; frame <= performance.last(); ++frame) {
        const QVector3D way = level(performance.moments[frame].seat - performance.moments[0].seat);
        furthest = std::max(furthest, way.length());
        surge = std::max(surge, way.distanceToPoint(performance.travel() * float(frame) / float(performance.last())));
    }
    // One stride may be shorter than a fall, but it goes at its pace from end to end.
    if (furthest < mostStay * leg) return furthest > leg / 2 && surge < furthest / 16 ? Course::Steady : Course::Stays;
    return surge < mostSurge * leg ? Course::Steady : Course::Wanders;
}

/// For each frame, the spot that is to be where the character rests.
std::vector<QVector3D> pathOf(const Performance& performance, Course course, const Marionette& marionette) {
    constexpr double swayTime = 0.5;  // s; what the hips do within this is part of the motion, not of its path
    const Physique& physique = marionette.physique();
    std::vector<QVector3D> path;
    for (const Moment& moment : performance.moments) path.push_back(level(moment.seat - physique.seat()));
    if (course == Course::Wanders) return smoothed(path, performance.framesIn(swayTime));
    if (course == Course::Stays) {
        const std::vector<Placing> first = marionette.placed(performance.moments[0].turns, performance.moments[0].seat);
        const QVector3D feet = (first[physique.map[LeftFoot]].head + first[physique.map[RightFoot]].head) / 2;
        std::ranges::fill(path, level(feet - physique.middleOf(LeftFoot)));
        return path;
    }
    const QVector3D step = performance.travel() / float(performance.last());
    QVector3D start;
    for (size_t frame = 0; frame < path.size(); ++frame)
        start += (path[frame] - step * float(frame)) / float(path.size());
    for (size_t frame = 0; frame < path.size(); ++frame) path[frame] = start + step * float(frame);
    return path;
}

}  // namespace

Performer::Performer(const RiggedMesh& rig, const BoneMap& map)
    : m_marionette(rig.skeleton, sculptedPhysiqueOf(rig, map)), m_bulk(bulkOf(rig, m_marionette)) {}

bool Performer::standsUpright() const {
    constexpr float mostStoop = 65;  // degrees
    const Physique& physique = m_marionette.physique();
    return angleBetween(physique.middleOf(LeftUpperArm) - physique.seat(),
                        physique.seat() - physique.middleOf(LeftFoot)) < mostStoop;
}

Performance Performer::fitted(Performance performance, const MotionRecipe& recipe, const Job& job) const {
    constexpr double runUp = 1.5;  // s; no correction reaches further
    const bool loops = performance.loops, strides = loops && performance.travel().length() > leastStride;
    const int count = performance.last(), margin = loops ? count * (performance.framesIn(runUp) / count + 1) : 0;
    // With whole laps before and after it, a loop is corrected across its seam as anywhere else.
    if (loops) performance = unrolled(performance, -margin, count + margin);
    performance = planted(std::move(performance), m_marionette, m_bulk, strides, job.part(0, 0.6));
    clearHead(performance, m_marionette, m_bulk);
    if (!recipe.hasFreeArms) clearArms(performance, m_marionette, m_bulk, job.part(0.6, 1));
    spaceArms(performance, float(recipe.armSpacing));
    if (!loops) return performance;
    performance.moments = {performance.moments.begin() + margin, performance.moments.begin() + margin + count + 1};
    Moment goal = performance.moments.front();
    if (strides) goal.seat += performance.travel();
    endAt(performance, goal);
    return performance;
}

QList<SkeletonPose> Performer::posesOf(const Performance& performance) const {
    QList<SkeletonPose> poses;
    for (const Moment& moment : performance.moments) poses.append(m_marionette.poseOf(moment));
    return poses;
}

PlayedClip Performer::play(const Routine& routine, const MotionRecipe& recipe, const Job& job) const {
    const Physique& physique = m_marionette.physique();
    Performance performance = fitted(routine.performance, recipe, job);
    const int start = performance.loops ? calmStartOf(posesOf(performance), performance.fps) : 0;
    if (performance.loops) performance = unrolled(performance, start, start + performance.last());
    PlayedClip played{{routine.name, performance.fps, {}, performance.loops}, {}, routine.notes};
    if (start > 0) played.lead = double(start) / performance.last();
    const Course course = courseOf(performance, physique.leg);
    if (course == Course::Steady)
        played.velocity = physique.stand * performance.travel() / float(performance.seconds());
    const std::vector<QVector3D> path = pathOf(performance, course, m_marionette);
    for (size_t frame = 0; frame < path.size(); ++frame)
        performance.moments[frame].seat -= path[recipe.hasRootMotion ? 0 : frame];
    played.clip.poses = posesOf(performance);
    if (recipe.hasRootMotion) return played;
    if (performance.loops) played.clip.poses.last() = played.clip.poses.first();
    if (course == Course::Steady) played.clip.strideSpeed = played.velocity.length();
    if (course == Course::Wanders)
        played.notes.append(QObject::tr("%1 travels at no steady pace, so its feet slide when it plays in place. Root "
                                        "motion keeps them planted.")
                                .arg(routine.name));
    return played;
}

}  // namespace cw
