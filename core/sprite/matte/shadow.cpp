#include "core/sprite/matte/shadow.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr float darkestTone = 0.2F;  // below this, it is ink or a black shoe

/// How light a colour is, as a share of the backdrop.
float toneOf(Ycc colour, Ycc backdrop) {
    return colour.dot(backdrop) / std::max(1.F, backdrop.dot(backdrop));
}

/// The rows in which a ground shadow can lie, in their own coordinates.
struct Ground {
    const Plate& plate;
    cv::Rect area;
    float figureHeight;
    int soles;       // the row of the figure's lowest point
    cv::Mat1b bare;  // as light as the backdrop
    cv::Mat1b dim;   // the backdrop's colour, darkened

    [[nodiscard]] float toneAt(cv::Point at) const {
        return toneOf(colourAt(plate.smooth, at + area.tl()), colourAt(plate.backdrop, at + area.tl()));
    }

    /// Whether the backdrop shows here, or the picture has ended below.
    [[nodiscard]] bool isOpen(cv::Point at) const {
        constexpr float ripple = 0.055F;  // of tone, that sharpening leaves beside an edge
        return at.y >= area.height || (at.y >= 0 && std::abs(toneAt(at) - 1) < ripple);
    }
};

Ground groundUnder(const Plate& plate, const cv::Rect& body) {
    const cv::Rect area = shadowZone(body, {{}, plate.size()});
    Ground ground{plate,
                  area,
                  float(body.height),
                  body.br().y - area.y,
                  plate.smoothDistance(area) <= plate.smoothNoise,
                  cv::Mat1b(area.size(), 0)};
    // Cartoon shadows lean towards blue, but less so than jeans.
    constexpr float tintPerLevel = 0.4F, mostTint = 14;  // levels
    forEachSetPixel(~ground.bare, [&](cv::Point at) {
        const Ycc colour = colourAt(plate.smooth, at + area.tl()), backdrop = colourAt(plate.backdrop, at + area.tl());
        const float tone = toneOf(colour, backdrop);
        const float tint = (colour - backdrop * tone).length();
        if (tint > float(plate.smoothNoise) + mostTint || tone >= 1 || tone < darkestTone) return;
        if (tint < float(plate.smoothNoise) + std::min(mostTint, tintPerLevel * (colour - backdrop).length()))
            ground.dim(at) = 255;
    });
    return ground;
}

/// On a key colour nothing but shadow is that colour darkened, unless it climbs the legs, as green trousers do.
void markKeyShadow(const Ground& ground, cv::Mat1b& shadow) {
    constexpr float darkestKeyTone = 0.45F, faintestKeyTone = 0.94F;
    cv::Mat1b candidates(shadow.size(), 0), light = ground.bare.clone();
    forEachSetPixel(ground.dim, [&](cv::Point at) {
        const float tone = ground.toneAt(at);
        if (tone >= darkestKeyTone) (tone > faintestKeyTone ? light : candidates)(at) = 255;
    });
    const cv::Mat1b nearLight = grown(light, 3);
    cv::Mat1b found(shadow.size(), 0);
    // Shrunk first, since the blurred edge of every dark shape passes the colour test.
    for (const Region& region : regionsOf(shrunk(candidates | light, 2) & candidates))
        if (region.box.y > 0 && region.box.width > region.box.height && region.overlap(nearLight) > 0)
            region.paint(found, 255);
    const cv::Mat1b calm = ground.plate.slope(ground.area) <= 4 * ground.plate.smoothNoise;
    shadow |= found | grownWithin(found, candidates & calm, 2);
}

/// A shadow lies flat, so its darkness dies away upwards. From the row where it stops doing so, it is a grey leg.
void dropRisingRows(const Ground& ground, cv::Mat1b& found) {
    constexpr float fadedShare = 0.3F;  // of the darkest row
    std::vector<int> darkness(found.rows, 0);
    const cv::Mat1b distance = ground.plate.smoothDistance(ground.area);
    forEachSetPixel(found, [&](cv::Point at) { darkness[at.y] += distance(at); });
    const auto darkest = std::ranges::max_element(darkness);
    for (int row = int(darkest - darkness.begin()); row >= 2; --row)
        if (float(darkness[row]) < fadedShare * float(*darkest) && darkness[row - 2] >= darkness[row] * 9 / 10) {
            found.rowRange(0, row) = 0;
            return;
        }
}

/// A soft shadow fades into the backdrop, where a grey leg ends in an edge.
void markSoftShadow(const Ground& ground, cv::Mat1b& shadow) {
    constexpr float steepestFade = 17;  // backdrop lumas lost over the figure's height, at the steepest point, x 2 px
    constexpr float leastFadingRim = 0.1F;  // of a region's rim
    constexpr float fadeChange = 150;       // likewise, in shares of its own darkness: an edge gains all of it at once
    const float mostChange = fadeChange / ground.figureHeight;
    const Plate& plate = ground.plate;
    const float luma = plate.backdrop[0](ground.area.tl());
    const float mostSlope = float(plate.smoothNoise) + std::min(steepestFade * luma / ground.figureHeight, luma / 6);
    const cv::Mat1b calm =
        (ground.dim | ground.bare) & (plate.slope(ground.area) <= mostSlope) &
        (plate.slope(ground.area) <= plate.smoothDistance(ground.area) * mostChange + plate.smoothNoise);
    // Shrunk, so that it cannot leak through the spot where a shoe's tone meets the shadow's.
    const int leak = std::max(1, int(ground.figureHeight / 200));
    const cv::Mat1b wide = shrunk(calm, leak), inner = wide & ground.dim;
    const cv::Mat1b rim = inner & ~shrunk(inner, 1), fading = grown(wide & ground.bare, 1);
    cv::Mat1b found(shadow.size(), 0);
    for (const Region& region : regionsOf(inner)) {
        const bool reachesGround = float(ground.soles - region.box.br().y) < 0.2F * ground.figureHeight;
        if (reachesGround && float(region.overlap(fading)) > leastFadingRim * float(region.overlap(rim)))
            region.paint(found, 255);
    }
    dropRisingRows(ground, found);
    shadow |= grownWithin(found, calm, leak + 1) & ground.dim;
}

/// Thin upright runs of dim pixels with backdrop above and below: where a flat shadow lies clear of the feet.
cv::Mat1b freeLyingRuns(const Ground& ground) {
    constexpr float thickest = 0.09F, highest = 0.06F;  // of the figure's height
    const cv::Mat1b dimByColumn = ground.dim.t();
    cv::Mat1b free(ground.dim.size(), 0);
    for (const auto& [x, top, bottom] : runsOf(dimByColumn)) {
        if (float(bottom - top) > thickest * ground.figureHeight + 2) continue;
        if (float(ground.soles - bottom) > highest * ground.figureHeight) continue;
        if (ground.isOpen({x, top - 1}) && ground.isOpen({x, bottom}))
            free(cv::Range(top, bottom), cv::Range(x, x + 1)) = 255;
    }
    return free;
}

/// Follows each row of `wing` sideways, under the feet, until an edge or a tone darker than the shadow's stops it.
void markAlongRows(const Ground& ground, const Region& wing, float tone, cv::Mat1b& shadow) {
    // A grey toe cap has a sole below it, and a shadow has only the ground.
    const auto liesOnGround = [&](cv::Point at) {
        while (at.y < shadow.rows && ground.dim(at)) ++at.y;
        return ground.isOpen(at);
    };
    constexpr float mostStep = 0.045F, darkerMargin = 0.06F;  // tones
    for (const Run& run : wing.runs)
        for (const int step : {-1, 1})
            for (cv::Point at(step < 0 ? run.left - 1 : run.right, run.y);
                 at.x > 0 && at.x < shadow.cols - 1 && ground.dim(at); at.x += step) {
                const float change = ground.toneAt(at + cv::Point(1, 0)) - ground.toneAt(at - cv::Point(1, 0));
                if (std::abs(change) > 2 * mostStep || ground.toneAt(at) < tone - darkerMargin || !liesOnGround(at))
                    break;
                shadow(at) = 255;
            }
    wing.paint(shadow, 255);
}

float toneOf(const Ground& ground, const Region& wing) {
    std::vector<float> tones;
    wing.forEachPixel([&](cv::Point at) { tones.push_back(ground.toneAt(at)); });
    return quantile(tones, 0.05);
}

/// Long and flat beyond what the toe of a shoe can be.
bool isSurelyShadow(const Ground& ground, const Region& wing) {
    constexpr float leastLength = 0.08F;      // of the figure's height
    constexpr int leastFlatness = 4;          // length over mean thickness; a toe has about 2
    constexpr float leastThickness = 0.013F;  // of the figure's height; the outline of a white sole is thinner
    const int length = wing.box.width;
    return float(wing.area) >= leastThickness * ground.figureHeight * float(length) &&
           float(length) >= leastLength * ground.figureHeight && length * length >= leastFlatness * wing.area &&
           length >= 2 * wing.box.height;
}

void markHardShadow(const Ground& ground, float hardTone, cv::Mat1b& shadow) {
    constexpr float toneMargin = 0.15F;
    for (const Region& wing : regionsOf(freeLyingRuns(ground))) {
        const float tone = toneOf(ground, wing);
        if (isSurelyShadow(ground, wing) || (tone > hardTone - toneMargin && 2 * wing.box.width > wing.box.height))
            markAlongRows(ground, wing, std::min(tone, hardTone), shadow);
    }
}

/// A cast shadow fades at its far end, and grows darker and crisper towards the foot.
void markCrispEnds(const Ground& ground, cv::Mat1b& shadow) {
    constexpr double steepestEnd = 0.13;  // of the backdrop's luma, across 2 px; the edge of a paw in it is steeper
    const cv::Mat1b soft = shadow.clone();
    const double mostSlope = steepestEnd * ground.plate.backdrop[0](ground.area.tl());
    for (const Region& wing : regionsOf(freeLyingRuns(ground) & (ground.plate.slope(ground.area) <= mostSlope)))
        if (4 * wing.overlap(soft) >= wing.area) markAlongRows(ground, wing, toneOf(ground, wing), shadow);
}

/// Flat scraps of a shadow's colour that are left lying apart from the figure.
void markOffcuts(const Ground& ground, cv::Mat1b& shadow) {
    const cv::Mat1b beside = grown(shadow, 1);
    for (const Region& scrap : regionsOf(~(ground.bare | shadow)))
        if (scrap.box.y > 0 && scrap.box.width > scrap.box.height && 4 * scrap.overlap(ground.dim) > 3 * scrap.area &&
            scrap.overlap(beside) > 0)
            scrap.paint(shadow, 255);
}

/// The backdrop takes the shadow's colour, which is carried a few pixels under the edges of the feet.
void paintIntoBackdrop(Plate& plate, const Ground& ground, const cv::Mat1b& shadow) {
    constexpr int carry = 4;  // px: the blurred edge of a foot, and the smoothing's reach
    const cv::Rect box = padded(cv::boundingRect(shadow), 2 * carry) & cv::Rect({}, shadow.size());
    const cv::Rect inPlate = box + ground.area.tl();
    const cv::Mat1b known = shadow(box) | ground.bare(box), beside = grown(shadow(box), carry) & ~known;
    const auto summed = [](const cv::Mat& plane) {
        cv::Mat1w sums;
        cv::boxFilter(plane, sums, CV_16U, {2 * carry + 1, 2 * carry + 1}, {-1, -1}, false);
        return sums;
    };
    const cv::Mat1w count = summed(known & 1);
    for (int plane = 0; plane < 3; ++plane) {
        const cv::Mat1b seen = plate.smooth.at(plane)(inPlate);
        cv::Mat1b backdrop = plate.backdrop.at(plane)(inPlate);
        const cv::Mat1w sum = summed(seen & known);
        forEachSetPixel(beside, [&](cv::Point at) { backdrop(at) = uchar((sum(at) + count(at) / 2) / count(at)); });
        seen.copyTo(backdrop, shadow(box));
    }
    plate.remeasure(inPlate);
    plate.distance(inPlate).setTo(0, shadow(box));
}

}  // namespace

cv::Rect shadowZone(const cv::Rect& body, const cv::Rect& extent) {
    constexpr float highestShadow = 0.35F;  // of the figure's height; seen from above, it lies behind the legs
    const int top = std::max(extent.y, body.br().y - int(highestShadow * float(body.height)) - 1);
    return {cv::Point(extent.x, top), extent.br()};
}

std::optional<float> hardShadowTone(const Plate& plate, const cv::Rect& body) {
    constexpr float faintestHardTone = 0.94F;
    constexpr double mostSoftShare = 0.6;
    const Ground ground = groundUnder(plate, body);
    std::vector<Region> wings = regionsOf(freeLyingRuns(ground));
    std::erase_if(wings, [&](const Region& wing) { return !isSurelyShadow(ground, wing); });
    if (wings.empty()) return {};
    cv::Mat1b soft(ground.area.size(), 0);
    markSoftShadow(ground, soft);
    float darkest = 1;
    for (const Region& wing : wings)
        if (wing.overlap(soft) < mostSoftShare * wing.area) darkest = std::min(darkest, toneOf(ground, wing));
    return darkest < faintestHardTone ? std::optional(darkest) : std::nullopt;
}

void absorbShadow(Plate& plate, const cv::Rect& body, std::optional<float> hardTone) {
    if (plate.kind == BackdropKind::Black) return;
    const Ground ground = groundUnder(plate, body);
    cv::Mat1b shadow(ground.area.size(), 0);
    markSoftShadow(ground, shadow);
    markCrispEnds(ground, shadow);
    if (plate.kind == BackdropKind::Coloured) markKeyShadow(ground, shadow);
    if (hardTone) markHardShadow(ground, *hardTone, shadow);
    if (cv::countNonZero(shadow) == 0) return;
    // The shadow's own rim, where no foot is near.
    shadow |= grownWithin(shadow, ground.dim & shrunk(ground.dim | ground.bare, 3), 3);
    markOffcuts(ground, shadow);
    paintIntoBackdrop(plate, ground, shadow);
}

}  // namespace cw
