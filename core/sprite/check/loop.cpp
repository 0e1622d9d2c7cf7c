#include "core/sprite/check/items.h"
#include "core/sprite/check/turnaround.h"

#include <QObject>

#include <complex>
#include <numbers>

namespace cw::check {
namespace {

constexpr double unseen = 0.012;  // a difference that grain alone can make

/// The pose is held across the seam for longer than anywhere else.
bool repeatsFirstCell(const Subject& subject) {
    constexpr double shareOfLeastStep = 0.15;  // a turn that eases to a stop still moves more than this
    const std::vector<double>& changes = subject.changes;
    const int last = subject.count() - 1;
    const double shift = cv::norm(subject.looks[last].centre - subject.looks[0].centre);
    if (shift > 0.5) return false;  // px: the same drawing elsewhere is a bob
    const auto isHeld = [&](int cell) {
        return changes[cell] == 0 && subject.looks[cell].centre == subject.looks[subject.beside(cell, 1)].centre;
    };
    if (!isHeld(last)) return changes[last] < shareOfLeastStep * *std::min_element(changes.begin(), changes.end() - 1);
    int first = 0, end = last;
    while (first < last && isHeld(first)) ++first;
    while (end > first && isHeld(end - 1)) --end;
    int longest = 0;
    for (int cell = first, run = 0; cell < end; ++cell) longest = std::max(longest, run = isHeld(cell) ? run + 1 : 0);
    // A rest at both ends is a pause that the artist meant.
    return first < last && end == last && first >= longest;
}

/// How strongly the quantity swings `times` in the loop.
template <class Read> double swingOf(const Subject& subject, int times, Read read) {
    std::complex<double> sum;
    for (int cell = 0; cell < subject.count(); ++cell)
        sum += read(subject.looks[cell]) * std::polar(1.0, 2 * std::numbers::pi * times * cell / subject.count());
    return 2 * std::abs(sum) / subject.count();
}

/// The legs of an upright figure open once, and its body bounces once. Such a loop may have a smooth seam, but the
/// legs swap there.
bool takesOneStep(const Subject& subject) {
    constexpr int leastCells = 4, leastHeight = 48;     // art px; smaller sprites often run on one drawn step
    constexpr double leastSwing = 0.025;                // of the height; legs seen from the front swing less
    constexpr double legsOnce = 2.5, bounceOnce = 1.3;  // times their swing at two steps to the loop
    if (!subject.does("walk run") || subject.count() < leastCells || subject.height < leastHeight * subject.artPixel ||
        std::ranges::any_of(subject.looks, [](const Look& look) { return look.width > look.height(); }))
        return false;
    const auto legs = [](const Look& look) { return look.legSpread; };
    const auto bounce = [](const Look& look) { return look.centre.y; };
    const double halves = subject.count() == 4 ? 0.5 : 1;  // at two cells to a swing, the sum counts it twice
    return swingOf(subject, 1, legs) >
               std::max(leastSwing * subject.height, legsOnce * halves * swingOf(subject, 2, legs)) &&
           swingOf(subject, 1, bounce) > bounceOnce * halves * swingOf(subject, 2, bounce);
}

/// The number of cells at the end that show the first ones again, if it is more than one; otherwise 0.
int overlapOf(const Subject& subject) {
    constexpr int mostOverlap = 3;
    constexpr double shareOfLeastStep = 0.3;
    const double alike = shareOfLeastStep * *std::min_element(subject.changes.begin(), subject.changes.end() - 1);
    // With more, it is a loop of two cycles.
    for (int overlap = 2; overlap <= mostOverlap && 3 * overlap < subject.count(); ++overlap) {
        const auto repeats = [&](int cell) { return subject.between(cell, subject.count() - overlap + cell) < alike; };
        if (cellsWhere(overlap, repeats).size() == overlap) return overlap;
    }
    return 0;
}

/// How sharply the movement changes at the seam, as times the sharpest change elsewhere.
double kinkOf(const Subject& subject) {
    constexpr double unseenKink = 0.02;
    // The second difference of the poses, from the three sides of their triangle.
    const auto bendAt = [&](int cell) {
        const int before = subject.beside(cell, -1);
        const double in = subject.changes[before], out = subject.changes[cell],
                     across = subject.between(before, subject.beside(cell, 1));
        return std::sqrt(std::max(0.0, 2 * in * in + 2 * out * out - across * across));
    };
    double sharpest = unseenKink;
    for (int cell = 1; cell + 1 < subject.count(); ++cell) sharpest = std::max(sharpest, bendAt(cell));
    return (bendAt(0) + bendAt(subject.count() - 1)) / 2 / sharpest;
}

/// The least that either end differs from the cell that is most unlike it.
double reachOf(const Subject& subject) {
    double fromFirst = 0, fromLast = 0;
    for (int cell = 1; cell + 1 < subject.count(); ++cell) {
        fromFirst = std::max(fromFirst, subject.between(0, cell));
        fromLast = std::max(fromLast, subject.between(subject.count() - 1, cell));
    }
    return std::min(fromFirst, fromLast);
}

/// The seam's step over the largest other one.
double ratioOf(const Subject& subject) {
    return subject.changes.back() /
           std::max(unseen, *std::max_element(subject.changes.begin(), subject.changes.end() - 1));
}

/// A sound loop's ratio reaches 1.4, but then its ends are not its
/// farthest cells too, and its movement runs smoothly through the seam.
bool jumpsAtSeam(const Subject& subject) {
    constexpr double jump = 1.45, jumpBetweenExtremes = 1.15, kinkedJump = 1.05, leastProduct = 1.35;
    constexpr double blink = 0.15;  // a difference; a blink or a twitch is a kink too
    constexpr int leastCells = 4;
    if (subject.count() < leastCells) return false;
    const double ratio = ratioOf(subject);
    if (ratio > jump) return true;
    if (subject.isPixelArt || subject.count() == leastCells) return false;
    const double seam = subject.changes.back();
    return (ratio > jumpBetweenExtremes && ratio * seam > leastProduct * reachOf(subject)) ||
           (ratio > kinkedJump && seam > blink && ratio * kinkOf(subject) > leastProduct);
}

}  // namespace

CheckResult checkLoops(const Subjects& subjects) {
    constexpr double mostMorphed = 0.12;  // a wider seam would morph into a smear
    constexpr int leastMorphed = 6;       // cells
    CheckResult result;
    for (const Subject& subject : subjects) {
        const int last = subject.count() - 1;
        if (!subject.loops() || last < 2) continue;
        const double seam = subject.changes[last];
        const double ratio = ratioOf(subject);
        const auto shows = [&](auto fault) {
            return fault(subject) && turnaroundOf(subject, subjects).bearsOut(fault);
        };
        note(result, ratio);
        if (repeatsFirstCell(subject)) {
            result.findings.append({subject.index,
                                    {last},
                                    QObject::tr("The last frame repeats the first, so the loop stalls there."),
                                    Fix{Fix::Kind::DropRepeat}});
        } else if (const int overlap = overlapOf(subject); overlap > 0) {
            result.findings.append({subject.index,
                                    cellsWhere(subject.count(), [&](int cell) { return cell > last - overlap; }),
                                    QObject::tr("The last frames repeat the first ones, so the loop stutters there."),
                                    Fix{Fix::Kind::DropRepeat}});
        } else if (shows(jumpsAtSeam)) {
            const bool morphs = subject.count() >= leastMorphed && (seam < mostMorphed || subject.does("walk run"));
            result.findings.append(
                {subject.index,
                 {0, last},
                 QObject::tr("The step from the last frame to the first is %1 times the largest other step.")
                     .arg(tenths(ratio)),
                 Fix{morphs ? Fix::Kind::CloseSeam : Fix::Kind::PingPong}});
        } else if (subject.hasBody() && shows(takesOneStep)) {
            result.findings.append(
                {subject.index,
                 {0, last},
                 QObject::tr("The loop holds one step, so the legs swap at the seam. Cut it again with both steps.")});
        }
    }
    result.figure = result.value ? QObject::tr("seam %1 times the largest step").arg(tenths(*result.value))
                                 : QObject::tr("no loop of three frames or more");
    return result;
}

}  // namespace cw::check
