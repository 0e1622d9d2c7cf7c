#include "core/sprite/body/recognise.h"

#include "core/sprite/body/part_fit.h"

#include <ranges>

namespace cw {
namespace {

constexpr double mostSlack = 0.6;  // with more, it is a corner or a stripe, and is seen everywhere

/// As it is and mirrored count as two, so that a part that fits either way is seen to.
bool isSamePart(const PartSighting& one, const PartSighting& other) {
    return one.part.portrait == other.part.portrait && one.part.rung == other.part.rung &&
           one.part.centre == other.part.centre && one.isMirrored() == other.isMirrored();
}

/// The best `count`, with no more than `ofEachPart` for any part.
std::vector<PartSighting> bestOf(std::vector<PartSighting> sightings, int count, int ofEachPart) {
    std::ranges::stable_sort(sightings, {}, &PartSighting::misfit);
    std::vector<PartSighting> best;
    for (const PartSighting& sighting : sightings)
        if (std::ssize(best) < count && std::ranges::count_if(best, [&](const PartSighting& kept) {
                                            return isSamePart(kept, sighting);
                                        }) < ofEachPart)
            best.push_back(sighting);
    return best;
}

std::vector<PartSighting> allFitted(const std::vector<PartSighting>& sightings, int rungsFiner) {
    // A part that must be squashed to fit has turned or bent, or is something else.
    constexpr double misfitOfSquash = 1.5;
    std::vector<PartSighting> fitted;
    for (const PartSighting& rough : sightings)
        if (std::optional<PartSighting> sighting = fittedExactly(rough, rungsFiner)) {
            const cv::Matx22d square = sighting->shape.t() * sighting->shape;
            const double squash = std::hypot(square(0, 0) - square(1, 1), 2 * square(0, 1)) / cv::trace(square);
            sighting->misfit += misfitOfSquash * squash;
            fitted.push_back(*sighting);
        }
    return fitted;
}

/// Of the parts with the most to see, those whose size shows best.
std::vector<BodyPart> tellingPartsOf(const Portrait& portrait) {
    constexpr int choice = 2;  // candidates for each that is taken
    constexpr std::array<std::pair<int, int>, 4> counts{
        {{headRung, 3}, {(headRung + halfBodyRung) / 2, 2}, {halfBodyRung, 2}, {wholeBodyRung, 1}}};
    std::vector<BodyPart> parts;
    for (const auto& [rung, count] : counts) {
        std::vector<std::pair<double, BodyPart>> found;
        for (const BodyPart& part : partsOf(portrait, rung, choice * count)) found.emplace_back(slackOf(part), part);
        // Among good ones, the order of detail stays.
        constexpr double goodSlack = 0.3;
        std::ranges::stable_sort(found, {}, [&](const auto& each) { return std::max(each.first, goodSlack); });
        for (const auto& [slack, part] : found | std::views::take(count))
            if (slack < mostSlack) parts.push_back(part);
    }
    return parts;
}

}  // namespace

std::vector<PartSighting> recognise(const std::deque<Portrait>& known, const std::deque<Portrait>& others,
                                    const PartSearch& search, int effort, const Job& job) {
    std::vector<BodyPart> parts;
    for (const Portrait& portrait : known) std::ranges::copy(tellingPartsOf(portrait), std::back_inserter(parts));
    std::vector<PartSighting> sightings;
    for (size_t index = 0; index < others.size(); ++index) {
        job.checkpoint(double(index) / double(others.size() + 1));
        std::ranges::copy(sightingsOf(parts, others[index], search), std::back_inserter(sightings));
    }
    sightings = allFitted(bestOf(sightings, effort, 2), 0);
    sightings = allFitted(bestOf(sightings, effort * 2 / 3, 2), Portrait::rungsInOctave);
    std::erase_if(sightings, [](const PartSighting& sighting) {
        return sighting.misfit >= mostMisfit || sighting.slack >= mostSlack;
    });
    return bestOf(sightings, effort, 1);
}

double trustIn(const PartSighting& sighting) {
    constexpr double noise = 0.1;
    return std::pow(sighting.misfit + noise, -4);
}

}  // namespace cw
