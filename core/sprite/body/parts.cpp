#include "core/sprite/body/parts.h"

#include <opencv2/imgproc.hpp>

#include <array>
#include <cstring>

namespace cw {
namespace {

constexpr int spokes = 16, rings = 3, channels = 4;
constexpr int solidAlpha = 128;
constexpr int searchStep = 2;  // px: a quarter of the radius, which the exact fit can make up

/// A part read along rings, so that turning or mirroring it only changes the order.
using Wheel = std::array<uchar, size_t{spokes} * rings * channels>;
/// The sum of each ring, which no turn changes. Their difference is never more than that of the wheels.
using RingSums = std::array<int, size_t{rings} * channels>;
using Offsets = std::array<cv::Point, size_t{spokes} * rings>;

Offsets offsetsFor(const cv::Matx22d& turn) {
    Offsets offsets;
    for (int ring = 0; ring < rings; ++ring)
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const double angle = 2 * CV_PI * spoke / spokes, radius = Portrait::partRadius * (ring + 0.8) / rings;
            offsets[ring * spokes + spoke] = turn * cv::Point2d(radius * std::cos(angle), radius * std::sin(angle));
        }
    return offsets;
}

Wheel wheelAt(const cv::Mat4b& picture, cv::Point centre, const Offsets& offsets) {
    Wheel wheel;
    for (size_t index = 0; index < offsets.size(); ++index)
        std::memcpy(&wheel[index * channels], picture(centre + offsets[index]).val, channels);
    return wheel;
}

RingSums sumsOf(const Wheel& wheel) {
    RingSums sums{};
    for (int ring = 0; ring < rings; ++ring)
        for (int spoke = 0; spoke < spokes; ++spoke)
            for (int channel = 0; channel < channels; ++channel)
                sums[ring * channels + channel] += wheel[(ring * spokes + spoke) * channels + channel];
    return sums;
}

template <class Values> int differenceOf(const Values& one, const Values& other) {
    int sum = 0;
    for (size_t index = 0; index < one.size(); ++index) sum += std::abs(one[index] - other[index]);
    return sum;
}

/// Its difference from a patch of its own mean colour.
int contrastOf(const Wheel& wheel) {
    const RingSums sums = sumsOf(wheel);
    Wheel flat;
    for (int channel = 0; channel < channels; ++channel) {
        int sum = 0;
        for (int ring = 0; ring < rings; ++ring) sum += sums[ring * channels + channel];
        for (size_t index = channel; index < flat.size(); index += channels)
            flat[index] = uchar(sum / (spokes * rings));
    }
    return differenceOf(wheel, flat);
}

template <class Visit> void forEachCentre(const cv::Mat4b& picture, int step, Visit visit) {
    for (int y = Portrait::margin; y < picture.rows - Portrait::margin; y += step)
        for (int x = Portrait::margin; x < picture.cols - Portrait::margin; x += step)
            if (picture(y, x)[3] >= solidAlpha / 2) visit(cv::Point(x, y));
}

struct Turn {
    cv::Matx22d shape;
    Offsets offsets;  ///< which read a part as it looks after the turn
};

std::vector<Turn> turnsOf(bool isMirrored, double mostTilt) {
    std::vector<Turn> turns;
    for (int spoke = 1 - spokes / 2; spoke <= spokes / 2; ++spoke) {
        const double angle = 2 * CV_PI * spoke / spokes, side = isMirrored ? -1 : 1;
        const cv::Matx22d shape(side * std::cos(angle), -std::sin(angle), side * std::sin(angle), std::cos(angle));
        if (std::abs(angle) <= mostTilt) turns.push_back({shape, offsetsFor(shape.t())});
    }
    return turns;
}

/// The search for one part, either as it is or mirrored.
struct Hunt {
    PartSighting best;
    const std::vector<Turn>* turns = nullptr;
    std::vector<Wheel> wheels;  ///< one for each turn
    RingSums sums{};
    int contrast = 0;
    int least = 0;  ///< the difference to beat

    Hunt(const BodyPart& part, const std::vector<Turn>& allowed) : turns(&allowed) {
        const Portrait::Rung& rung = part.portrait->rung(part.rung);
        for (const Turn& turn : allowed)
            wheels.push_back(wheelAt(rung.picture, rung.pixelAt(part.centre), turn.offsets));
        best.part = part;
        sums = sumsOf(wheels.front());
        least = contrast = contrastOf(wheels.front());
    }
};

}  // namespace

std::vector<BodyPart> partsOf(const Portrait& portrait, int rung, int count) {
    const Portrait::Rung& shown = portrait.rung(rung);
    // Edges count by how solid they are, since the outline alone is much the same all round a body.
    cv::Mat1f detail(shown.picture.size(), 0.F);
    forEachCentre(shown.picture, 1, [&](cv::Point at) {
        const auto stepOver = [&](cv::Point step) {
            return cv::norm(cv::Vec4i(shown.picture(at + step)) - cv::Vec4i(shown.picture(at - step)), cv::NORM_L1);
        };
        detail(at) = float((stepOver({1, 0}) + stepOver({0, 1})) * shown.picture(at)[3]);
    });
    cv::Mat1f around;
    cv::GaussianBlur(detail, around, {}, Portrait::partRadius / 2.0);
    around.setTo(0, detail == 0);
    std::vector<BodyPart> parts;
    while (std::ssize(parts) < count) {
        double most = 0;
        cv::Point centre;
        cv::minMaxLoc(around, nullptr, &most, nullptr, &centre);
        if (most <= 0) break;
        parts.push_back({&portrait, rung, shown.placeOf(centre)});
        cv::circle(around, centre, Portrait::partRadius, 0, cv::FILLED);
    }
    return parts;
}

std::vector<PartSighting> sightingsOf(const std::vector<BodyPart>& parts, const Portrait& portrait,
                                      const PartSearch& search) {
    const std::array turns{turnsOf(false, search.mostTilt), turnsOf(true, search.mostTilt)};
    const Offsets upright = offsetsFor(cv::Matx22d::eye());
    std::vector<Hunt> hunts;
    for (const BodyPart& part : parts)
        for (const std::vector<Turn>& side : turns) hunts.emplace_back(part, side);

    // From the coarsest rung, where a good match is cheap to find and then rules out most of the rest.
    for (int index = Portrait::coarsest; portrait.has(index); --index) {
        std::vector<Hunt*> open;
        for (Hunt& hunt : hunts)
            if (const int larger = index - hunt.best.part.rung;
                -search.rungsSmaller <= larger && larger <= search.rungsLarger)
                open.push_back(&hunt);
        if (open.empty()) continue;
        const Portrait::Rung& rung = portrait.rung(index);
        forEachCentre(rung.picture, searchStep, [&](cv::Point centre) {
            const Wheel wheel = wheelAt(rung.picture, centre, upright);
            const RingSums sums = sumsOf(wheel);
            for (Hunt* hunt : open) {
                // Rings whose sums differ by this share of the best so far all but never beat it.
                constexpr int hopeless = 2;
                if (hopeless * differenceOf(sums, hunt->sums) >= hunt->least) continue;
                for (size_t turn = 0; turn < hunt->wheels.size(); ++turn) {
                    const int difference = differenceOf(wheel, hunt->wheels[turn]);
                    if (difference >= hunt->least) continue;
                    hunt->least = difference;
                    hunt->best = {hunt->best.part, &portrait, rung.placeOf(centre),
                                  (*hunt->turns)[turn].shape * Portrait::scaleOf(hunt->best.part.rung - index),
                                  double(difference) / hunt->contrast};
                }
            }
        });
    }
    std::vector<PartSighting> sightings;
    for (const Hunt& hunt : hunts)
        if (hunt.best.portrait) sightings.push_back(hunt.best);
    return sightings;
}

}  // namespace cw
