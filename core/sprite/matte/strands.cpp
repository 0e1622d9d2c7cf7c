#include "core/sprite/matte/strands.h"

#include "core/sprite/matte/masks.h"
#include "core/sprite/statistics.h"

namespace cw {
namespace {

struct Tuft {
    std::vector<cv::Point> pixels;
    Ycc direction;  // unit, from the backdrop towards the hair's colour

    /// Whether the pixel can be a mix of the backdrop and the hair.
    [[nodiscard]] bool admits(const Plate& plate, cv::Point at) const {
        constexpr float lineTolerance = 0.2F;  // levels off the line for each level along it; chroma is blurred
        const Ycc delta = plate.smoothDeltaAt(at);
        return delta.offLine(direction) < 3 * float(plate.smoothNoise) + lineTolerance * delta.dot(direction);
    }
};

/// Pixels near a valley between two ridges, as in the thick of a tuft but not on a solid surface.
cv::Mat1b streaked(const cv::Mat1b& distance, int noise) {
    constexpr double leastValley = 0.1;  // of the ridges' height
    const cv::Mat1b filled = shrunk(grown(distance, 2), 2);
    return grown(filled - distance > filled * leastValley + noise / 2.0, 2);
}

/// Follows the loose strands into the mass that they come from, for as long as it is streaked and of their colour.
void growInward(const Plate& plate, const cv::Mat1b& bare, const cv::Rect& around, Tuft& tuft) {
    constexpr size_t mostGrowth = 4;  // times the loose part; a few spiky tips must not open up a head of solid hair
    cv::Mat1b open = streaked(plate.distance(around), plate.noise) & ~bare(around);
    for (const cv::Point at : tuft.pixels) open(at - around.tl()) = 0;
    const size_t most = mostGrowth * tuft.pixels.size();
    for (size_t index = 0; index < tuft.pixels.size() && tuft.pixels.size() < most; ++index)
        for (const cv::Point step : sideSteps) {
            const cv::Point next = tuft.pixels[index] + step;
            if (!around.contains(next) || !open(next - around.tl())) continue;
            open(next - around.tl()) = 0;
            if (tuft.admits(plate, next)) tuft.pixels.push_back(next);
        }
}

void paint(const Plate& plate, const cv::Mat1b& bare, const Tuft& tuft, cv::Mat4b& cutout) {
    constexpr double densestShare = 0.98;
    constexpr float faintest = 0.04F;  // alpha; ringing reaches this
    const Ycc weights = tuft.direction.sharpened().sharpened(), gauge = weights * (1 / weights.dot(tuft.direction));
    std::vector<float> strengths;
    strengths.reserve(tuft.pixels.size());
    for (const cv::Point at : tuft.pixels) strengths.push_back(plate.deltaAt(at).dot(gauge));
    const float reach = quantile(strengths, densestShare);
    if (reach < 3 * float(plate.noise)) return;
    const Ycc colour = colourAt(plate.backdrop, tuft.pixels.front()) + tuft.direction * reach;
    const auto unmix = [&](cv::Point at) {
        cutout(at) = colour.bgra(ramp(plate.deltaAt(at).dot(gauge) / reach, faintest, 1));
    };
    for (const cv::Point at : tuft.pixels) {
        unmix(at);
        for (const cv::Point step : sideSteps)
            if (cv::Rect({}, bare.size()).contains(at + step) && bare(at + step)) unmix(at + step);
    }
}

/// On black or white, the lit and shaded parts of a solid dark thing lie on the same line as a thin strand of it.
bool isLikeShading(const Plate& plate, const Tuft& tuft) {
    constexpr float leastChroma = 0.2F;
    if (plate.kind == BackdropKind::Coloured) return false;
    return plate.kind == BackdropKind::Black ||
           (tuft.direction.y < 0 && tuft.direction.chroma().length() < leastChroma);
}

}  // namespace

void unmixStrands(const Plate& plate, const cv::Mat1b& bare, float figureHeight, cv::Mat4b& cutout) {
    constexpr float thinInHeight = 100;  // a finger is thicker than twice this part of the figure
    constexpr int mostThin = 5;          // px of radius; a codec blurs no further
    constexpr size_t leastPixels = 12;
    constexpr double leastAgreeing = 0.8;  // of its pixels; an outlined sword is thin too, but has several colours
    const int thin = std::min(int(std::lround(figureHeight / thinInHeight)), mostThin);
    if (thin < 2) return;
    const cv::Mat1b figure = ~bare, body = grown(shrunk(figure, thin), thin + 2), loose = figure & ~body;
    for (const Region& cluster : regionsOf(grown(loose, thin + 1))) {
        Tuft tuft;
        Ycc sum;
        // Summed over the gaps too, since a strand's chroma has spread into them.
        cluster.forEachPixel([&](cv::Point at) {
            if (loose(at)) tuft.pixels.push_back(at);
            if (!body(at)) sum = sum + plate.deltaAt(at);
        });
        tuft.direction = sum.unit();
        const size_t all = tuft.pixels.size();
        if (all < leastPixels || isLikeShading(plate, tuft)) continue;
        std::erase_if(tuft.pixels, [&](cv::Point at) { return !tuft.admits(plate, at); });
        if (double(tuft.pixels.size()) < leastAgreeing * double(all)) continue;
        growInward(plate, bare, padded(cluster.box, 6 * thin) & cv::Rect({}, bare.size()), tuft);
        paint(plate, bare, tuft, cutout);
    }
}

}  // namespace cw
