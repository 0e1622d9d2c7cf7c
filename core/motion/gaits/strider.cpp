#include "core/motion/gaits/strider.h"

#include "core/base/error.h"
#include "core/motion/gaits/cycle.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace cw {
namespace {

using namespace armature;
using gait::Order;
using gait::Pattern;

constexpr std::array<Pattern, 5> patterns{{
    {"walk", Order::Rippling, 1.2F, 0.64F, 0.66F, 0.09F, 0.003F, 0.07F, 55, 0.05F},
    {"trot", Order::Alternating, 0.72F, 0.4F, 0.6F, 0.17F, 0.02F, 0.21F, 80, 0.45F},
    {"gallop", Order::Bounding, 0.56F, 0.26F, 0.72F, 0.25F, 0.045F, 0.38F, 95, 1},
    {"tripod", Order::Alternating, 0.8F, 0.55F, 0.6F, 0.14F, 0.008F, 0.03F, 50, 0.2F},
    {"wave", Order::OneByOne, 2, 0.84F, 0.58F, 0.11F, 0.003F, 0, 45, 0.05F},
}};

const Pattern& patternFor(QString name, const BodyParts& parts) {
    if (name == "run")
        name = parts.legs.size() == 4 && std::ranges::all_of(parts.legs, standsUpright) ? "gallop" : "trot";
    return patterns.at(size_t(gaitNames().indexOf(name)));
}

}  // namespace

QStringList gaitNames() {
    QStringList names;
    for (const Pattern& pattern : patterns) names.append(pattern.name);
    return names;
}

Strider::Strider(const RiggedMesh& rig)
    : m_skeleton(rig.skeleton), m_parts(partsOf(m_skeleton)), m_soles(gait::solesOf(rig, m_parts)),
      m_underside(gait::undersideOf(rig, m_parts)) {}

bool Strider::hasLegs() const {
    return m_parts.legs.size() >= 2 &&
           std::ranges::all_of(m_parts.legs, [](const Extremity& leg) { return lengthOf(leg.joints) > 0; });
}

bool Strider::isCreature() const {
    constexpr float levelBack = 0.7F;  // the sine of 45 degrees; the most hunched of people stand steeper
    if (!hasLegs()) return false;
    if (m_parts.legs.size() > 2 || m_parts.arms.isEmpty()) return true;
    const QVector3D back = m_parts.arms.first().joints.first() - m_parts.pelvis;
    return back.y() < levelBack * std::hypot(back.y(), dot(back, m_parts.ahead));
}

bool Strider::takes(const QString& word) const {
    const QString name = word.trimmed().toLower();
    // A person's wave is a greeting.
    return name == "walk" || name == "run" || name == "wave" ? isCreature() : hasLegs() && gaitNames().contains(name);
}

StriddenClip Strider::play(const QString& word, const MotionRecipe& recipe, const Job& job) const {
    constexpr double fps = 60;       // a galloping foot is down for a seventh of a second
    constexpr int fewestSteps = 48;  // so that feet stay planted between keys, at any speed
    const QString name = word.trimmed().toLower();
    gait::Cycle cycle(m_skeleton, m_parts, m_soles, patternFor(name, m_parts), recipe);
    const double whole = cycle.seconds();
    const double rate = fps * std::ceil(fewestSteps * recipe.speed / (whole * fps));
    const int steps = 2 * qRound(whole / recipe.speed * rate / 2);  // even, so that the two sides are alike

    const auto stepAt = [&](double time) { return qRound(std::min(time / whole, 1.0) * steps); };
    const bool mayTrim = recipe.loop != "always";
    const int first = mayTrim ? stepAt(recipe.trimStart) : 0;
    const int last = mayTrim && recipe.trimEnd > 0 ? stepAt(recipe.trimEnd) : steps;
    if (first >= last)
        throw Error(name, QObject::tr("The trim leaves nothing of its %1 seconds.").arg(whole, 0, 'f', 2),
                    QObject::tr("Give a start that comes before the end."));

    // A body that is carried higher turns its thighs, and what hangs from them, anew.
    constexpr int mostRaises = 4;
    const gait::Nudges none(fewestSteps, QList<QVector3D>(m_soles.size()));
    for (int round = 0; round < mostRaises; ++round)
        if (!cycle.raise(gait::sagOf(cycle, m_underside, none))) break;
    // Rolling on its skin may take a foot further from its hip, and then the body must go lower.
    cycle.crouch(gait::nudgesFor(cycle, m_soles, fewestSteps, job.part(0, 0.3)));
    const gait::Nudges nudges = gait::nudgesFor(cycle, m_soles, steps, job.part(0.3, 1));

    StriddenClip made{{name, rate}, cycle.travel() * float(rate / steps), whole * first / steps, whole * last / steps};
    MotionClip& clip = made.clip;
    for (int step = first; step <= last; ++step)
        clip.poses.append(cycle.poseAt(float(step) / float(steps), nudges[step % steps], recipe.hasRootMotion));
    clip.loops = recipe.loop != "once" && last - first == steps;
    if (recipe.hasRootMotion) return made;
    if (clip.loops) clip.poses.last() = clip.poses.first();
    clip.strideSpeed = made.velocity.length();
    return made;
}

}  // namespace cw
