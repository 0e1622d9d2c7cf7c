#include "core/sprite/check/action_words.h"
#include "core/sprite/check/items.h"

#include <QObject>

namespace cw::check {
namespace {

// Levels. Sound loops reach 4.5, and one-shots, which turn and crouch, 6; a hue that is 20 degrees off gives 7 to 45.
constexpr double mostShiftInLoop = 7, mostShiftInOneShot = 9;
constexpr double mostShiftBetweenActions = 14;  // levels; clips of one character are lit differently

/// Times those: a figure that was scaled down to a few px mixes its colours anew in each cell, and in tiny pixel art
/// one px is a large share.
double noiseOf(const Look& look) {
    const double enough = look.isHard ? 300 : 700;  // px
    return std::max(1.0, std::sqrt(enough / look.area));
}

/// The change of colour is mostly one to brighter.
bool isFlash(const Palette& plain, const Palette& lit, double shift) {
    constexpr double mostly = 0.6;  // a turn of hue comes to 0.45
    return brightnessOf(lit) - brightnessOf(plain) > mostly * shift;
}

bool hasFlash(const Subject& subject) {
    const Palette& plain = subject.looks[0].palette;
    return subject.isActedOut() && std::ranges::any_of(subject.looks, [&](const Look& look) {
               const double shift = colourShift(plain, look.palette);
               return shift > mostShiftInOneShot && isFlash(plain, look.palette, shift);
           });
}

/// Colours that are lost always count. New ones count too, except in the course of a one-shot, which may cast a spell.
double shiftBetween(const Subject& subject, int model, int cell) {
    constexpr double samePose = 0.45;
    const Palette &from = subject.looks[model].palette, &to = subject.looks[cell].palette;
    const double lost = colourShift(from, to);

    const bool isBackAtRest =
        !subject.isActedOut() && cell == subject.count() - 1 && subject.between(model, cell) < samePose;
    return subject.loops() || isBackAtRest ? std::max(lost, colourShift(to, from)) : lost;
}

bool checkColours(const Subject& subject, const QList<int>& cells, CheckResult& result) {
    const double most =
        noiseOf(subject.looks[cells.first()]) * (subject.loops() ? mostShiftInLoop : mostShiftInOneShot);
    double worst = 0;
    const auto strangersTo = [&](int model) {
        QList<int> strangers;
        for (const int cell : cells) {
            const double shift = shiftBetween(subject, model, cell);
            worst = std::max(worst, shift);
            if (shift > most) strangers.append(cell);
        }
        return strangers;
    };
    QList<int> strangers = strangersTo(cells.first());
    note(result, worst);
    if (strangers.isEmpty()) return false;
    // The first cell may be the odd one itself.
    if (2 * strangers.size() > cells.size())
        if (const QList<int> others = strangersTo(cells[cells.size() / 2]); others == QList<int>{cells.first()})
            strangers = others;
    result.findings.append(
        {subject.index, strangers,
         QObject::tr("The colours are up to %1 levels from those of the other frames.").arg(qRound(worst)),
         dropping(subject.count(), strangers)});
    return true;
}

/// The share by which `cell` is larger than `model`, if it is the same pose at another size or in other proportions;
/// else 0.
double growthOf(const Subject& subject, int model, int cell) {
    constexpr double least = 0.06, samePose = 0.3, betterFit = 0.75;
    const Look &from = subject.looks[model], &to = subject.looks[cell];
    const double gain = std::sqrt(double(to.area) / from.area);
    if (std::abs(gain - 1) < std::max(least, 1.5 * subject.artPixel / subject.height)) return 0;
    const double scaled = difference(subject.miniatures[model],
                                     miniatureOf(to, subject.animation->pivot, miniatureScale(subject.radius) / gain));
    if (scaled > samePose || scaled > betterFit * subject.between(model, cell)) return 0;
    return gain - 1;
}

bool checkSize(const Subject& subject, CheckResult& result) {
    constexpr double clear = 6, leastSlide = 0.06, leastJolt = 0.08, noise = 0.008;  // shares of the size
    const int last = subject.count() - 1;
    Track sizes{{}, subject.loops(), noise};
    for (int cell = 0; cell <= last; ++cell) {
        const Look &from = subject.looks[cell], &to = subject.looks[subject.beside(cell, 1)];
        const double bulk = std::log(double(to.area) / from.area) / 2;
        sizes.steps.emplace_back(bulk, std::log(to.radius / from.radius), bulk);
    }
    const double onePixel = subject.artPixel / subject.height;
    for (int cell = 0; cell <= last; ++cell) {
        const Break jolt = sizes.joltAt(cell);
        if (jolt.clarity < clear || std::abs(jolt.size) < std::max(leastJolt, 2 * onePixel) ||
            (!subject.loops() && growthOf(subject, cell == 0 ? 1 : cell - 1, cell) == 0))
            continue;
        result.findings.append({subject.index,
                                {cell},
                                QObject::tr("The figure's size is %1% off that in the frames beside it.")
                                    .arg(percent(std::expm1(jolt.size))),
                                dropping(subject.count(), {cell})});
        return true;
    }
    double growth = subject.loops() || subject.leavesItsSpot() ? 0 : growthOf(subject, 0, last);
    if (const Break slide = sizes.slide(); subject.loops() && slide.clarity >= (subject.isPixelArt ? 1.5 : 1) * clear &&
                                           std::abs(slide.size) > std::max(leastSlide, 2 * onePixel))
        growth = std::expm1(slide.size * last / subject.count());
    if (growth == 0) return false;
    result.findings.append({subject.index,
                            {0, last},
                            (growth > 0 ? QObject::tr("The figure grows by %1% from the first frame to the last.")
                                        : QObject::tr("The figure shrinks by %1% from the first frame to the last."))
                                .arg(percent(growth))});
    return true;
}

/// A cell of a loop that is far from both its neighbours, while they are near each other.
void checkPoses(const Subject& subject, CheckResult& result) {
    constexpr int leastCells = 5;
    constexpr double leastChange = 0.2, detour = 1.6;  // a blink is less; and times any other step
    if (!subject.loops() || subject.count() < leastCells) return;
    const auto awayAt = [&](int cell) {
        return std::min(subject.changes[cell], subject.changes[subject.beside(cell, -1)]);
    };
    const QList<int> all = cellsWhere(subject.count(), [](int) { return true; });
    const int odd = *std::ranges::max_element(all, {}, awayAt), before = subject.beside(odd, -1);
    double usual = subject.between(before, subject.beside(odd, 1));
    for (const int cell : all)
        if (cell != odd && cell != before) usual = std::max(usual, subject.changes[cell]);
    if (awayAt(odd) > std::max(leastChange, detour * usual))
        result.findings.append({subject.index,
                                {odd},
                                QObject::tr("This figure does not belong between the frames beside it."),
                                dropping(subject.count(), {odd})});
}

/// 0 if the two start in colours that are alike enough.
double shiftBetweenActions(const Subject& one, const Subject& other) {
    const Palette &first = one.looks[0].palette, &second = other.looks[0].palette;
    const double shift = std::min(colourShift(first, second), colourShift(second, first));
    const bool flashes =
        (one.isActedOut() || other.isActedOut()) && (isFlash(first, second, shift) || isFlash(second, first, shift));
    return shift > noiseOf(one.looks[0]) * mostShiftBetweenActions && !flashes ? shift : 0;
}

/// Only those that face one way, since from behind a figure has other colours.
void compareActions(const Subjects& subjects, CheckResult& result) {
    const auto takes = [&](const Subject& one) { return one.isComparable() && !isReported(one, result); };
    for (const Group& group : groupsOf(subjects, takes, &Subject::facesLike)) {
        // If the second and the third are both unlike the first, that is the odd one.
        const bool isFirstOdd = group.size() > 2 && shiftBetweenActions(*group[0], *group[1]) > 0 &&
                                shiftBetweenActions(*group[0], *group[2]) > 0;
        const Subject& lead = *group[isFirstOdd ? 1 : 0];
        for (const Subject* subject : group)
            if (const double shift = shiftBetweenActions(lead, *subject); shift > 0)
                result.findings.append({subject->index,
                                        {},
                                        QObject::tr("Its colours are %1 levels from those of %2.")
                                            .arg(QString::number(qRound(shift)), lead.animation->name)});
    }
}

}  // namespace

CheckResult checkIdentity(const Subjects& subjects, const QList<Finding>& explained) {
    CheckResult result;
    for (const Subject& subject : subjects) {
        const QList<int> cells = cellsWhere(subject.count(), [&](int cell) {
            return !subject.looks[cell].isEmpty() && std::ranges::none_of(explained, [&](const Finding& finding) {
                return finding.animation == subject.index && finding.cells.size() < subject.count() &&
                       finding.cells.contains(cell);
            });
        });
        if (subject.isEffect || cells.size() < 2 || changesColour(subject.animation->action)) continue;
        if (hasFlash(subject)) continue;
        if (checkColours(subject, cells, result) || cells.size() < subject.count() || !subject.hasMotion() ||
            subject.flaps())
            continue;
        if (!checkSize(subject, result)) checkPoses(subject, result);
    }
    compareActions(subjects, result);
    result.figure = result.value ? QObject::tr("colours within %1 levels").arg(tenths(*result.value))
                                 : QObject::tr("no figure with two frames or more");
    return result;
}

}  // namespace cw::check
