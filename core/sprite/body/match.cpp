#include "core/sprite/body/match.h"

#include "core/sprite/body/likeness.h"
#include "core/sprite/body/props.h"

namespace cw {
namespace {

constexpr int mostCells = 12;

/// The cells worth comparing: those at rest, and those nearest in pose.
struct Lineup {
    std::deque<Portrait> known, own;

    Lineup(const Physique& theirs, const Physique& ours) {
        constexpr size_t cellsOfEach = 3;
        struct Pair {
            double distance;
            const Sketch *known, *own;
        };
        std::vector<Pair> pairs;
        for (const Sketch& sketch : theirs.sketches)
            for (const Sketch& mine : ours.sketches) pairs.push_back({sketch.distanceTo(mine), &sketch, &mine});
        std::ranges::stable_sort(pairs, {}, &Pair::distance);
        if (theirs.rest) add(known, theirs.sketches[*theirs.rest], theirs.zoom);
        if (ours.rest) add(own, ours.sketches[*ours.rest], ours.zoom);
        for (const Pair& pair : pairs) {
            if (std::max(known.size(), own.size()) >= cellsOfEach) break;
            if (&pair != pairs.data() && (holds(known, *pair.known) || holds(own, *pair.own))) continue;
            add(known, *pair.known, theirs.zoom);
            add(own, *pair.own, ours.zoom);
        }
    }

    static bool holds(const std::deque<Portrait>& portraits, const Sketch& sketch) {
        return std::ranges::count(portraits, sketch.cell, &Portrait::cell) > 0;
    }
    static void add(std::deque<Portrait>& portraits, const Sketch& sketch, double zoom) {
        constexpr int finest = 2;
        if (!holds(portraits, sketch)) portraits.emplace_back(*sketch.animation, sketch.cell, zoom, finest);
    }
};

/// Each is looked for in the other, so that it does not matter which came first.
std::vector<PartSighting> sightingsIn(const Lineup& lineup, const Job& job) {
    constexpr int effort = 40;
    constexpr PartSearch search{.rungsSmaller = 4, .rungsLarger = 6};  // a figure that lies is drawn far too large
    std::vector<PartSighting> sightings = recognise(lineup.known, lineup.own, search, effort, job.part(0, 0.5));
    for (const PartSighting& sighting : recognise(lineup.own, lineup.known, search, effort, job.part(0.5, 1)))
        sightings.push_back(sighting.reversed());
    std::ranges::stable_sort(sightings, {}, &PartSighting::misfit);
    return sightings;
}

BodyMatch byHeights(const Physique& known, const Physique& own) {
    const double height = known.typical.height() / known.zoom;
    return {.scale = height / (own.typical.height() / own.zoom), .knownHeight = height, .ownHeight = height};
}

bool showOtherSides(const Animation& one, const Animation& other) {
    return one.facing && other.facing && one.facing != other.facing && one.facing != mirrorOf(*other.facing);
}

/// A loose likeness may be chance, such as one eye of a side view in a front view's. It overrules the heights only
/// if it holds in more than one place, or is fair and distinctive, and both may show the same side.
bool isCredible(const BodyMatch& match, const BodyLikeness& likeness) {
    constexpr double closeMisfit = 0.25, looseMisfit = 0.45, smallGap = 0.015;
    const auto& [known, own, sightings] = likeness;
    const PartSighting& best = sightings.front();
    const double scale = match.scale * known.zoom / own.zoom;
    if (best.misfit < closeMisfit || std::abs(std::log(scale * own.fullHeight() / known.fullHeight())) < smallGap)
        return true;
    const auto confirms = [&](const PartSighting& other) {
        constexpr double mostSizeGap = 0.04, leastDistance = 0.15 * measuringHeight;
        return std::abs(std::log(other.size() / best.size())) < mostSizeGap &&
               (other.part.rung >= best.part.rung + Portrait::rungsInOctave ||
                cv::norm(other.part.centre - best.part.centre) > leastDistance);
    };
    // What fits as well mirrored is a plain shape, such as a dot in a disc.
    const auto isTwin = [&](const PartSighting& other) {
        constexpr double asGood = 1.15;
        return other.isMirrored() != best.isMirrored() && other.misfit < asGood * best.misfit;
    };
    return std::ranges::any_of(sightings, confirms) ||
           (best.misfit < looseMisfit && std::ranges::none_of(sightings, isTwin) &&
            !showOtherSides(*known.sketches.front().animation, *own.sketches.front().animation));
}

/// Each was stood on its lowest row already. That is wrong only if it has proved to be a prop's, such as a blade's.
BodyMatch onOneGround(BodyMatch match, const Physique& known, const Physique& own) {
    constexpr double leastDrop = 0.015 * measuringHeight;  // less is the play of a walk's feet
    const double drop = known.typical.soles / known.zoom - match.scale * own.typical.soles / own.zoom;
    if (std::abs(drop) >= leastDrop) match.shift.setY(drop);
    return match;
}

}  // namespace

BodyMatch matchBody(const Animation& known, const Animation& newcomer, const Job& job) {
    const Animation theirCells = thinned(known, mostCells), ourCells = thinned(newcomer, mostCells);
    if (theirCells.cells.isEmpty() || ourCells.cells.isEmpty()) return {};
    const Stripped theirBody = withoutProps(theirCells, ourCells), ourBody = withoutProps(ourCells, theirCells);
    std::vector<Sketch> theirSketches = sketchesOf(theirBody.animation, mostCells),
                        ourSketches = sketchesOf(ourBody.animation, mostCells);
    if (theirSketches.empty() || ourSketches.empty()) return {};
    const Physique theirs(std::move(theirSketches)), ours(std::move(ourSketches));
    const Lineup lineup(theirs, ours);
    const auto grounded = [&](const BodyMatch& match) {
        return theirBody.share + ourBody.share > 0 ? onOneGround(match, theirs, ours) : match;
    };
    if (const std::vector<PartSighting> sightings = sightingsIn(lineup, job); !sightings.empty())
        if (const BodyMatch match = matchOf({theirs, ours, sightings}); isCredible(match, {theirs, ours, sightings}))
            return grounded(match);
    // If each has colours that the other lacks, they may be two characters, and those their clothes.
    if (std::min(theirBody.share, ourBody.share) == 0) return grounded(byHeights(theirs, ours));
    return byHeights(Physique(sketchesOf(theirCells, mostCells)), Physique(sketchesOf(ourCells, mostCells)));
}

}  // namespace cw
