#include "core/sprite/check/items.h"
#include "core/sprite/check/placing.h"
#include "core/sprite/check/turnaround.h"
#include "core/sprite/statistics.h"

#include <QObject>

#include <numbers>

namespace cw::check {
namespace {

Finding findingOf(const Subject& subject, const Misplacement& fault, Axis axis) {
    const bool isAcross = axis == Axis::Across;
    QString text;
    if (fault.kind == Misplacement::Kind::Jolt)
        text = isAcross ? QObject::tr("The whole figure jumps %1 px to the side and back.")
                        : QObject::tr("The whole figure jumps %1 px off its ground line and back.");
    else if (fault.kind == Misplacement::Kind::Shake)
        text = isAcross ? QObject::tr("The whole figure shakes from side to side, by about %1 px.")
                        : QObject::tr("The whole figure shakes up and down, by about %1 px.");
    else if (isAcross)
        text = QObject::tr("The figure slides %1 px to the side from the first frame to the last.");
    else
        text = fault.size > 0 ? QObject::tr("The figure sinks %1 px from the first frame to the last.")
                              : QObject::tr("The figure rises %1 px from the first frame to the last.");
    const Fix fix = fixFor(fault, axis);
    return {subject.index, cellsWhere(subject.count(), [&](int cell) { return !fix.shifts[cell].isNull(); }),
            text.arg(tenths(fault.size)), fix};
}

/// Its movement less that which the other views say it has.
Subject apartFrom(const Turnaround& turnaround, Subject subject) {
    for (int cell = 0; cell < subject.count(); ++cell) {
        subject.across.steps[cell] += turnaround.opposite->across.steps[cell];
        for (const Subject* view : turnaround.views)
            if (view->index != subject.index)
                subject.down.steps[cell] -= view->down.steps[cell] / double(turnaround.views.size() - 1);
    }
    return subject;
}

/// Its movement less the bounce that comes with each of a gait's two steps. A shake keeps its size.
Subject withoutBounce(const Subject& subject) {
    Subject level = subject;
    const std::vector<Witnessed>& steps = subject.down.steps;
    for (int cell = 0; cell < subject.count(); ++cell) {
        const Witnessed again = (steps[subject.beside(cell, subject.count() / 2)] +
                                 steps[subject.beside(cell, (subject.count() + 1) / 2)]) /
                                2;
        level.down.steps[cell] = (steps[cell] - again) / std::numbers::sqrt2;
    }
    return level;
}

/// Whether the other views leave the greater part of a jolt unexplained, by the upper body and by the mass.
bool standsApart(const Track& apart, const Misplacement& jolt) {
    return !cellsWhere(apart.count(), [&](int cell) {
                const Witnessed left = apart.offsetAt(cell);
                return jolt.offsets[cell] != 0 &&
                       std::min(left[0] / jolt.offsets[cell], left[1] / jolt.offsets[cell]) > 0.5;
            }).isEmpty();
}

bool isBorneOut(const Subject& subject, const Subjects& subjects, const Misplacement& fault, Axis axis) {
    const Turnaround turnaround = turnaroundOf(subject, subjects);
    const bool mayBounce = fault.kind == Misplacement::Kind::Shake && subject.loops() && subject.does("walk run");
    const auto shows = [&](const Subject& view) {
        const Placing placing = placingOf(mayBounce ? withoutBounce(view) : view, axis);
        return std::ranges::count(placing.faults, fault.kind, &Misplacement::kind) > 0;
    };
    if (turnaround.bearsOut(shows)) return true;
    const Subject apart = apartFrom(turnaround, subject);
    return !placingOf(apart, axis).faults.empty() ||
           (fault.kind == Misplacement::Kind::Jolt &&
            standsApart(axis == Axis::Across ? apart.across : apart.down, fault));
}

/// Where an animation stands as the game changes to it.
cv::Point2d spotOf(const Subject& subject) {
    if (!subject.loops()) return {subject.looks[0].centre.x, subject.looks[0].soles};
    std::vector<double> centres, soles;
    for (const Look& look : subject.looks) {
        centres.push_back(look.centre.x);
        soles.push_back(look.soles);
    }
    return {median(centres), quantile(soles, 0.8)};
}

/// From `other` to `one`, along each axis on which it would show.
QPoint gapBetween(const Subject& one, const Subject& other) {
    constexpr double leastGap = 2.5, gapInHeight = 0.03, sideGapInHeight = 0.15;  // art px, and of the height
    const double mostDown = std::max(leastGap * other.artPixel, gapInHeight * other.height);
    const double mostAcross = std::max(2 * mostDown, sideGapInHeight * other.height);
    const cv::Point2d gap = spotOf(one) - spotOf(other);
    // A drawn attack may start in the middle of its lunge.
    const bool mayLunge = one.isActedOut() || other.isActedOut();
    return {std::abs(gap.x) > mostAcross && !mayLunge ? qRound(gap.x) : 0,
            std::abs(gap.y) > mostDown ? qRound(gap.y) : 0};
}

/// Each action against where most of those stand that face its way, for the game changes between them.
void comparePlaces(const Subjects& subjects, CheckResult& result) {
    constexpr int leastWholeJump = 4;  // cells; a shorter one is all in the air
    const auto stands = [&](const Subject& one) {
        return one.isComparable() && !(one.does("jump") && one.count() < leastWholeJump);
    };
    const auto sharesPivot = [](const Subject& one, const Subject& other) {
        return one.facesLike(other) && one.animation->pivot == other.animation->pivot;
    };
    for (const Group& group : groupsOf(subjects, stands, sharesPivot)) {
        const Subject& lead = *std::ranges::max(group, {}, [&](const Subject* one) {
            return std::ranges::count_if(group,
                                         [&](const Subject* other) { return gapBetween(*other, *one).isNull(); });
        });
        for (const Subject* subject : group) {
            const QPoint gap = gapBetween(*subject, lead);
            if (gap.isNull()) continue;
            const double distance = std::hypot(gap.x(), gap.y());
            const QString text =
                QObject::tr("It stands %1 px from where %2 does, so the figure pops as the game changes between them.");
            note(result, distance);
            result.findings.append({subject->index,
                                    {},
                                    text.arg(tenths(distance), lead.animation->name),
                                    Fix{Fix::Kind::Nudge, QList<QPoint>(subject->count(), -gap)}});
        }
    }
}

}  // namespace

CheckResult checkAnchor(const Subjects& subjects) {
    CheckResult result;
    for (const Subject& subject : subjects) {
        if (!subject.hasMotion()) continue;
        for (const Axis axis : {Axis::Across, Axis::Down}) {
            const Placing placing = placingOf(subject, axis);
            note(result, std::max(placing.unsteadiness, axis == Axis::Across ? std::abs(placing.slide) : 0));
            for (const Misplacement& fault : placing.faults)
                if ((axis == Axis::Across || fault.kind != Misplacement::Kind::Slide) &&
                    isBorneOut(subject, subjects, fault, axis))
                    result.findings.append(findingOf(subject, fault, axis));
        }
    }
    comparePlaces(subjects, result);
    result.figure = result.value ? QObject::tr("%1 px out of line").arg(tenths(*result.value))
                                 : QObject::tr("no figure with three frames or more");
    return result;
}

CheckResult checkDrift(const Subjects& subjects) {
    CheckResult result;
    for (const Subject& subject : subjects) {
        if (!subject.hasMotion()) continue;
        const Placing placing = placingOf(subject, Axis::Down);
        note(result, std::abs(placing.slide));
        for (const Misplacement& fault : placing.faults)
            if (fault.kind == Misplacement::Kind::Slide && isBorneOut(subject, subjects, fault, Axis::Down))
                result.findings.append(findingOf(subject, fault, Axis::Down));
    }
    result.figure = result.value ? QObject::tr("%1 px from first to last").arg(tenths(*result.value))
                                 : QObject::tr("no figure with three frames or more");
    return result;
}

}  // namespace cw::check
