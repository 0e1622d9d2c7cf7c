#include "core/sprite/body/viewpoint.h"
#include "core/sprite/check/action_words.h"
#include "core/sprite/check/items.h"
#include "core/sprite/check/turnaround.h"
#include "core/sprite/gait/gait.h"

#include <QObject>

namespace cw::check {
namespace {

constexpr double sure = 0.5;  // see ViewEvidence

/// Empty unless the artist or the name has said.
std::optional<Direction> statedWay(const Subject& subject) {
    return subject.animation->isFacingGuessed ? std::nullopt : subject.animation->facing;
}

/// 1 if they are meant to face one way, -1 if opposite ways, and 0 if they are meant to be seen from different sides.
/// A game takes all animations that have no direction to face one way.
int relationOf(const Subject& one, const Subject& other) {
    const std::optional<Direction> first = statedWay(one), second = statedWay(other);
    if (one.owner != other.owner) return 0;
    if (first == second) return 1;
    return first && second == mirrorOf(*first) ? -1 : 0;
}

bool isEndOn(const Subject& subject) {
    const std::optional<Direction> facing = subject.animation->facing;
    return facing && stepOf(*facing).x() == 0;
}

/// Under 1 if the mirror image fits better, and near 1 if both fit, or neither does.
double flippedOverPlain(double flippedDifference, double plainDifference) {
    constexpr double grain = 0.02;
    return (flippedDifference + grain) / (plainDifference + grain);
}

/// The cells that face against the rest: those between steps at which the mirror image fits better.
QList<int> turnedCells(const Subject& subject) {
    constexpr double turn = 0.8, turnAndBack = 0.88;  // sound steps come down to 0.83, and two in a row to 0.95
    constexpr double leastChange = 0.2;               // from the front, a step is a slight change into a mirror image
    if (!subject.hasMotion() || isEndOn(subject) || subject.does("turn spin rotate look dance roll death dead"))
        return {};
    std::vector<double> fits(size_t(subject.count()), 1);
    for (int cell = 0; cell < subject.count() - (subject.loops() ? 0 : 1); ++cell)
        if (subject.changes[cell] > leastChange)
            fits[cell] = flippedOverPlain(
                difference(subject.miniatures[cell], flipped(subject.miniatures[subject.beside(cell, 1)])),
                subject.changes[cell]);
    QList<int> turns = cellsWhere(subject.count(), [&](int step) {
        return fits[step] < (std::min(fits[subject.beside(step, -1)], fits[subject.beside(step, 1)]) < turnAndBack
                                 ? turnAndBack
                                 : turn);
    });
    if (subject.isActedOut() && turns.size() < 2) return {};  // it may end with its back to the blow
    // A loop that turns must turn back somewhere.
    if (subject.loops() && turns.size() % 2 == 1) {
        for (const int step : std::as_const(turns)) fits[step] = qInf();
        turns.append(int(std::ranges::min_element(fits) - fits.begin()));
    }
    std::vector<bool> isTurned{false};
    for (int cell = 1; cell < subject.count(); ++cell) isTurned.push_back(isTurned.back() != turns.contains(cell - 1));
    const bool odd = 2 * std::ranges::count(isTurned, true) <= subject.count();
    return cellsWhere(subject.count(), [&](int cell) { return isTurned[cell] == odd; });
}

/// Two animations that share a pose tell at a glance, and at any size. Others take a search for the same parts.
ViewEvidence evidenceOn(const Subject& one, const Subject& other, const Job& job) {
    constexpr double sharedPose = 0.25, likePose = 0.4, plainly = 0.85;
    constexpr int mostCompared = 12;  // cells of each
    double same = qInf(), mirror = qInf();
    for (int own = 0; own < other.count(); own += 1 + other.count() / mostCompared) {
        const Miniature turned = flipped(other.miniatures[own]);
        for (int theirs = 0; theirs < one.count(); theirs += 1 + one.count() / mostCompared) {
            same = std::min(same, difference(one.miniatures[theirs], other.miniatures[own]));
            mirror = std::min(mirror, difference(one.miniatures[theirs], turned));
        }
    }
    const double fit = flippedOverPlain(mirror, same), nearest = std::min(same, mirror);
    const double way = std::min(fit, 1 / fit) < plainly ? std::copysign(1, fit - 1) : 0;
    if (way != 0 && nearest < sharedPose) return {way, 1};
    ViewEvidence evidence = compareViews(*one.animation, *other.animation, job);
    if (std::abs(evidence.facesSameWay) <= sure && evidence.hasSameViewpoint > sure && nearest < likePose)
        evidence.facesSameWay = way;
    // Where their facings were guessed differently too, a slight sign will do.
    if (evidence.hasSameViewpoint < 0 && isEndOn(one) != isEndOn(other)) evidence.hasSameViewpoint = -1;
    return evidence;
}

/// How each of a group looks beside its first.
struct Comparison {
    const Subject* subject = nullptr;
    double way = 1;  ///< negative if it is the wrong way round
    double viewpoint = 1;
};

/// The smaller party is the one at fault, and of two equal ones that without the first.
template <class Report> void blame(const std::vector<Comparison>& group, double Comparison::* evidence, Report report) {
    std::vector<const Subject*> with, against;
    for (const Comparison& each : group) {
        if (each.*evidence > sure) with.push_back(each.subject);
        if (each.*evidence < -sure) against.push_back(each.subject);
    }
    if (against.size() > with.size()) std::swap(with, against);
    for (const Subject* subject : against) report(*subject, *with.front());
}

Comparison compared(const Subject& lead, const Subject& subject, const MoveSet& set, const Job& job) {
    if (&subject == &lead) return {&subject};
    constexpr int leastViewed = 24;  // art px; a smaller figure has no face or chest to tell its side by
    const bool showsSide = subject.isComparable() && subject.height >= leastViewed * subject.artPixel;
    const ViewEvidence evidence = evidenceOn(lead, subject, job);
    const bool hasBothWays = !statedWay(subject) && set.value(subject.index + 1).isMirrorCopy;
    const bool showsWay = !hasBothWays && !(statedWay(subject) && isEndOn(subject));
    return {&subject, showsWay ? evidence.facesSameWay * relationOf(lead, subject) : 0,
            showsSide ? evidence.hasSameViewpoint : 0};
}

void compareActions(const Subjects& subjects, const MoveSet& set, CheckResult& result, const Job& job) {
    const auto takes = [&](const Subject& one) {
        return one.hasFeatures() && !one.does("turn spin rotate roll climb ladder dead") &&
               !facesBetween(one.animation->name) && !isReported(one, result);
    };
    double done = 0;
    for (const Group& members : groupsOf(subjects, takes, relationOf)) {
        std::vector<Comparison> group;
        for (const Subject* subject : members) {
            const double share = done++ / double(subjects.size());
            group.push_back(compared(*members.front(), *subject, set, job.part(share, share)));
        }
        if (group.size() > 1) note(result, 0);
        blame(group, &Comparison::way, [&](const Subject& odd, const Subject& model) {
            const QString text = relationOf(odd, model) > 0
                                     ? QObject::tr("It faces the other way from %1.")
                                     : QObject::tr("It faces the same way as %1, and should face the other.");
            result.findings.append({odd.index, {}, text.arg(model.animation->name), Fix{Fix::Kind::Mirror}});
        });
        blame(group, &Comparison::viewpoint, [&](const Subject& odd, const Subject& model) {
            result.findings.append(
                {odd.index, {}, QObject::tr("It is seen from another side than %1 is.").arg(model.animation->name)});
        });
    }
}

/// Only in a project, where the first direction of an action sets the step for the others.
void compareSteps(const Subjects& subjects, const MoveSet& set, CheckResult& result) {
    constexpr double mostLag = 0.2;  // of the cycle
    for (const Subject& subject : subjects) {
        const Animation& own = set[subject.index];
        const Subject* lead = firstDirectionOf(subject, subjects);
        if (!lead || own.id.isEmpty() || !subject.does("walk run") || !own.loops || !lead->loops() ||
            lead->count() != subject.count() || isReported(subject, result))
            continue;
        // Views of one performance are in step, though from its other side the other leg is the nearer.
        if (std::ranges::count(turnaroundOf(subject, subjects).views, lead) > 0) continue;
        const int start = cellInStepWith(set[lead->index], own), lag = std::min(start, subject.count() - start);
        if (lag > 1 && lag > mostLag * subject.count())
            result.findings.append(
                {subject.index,
                 {},
                 QObject::tr("It is %1 frames out of step with %2, so the legs jump as the figure turns.")
                     .arg(QString::number(lag), lead->animation->name),
                 Fix{Fix::Kind::PutInStep}});
    }
}

}  // namespace

CheckResult checkFacings(const Subjects& subjects, const MoveSet& set, const Job& job) {
    CheckResult result;
    for (const Subject& subject : subjects) {
        if (subject.hasMotion()) note(result, 0);
        if (const QList<int> cells = turnedCells(subject); !cells.isEmpty())
            result.findings.append({subject.index, cells,
                                    QObject::tr("The figure faces the other way from the rest of its frames."),
                                    dropping(subject.count(), cells)});
    }
    compareActions(subjects, set, result, job);
    compareSteps(subjects, set, result);
    if (result.value) result.value = result.findings.size();
    result.figure =
        result.value ? QObject::tr("at odds: %1").arg(result.findings.size()) : QObject::tr("nothing to compare");
    return result;
}

}  // namespace cw::check
