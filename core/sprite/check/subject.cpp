#include "core/sprite/check/subject.h"

#include "core/base/parallel.h"
#include "core/sprite/check/action_words.h"
#include "core/sprite/check/turnaround.h"
#include "core/sprite/statistics.h"

#include <numeric>

namespace cw::check {
namespace {

void sumUp(Subject& subject) {
    constexpr double faintOfEffect = 0.55;                      // a figure with a glowing staff has under 0.3
    constexpr double leastNoise = 0.25, noiseInHeight = 0.002;  // px, and of the height
    std::vector<double> heights, radii, faintShares;
    int block = 0;
    for (const Look& look : subject.looks) {
        if (look.isEmpty()) continue;
        heights.push_back(look.height());
        radii.push_back(look.radius);
        faintShares.push_back(look.faintShare);
        block = std::gcd(block, look.artPixel);
    }
    subject.height = median(heights);
    subject.radius = std::max(1.0, median(radii));
    subject.artPixel = std::max(1, block);
    subject.isPixelArt = 2 * std::ranges::count_if(subject.looks, &Look::isHard) > std::ssize(heights);
    subject.isEffect = median(faintShares) > faintOfEffect || soundsLikeEffect(subject.animation->action);
    subject.miniatures.resize(subject.looks.size());
    subject.changes.resize(subject.looks.size());
    if (subject.hasMotion())
        subject.across = subject.down = {std::vector<Witnessed>(subject.looks.size()), subject.loops(),
                                         std::max(leastNoise, noiseInHeight * subject.height)};
}

void measureStep(Subject& subject, int cell) {
    constexpr double footRows = 5;                     // miniature px: a tenth of the height
    const cv::Size bodyReach(6, 6), footReach(16, 2);  // miniature px; the soles say where the feet are
    const int next = subject.beside(cell, 1);
    subject.changes[cell] = subject.between(cell, next);
    if (!subject.hasMotion()) return;
    const Look &from = subject.looks[cell], &to = subject.looks[next];
    const Miniature &one = subject.miniatures[cell], &other = subject.miniatures[next];
    const double scale = miniatureScale(subject.radius), soles = (from.soles - from.centre.y) * scale;
    const cv::Point2d mass = to.centre - from.centre;
    const cv::Point2d body = mass + shiftOfRows(one, other, -one.rows, 0, {}, bodyReach) / scale;
    const cv::Point2d toFeet(0, (to.soles - from.soles - mass.y) * scale);
    const cv::Point2d feet = mass + shiftOfRows(one, other, soles - footRows, soles + 1, toFeet, footReach) / scale;
    subject.across.steps[cell] = {body.x, mass.x, feet.x};
    subject.down.steps[cell] = {body.y, mass.y, to.soles - from.soles};
}

bool isTimedAlike(const Subject& one, const Subject& other) {
    const Animation &own = *one.animation, &others = *other.animation;
    // A direction between two of the eight is an action of its own.
    const bool isOneAction = (one.owner == other.owner && own.action == others.action) ||
                             ((facesBetween(own.name) || facesBetween(others.name)) &&
                              own.name.section('_', 0, -2) == others.name.section('_', 0, -2));
    return isOneAction && other.hasMotion() && own.loops == others.loops &&
           std::ranges::equal(own.cells, others.cells, {}, &Cell::duration, &Cell::duration);
}

bool areOpposite(const Subject& one, const Subject& other) {
    constexpr int rounding = 1;  // px
    const int pivots = one.animation->pivot.x() + other.animation->pivot.x();
    return &one != &other && std::ranges::equal(one.looks, other.looks, [&](const Look& front, const Look& back) {
        return std::abs(front.box.x + back.box.br().x - pivots) <= rounding &&
               std::abs(front.box.br().x + back.box.x - pivots) <= rounding;
    });
}

}  // namespace

Turnaround turnaroundOf(const Subject& subject, const Subjects& subjects) {
    constexpr size_t leastViews = 4, mostViews = 32;  // two may be one drawing and its mirror image
    std::vector<const Subject*> alike;
    for (const Subject& other : subjects)
        if (isTimedAlike(subject, other)) alike.push_back(&other);
    if (alike.size() > mostViews) return {};
    Turnaround found;
    for (const Subject* view : alike) {
        const auto opposite = std::ranges::find_if(alike, [&](auto* other) { return areOpposite(*view, *other); });
        if (opposite == alike.end()) continue;
        found.views.push_back(view);
        if (view == &subject) found.opposite = *opposite;
    }
    return found.opposite && found.views.size() >= leastViews ? found : Turnaround();
}

bool Subject::hasFeatures() const {
    constexpr double leastHeight = 3, flattest = 0.1;  // px, and of its width
    return hasBody() && std::ranges::all_of(looks, [&](const Look& look) {
               return look.height() >= std::max(leastHeight, flattest * look.box.width);
           });
}

bool Subject::does(const QString& words) const {
    const auto asksFor = [&](const QString& usual, const QString& others) {
        return words.split(' ').contains(usual) && hasAnyWord(animation->action, others);
    };
    return hasAnyWord(animation->action, words) || asksFor("walk", "strut march trot") ||
           asksFor("run", "gallop sprint");
}

bool Subject::isComparable() const {
    return hasFeatures() && !leavesItsSpot() && !facesBetween(animation->name) &&
           (isPixelArt ? does("idle walk run jump attack") : !does("hit flash transform"));
}

bool Subject::flaps() const {
    constexpr double leastChange = 0.3;  // a breath comes to 0.15
    return loops() && does("idle") && median(changes) > leastChange;
}

bool Subject::leavesItsSpot() const {
    return flaps() ||
           does("takeoff rise fall falling land landing climb ladder fly flying hover swim hang death dead faint "
                "knockback knockdown spawn appear vanish teleport dash roll dodge slide spin");
}

void tellOwners(Subjects& subjects) {
    QStringList prefixes;
    for (const Subject& subject : subjects)
        if (const std::optional<QString> prefix = prefixOf(subject.animation->name)) prefixes.append(*prefix);
    std::ranges::stable_sort(prefixes, std::greater(), &QString::size);
    for (Subject& subject : subjects) {
        const Animation& own = *subject.animation;
        const auto prefix = std::ranges::find_if(
            prefixes, [&](const QString& each) { return own.name.startsWith(each, Qt::CaseInsensitive); });
        subject.owner = prefix == prefixes.end() ? own.action : *prefix;
    }
}

const Subject* firstDirectionOf(const Subject& subject, const Subjects& subjects) {
    const Animation& own = *subject.animation;
    const Subject& first = *std::ranges::find_if(subjects, [&](const Subject& other) {
        return other.owner == subject.owner && other.animation->action == own.action;
    });
    const auto isStated = [](const Animation& animation) { return animation.facing && !animation.isFacingGuessed; };
    return isStated(own) && isStated(*first.animation) && own.facing != first.animation->facing ? &first : nullptr;
}

Subjects subjectsOf(const MoveSet& set, const Job& job) {
    Subjects subjects;
    std::vector<std::pair<size_t, int>> cells;
    for (int index = 0; index < set.size(); ++index) {
        if (set[index].isMirrorCopy) continue;
        for (int cell = 0; cell < set[index].cells.size(); ++cell) cells.emplace_back(subjects.size(), cell);
        subjects.push_back({index, &set[index], std::vector<Look>(size_t(set[index].cells.size()))});
    }
    const auto forEachCell = [&](const Job& part, const auto& work) {
        parallelFor(int(cells.size()), part,
                    [&](int place) { work(subjects[cells[place].first], cells[place].second); });
    };
    forEachCell(job.part(0, 0.4), [](Subject& subject, int cell) {
        subject.looks[cell] = lookAt(subject.animation->cells[cell].picture, subject.animation->pivot);
    });
    std::ranges::for_each(subjects, sumUp);
    forEachCell(job.part(0.4, 0.6), [](Subject& subject, int cell) {
        subject.miniatures[cell] =
            miniatureOf(subject.looks[cell], subject.animation->pivot, miniatureScale(subject.radius));
    });
    forEachCell(job.part(0.6, 1), measureStep);
    return subjects;
}

}  // namespace cw::check
