#include "core/sprite/matte/shadow.h"

#include "core/sprite/matte/hard_shadow.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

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
    // A shadow's blur grows with the figure. Over the figure's height in px, these give the most that it changes
    // across 2 px: in shares of the backdrop's luma, and of its own darkness, all of which an edge gains at once.
    constexpr float steepestFade = 17, fadeChange = 150;
    constexpr float leastFadingRim = 0.1F;  // of a region's rim
    constexpr float highestFoot = 0.2F;     // of the figure's height: a shadow reaches lower than this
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
        const bool reachesGround = float(ground.soles - region.box.br().y) < highestFoot * ground.figureHeight;
        if (reachesGround && float(region.overlap(fading)) > leastFadingRim * float(region.overlap(rim)))
            region.paint(found, 255);
    }
    dropRisingRows(ground, found);
    shadow |= grownWithin(found, calm, leak + 1) & ground.dim;
}

/// Flat scraps of a shadow's colour that lie apart from the figure: beside the rest of it, or below a leap.
void markOffcuts(const Ground& ground, cv::Mat1b& shadow) {
    const cv::Mat1b beside = grown(shadow, 1);
    for (const Region& scrap : regionsOf(~(ground.bare | shadow)))
        if (scrap.box.y > 0 && scrap.box.width > scrap.box.height && 4 * scrap.overlap(ground.dim) > 3 * scrap.area &&
            (scrap.overlap(beside) > 0 || scrap.box.y >= ground.soles))
            scrap.paint(shadow, 255);
}

/// The backdrop takes the shadow's colour, which is carried a few pixels under the edges of the feet.
void paintIntoBackdrop(Plate& plate, const Ground& ground, const cv::Mat1b& shadow) {
    constexpr int carry = 4;  // px: the blurred edge of a foot, and the smoothing's reach
    const cv::Rect box = padded(cv::boundingRect(shadow), 2 * carry) & cv::Rect({}, shadow.size());
    plate.takeAsBackdrop(box + ground.area.tl(), shadow(box), shadow(box) | ground.bare(box), carry);
}

}  // namespace

std::optional<float> hardShadowTone(const Plate& plate, const cv::Rect& body) {
    constexpr float faintestHardTone = 0.94F;
    constexpr double mostSoftShare = 0.6;
    const Ground ground = groundUnder(plate, body);
    const std::vector<Region> wings = sureWings(ground, freeLyingRuns(ground));
    if (wings.empty()) return {};
    cv::Mat1b soft(ground.area.size(), 0);
    markSoftShadow(ground, soft);
    float darkest = 1;
    for (const Region& wing : wings)
        if (wing.overlap(soft) < mostSoftShare * wing.area) darkest = std::min(darkest, ground.toneOf(wing));
    return darkest < faintestHardTone ? std::optional(darkest) : std::nullopt;
}

void absorbShadow(Plate& plate, const cv::Rect& body, std::optional<float> hardTone) {
    if (plate.kind == BackdropKind::Black) return;
    const Ground ground = groundUnder(plate, body);
    cv::Mat1b shadow(ground.area.size(), 0);
    markSoftShadow(ground, shadow);
    const cv::Mat1b free = freeLyingRuns(ground);
    markCrispEnds(ground, free, shadow);
    if (plate.kind == BackdropKind::Coloured) markKeyShadow(ground, shadow);
    if (hardTone) markHardShadow(ground, free, *hardTone, shadow);
    // The shadow's own rim, where no foot is near.
    shadow |= grownWithin(shadow, ground.dim & shrunk(ground.dim | ground.bare, 3), 3);
    markOffcuts(ground, shadow);
    if (cv::countNonZero(shadow) > 0) paintIntoBackdrop(plate, ground, shadow);
}

cv::Mat1b shadeIn(const Plate& plate, const Planes& unshaded) {
    cv::Mat1b shade(plate.size(), 0);
    forEachSetPixel(plate.backdrop[0] != unshaded[0], [&](cv::Point at) {
        shade(at) =
            cv::saturate_cast<uchar>(255 * (1 - toneAgainst(colourAt(plate.backdrop, at), colourAt(unshaded, at))));
    });
    cv::GaussianBlur(shade, shade, {5, 5}, 0);
    return shade;
}

void putShadeUnder(const cv::Mat1b& shade, cv::Mat4b& cutout) {
    constexpr int half = 127;
    forEachSetPixel(shade > 1, [&](cv::Point at) {
        cv::Vec4b& pixel = cutout(at);
        const int own = pixel[3], both = std::min(own + (255 - own) * shade(at) / 255, own > half ? 255 : half);
        pixel = pixel * (double(own) / both);
        pixel[3] = uchar(both);
    });
}

}  // namespace cw
