#include "core/sprite/body/likeness.h"

#include "core/sprite/body/vote.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// The logarithm of a scale, and its standard deviation.
struct Estimate {
    double value = 0;
    double doubt = 0;
};

/// A head that turns keeps its height but not its width.
double sizeVoteOf(const PartSighting& sighting) {
    return -std::log(std::hypot(sighting.shape(0, 1), sighting.shape(1, 1)));
}

double doubtIn(const PartSighting& sighting) {
    constexpr double ofSquareSlack = 0.05;  // the same edge is cut a little differently in two clips
    constexpr double ofSquareMisfit = 0.5;  // a model redraws a head some per cent larger or smaller
    return sighting.slack * std::hypot(ofSquareSlack * sighting.slack, ofSquareMisfit * std::pow(sighting.misfit, 2));
}

Estimate scaleOfParts(const std::vector<PartSighting>& sightings) {
    constexpr double leastReach = 0.02;
    double least = 1;
    std::vector<Vote> votes;
    for (const PartSighting& sighting : sightings) {
        const double doubt = doubtIn(sighting);
        votes.push_back({sizeVoteOf(sighting), std::pow(doubt, -3)});
        least = std::min(least, doubt);
    }
    const double value = agreed(votes, leastReach + 2 * least);
    for (Vote& vote : votes) vote.value = std::abs(vote.value - value);
    return {value, std::hypot(least, agreed(votes, leastReach))};
}

/// Radians by which one body leans where the other does not, in the cells that their heights were taken from.
double leanOf(const BodyLikeness& likeness) {
    constexpr double reach = 0.15, mostLean = 0.4;
    std::vector<Vote> tilts;
    for (const PartSighting& sighting : likeness.sightings)
        if (sighting.tilt() < CV_PI / 2 && likeness.known.swayIn(*sighting.part.portrait) &&
            likeness.own.swayIn(*sighting.portrait))
            tilts.push_back({sighting.tilt(), trustIn(sighting)});
    return tilts.empty() ? 0 : std::min(agreed(tilts, reach), mostLean);
}

/// Most actions keep the character's height about as well as its parts can be measured. So the parts are weighed
/// against the heights, unless they are so far from them that the body must be bent.
Estimate scaleOf(const BodyLikeness& likeness) {
    constexpr double ofStanding = 0.007, ofStriding = 0.025, ofBent = 0.25;  // standard deviations
    constexpr double uprightOdds = 0.4, clearLean = 0.15;
    const double bentOdds = uprightOdds * std::exp(std::pow(leanOf(likeness) / clearLean, 2));
    const Estimate parts = scaleOfParts(likeness.sightings);
    const double heights = std::log(likeness.known.fullHeight() / likeness.own.fullHeight()),
                 gap = parts.value - heights;
    double sum = 0, variance = 0, likelihoods = std::numeric_limits<double>::min();
    for (const auto& [ofHeights, odds] : {std::pair(ofStanding, 1.0), {ofStriding, 1}, {ofBent, bentOdds}}) {
        const double spread = std::hypot(ofHeights, parts.doubt), kept = std::pow(ofHeights / spread, 2),
                     likelihood = odds * std::exp(-std::pow(gap / spread, 2) / 2) / spread;
        sum += likelihood * gap * kept;
        variance += likelihood * parts.doubt * parts.doubt * kept;
        likelihoods += likelihood;
    }
    return {heights + sum / likelihoods, std::sqrt(variance / likelihoods)};
}

bool isSamePose(const PartSighting& sighting) {
    constexpr double mostPoseMisfit = 0.3, mostTilt = 0.1;
    return sighting.part.rung == wholeBodyRung && sighting.misfit < mostPoseMisfit && sighting.tilt() < mostTilt;
}

constexpr double placeReach = 0.03 * measuringHeight;

/// A figure that is much the same either way round is taken as it is.
bool isMirrored(const std::vector<PartSighting>& sightings) {
    constexpr double clearMajority = 2;
    double straight = 0, mirrored = 0;
    for (const PartSighting& sighting : sightings) (sighting.isMirrored() ? mirrored : straight) += trustIn(sighting);
    return mirrored > clearMajority * straight;
}

double sideShiftOf(const BodyLikeness& likeness, double scale) {
    constexpr double hipHeight = 0.42, trunkReach = 0.3;  // of the height
    const auto& [known, own, sightings] = likeness;
    std::vector<Vote> hips, poses;
    const double side = isMirrored(sightings) ? -1 : 1;
    for (const PartSighting& sighting : sightings) {
        const double trust = trustIn(sighting);
        const std::optional<double> theirSway = known.swayIn(*sighting.part.portrait),
                                    ourSway = own.swayIn(*sighting.portrait);
        if (!theirSway || !ourSway || sighting.isMirrored() != (side < 0)) continue;
        // The head leans and the feet swing, but the hips stay. A part of the trunk shows where they are.
        const Stance& stance = known.stanceIn(*sighting.part.portrait);
        const cv::Point2d hip(known.middle + *theirSway, stance.soles - hipHeight * stance.height());
        const double shift = side * known.middle - scale * (sighting.placeOf(hip).x - *ourSway);
        const double distance = cv::norm(hip - sighting.part.centre) / stance.height();
        hips.push_back({shift, trust / (1 + std::pow(distance / trunkReach, 4))});
        if (isSamePose(sighting)) poses.push_back({shift, trust});
    }
    if (!poses.empty()) return agreed(poses, placeReach);
    const double feet = side * known.typical.feetMiddle - scale * own.typical.feetMiddle;
    if (hips.empty()) return feet;
    // A nod misleads the parts, a lean or a tail the mass, and a wide stance the feet: seldom two at once.
    return median<double>({agreed(hips, placeReach), side * known.middle - scale * own.middle, feet});
}

/// How much higher the newcomer carries its head. Empty if none was seen in both, in cells that stand for the rest.
std::optional<double> riseOfHead(const BodyLikeness& likeness, double scale) {
    constexpr double leastAltitude = 0.6, mostTilt = 0.8, mostSizeGap = 0.1;
    const auto& [known, own, sightings] = likeness;
    std::vector<Vote> rises;
    for (const PartSighting& sighting : sightings) {
        const double theirs = known.typical.soles - sighting.part.centre.y,
                     ours = own.typical.soles - sighting.centre.y;
        const double altitude = std::max(theirs / known.typical.height(), ours / own.typical.height());
        if (altitude > leastAltitude && altitude < 1 && sighting.tilt() < mostTilt &&
            std::abs(std::log(sighting.size() * scale)) < mostSizeGap && known.swayIn(*sighting.part.portrait) &&
            own.swayIn(*sighting.portrait))
            rises.push_back({scale * ours - theirs, trustIn(sighting)});
    }
    return rises.empty() ? std::nullopt : std::optional(agreed(rises, placeReach));
}

}  // namespace

BodyMatch matchOf(const BodyLikeness& likeness) {
    const Physique &known = likeness.known, &own = likeness.own;
    const Estimate estimate = scaleOf(likeness);
    const double scale = std::exp(estimate.value);
    // Whatever makes one taller without raising its head is a prop.
    constexpr double ofBob = 0.04, ofLean = 0.25;  // heights, and heights a radian, by which posture does that too
    const double leastProp = (ofBob + ofLean * leanOf(likeness)) * measuringHeight;
    const std::optional<double> rise = riseOfHead(likeness, scale);
    const double height = known.typical.height(), ownHeight = scale * own.typical.height();
    const double excess = rise ? ownHeight - height - *rise : 0;
    return {.scale = scale * own.zoom / known.zoom,
            .shift = {sideShiftOf(likeness, scale) / known.zoom, 0},
            .isSure = true,
            .isMirrored = isMirrored(likeness.sightings),
            .doubt = estimate.doubt,
            .knownHeight = (excess < -leastProp ? height + excess : height) / known.zoom,
            .ownHeight = (excess > leastProp ? ownHeight - excess : ownHeight) / known.zoom,
            .hasHeadInBoth = rise.has_value()};
}

}  // namespace cw
