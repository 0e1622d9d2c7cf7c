#include "core/sprite/matte/haze.h"

#include "core/sprite/statistics.h"

namespace cw {
namespace {

/// White cloth on white is as faint as a blotch in the backdrop, but is wide and ends in a step.
bool isPaleCloth(const Plate& plate, const Region& faint, const cv::Mat1b& bare, float figureHeight) {
    constexpr float leastSide = 0.012F, wideSide = 0.06F;  // of the figure's height
    constexpr int leastStrength = 4,
                  leastWideStrength = 2;  // levels above noise; a codec's blocks are small and crisp too
    constexpr float leastStep = 0.7F;     // of its strength, lost across its rim
    constexpr int rimWidth = 2;           // px each way
    const float side = std::sqrt(float(faint.area)) / figureHeight;
    if (side < leastSide || faint.touchesBorderOf(bare.size())) return false;
    Ycc sum;
    faint.forEachPixel([&](cv::Point at) { sum = sum + plate.deltaAt(at); });
    const Ycc mean = sum * (1 / float(faint.area));
    const cv::Rect inner = padded({{}, bare.size()}, -rimWidth - 1);
    std::vector<float> steps;
    faint.forEachPixel([&](cv::Point at) {
        for (const cv::Point out : sideSteps)
            if (inner.contains(at) && bare(at + out))
                steps.push_back(
                    (plate.smoothDeltaAt(at - out * rimWidth) - plate.smoothDeltaAt(at + out * (rimWidth + 1)))
                        .dot(mean.unit()));
    });
    return mean.length() >= float(plate.smoothNoise + (side < wideSide ? leastStrength : leastWideStrength)) &&
           median(steps) >= leastStep * mean.length();
}

/// Sharpening and ringing leave a thin pale fringe outside a dark outline, which on white passes for white cloth.
void addHalo(const Plate& plate, const cv::Mat1b& strongestNear, cv::Mat1b& bare) {
    constexpr double strongestHalo = 0.17;  // of the edge beside it
    const cv::Mat1b weak = (plate.distance <= strongestNear * strongestHalo + plate.noise) & ~bare;
    bare |= grownWithin(bare, weak & ~opened(weak, ringingReach), ringingReach);
}

/// Where pale cloth meets a strong colour, a ribbon of it passes for ringing. It is no valley, as a true slit is.
void closeRibbons(const Plate& plate, const cv::Mat1b& strongestNear, cv::Mat1b& bare) {
    constexpr double leastLevel = 0.6;  // of the weaker wall
    const cv::Mat1b between = shrunk(grown(~bare, ringingReach), ringingReach),
                    walls = shrunk(strongestNear, ringingReach);
    const cv::Mat1b cloth = shrunk(~bare & (plate.distance <= 3 * hazeLimit(plate)), ringingReach);
    forEachSetPixel(between & bare & grown(cloth, 3 * ringingReach), [&](cv::Point at) {
        if (plate.distance(at) > plate.noise && plate.distance(at) >= leastLevel * walls(at)) bare(at) = 0;
    });
}

/// Crumbs of ringing and overshoot that are too strong for haze, but too weak and too thin to be the figure.
void addCrumbs(const Plate& plate, cv::Mat1b& bare) {
    constexpr int thinnestPart = 3;     // px of radius
    constexpr int strongestCrumb = 14;  // levels above noise
    const cv::Mat1b solid = opened(~bare, thinnestPart);
    bare |= ~solid & (grown(plate.distance, 1) <= plate.noise + strongestCrumb);
    // Loose ones can be twice as strong, since nothing holds them to the figure.
    const cv::Mat1b strong = plate.distance > plate.noise + 2 * strongestCrumb;
    for (const Region& island : regionsOf(~bare, Joins::SidesAndCorners))
        if (island.overlap(solid) == 0 && island.overlap(strong) == 0) island.paint(bare, 255);
}

}  // namespace

int hazeLimit(const Plate& plate) {
    constexpr float aboveNoise = 9, shareOfKey = 0.12F;
    const float key = colourAt(plate.backdrop, {}).chroma().length();
    return plate.noise + int(aboveNoise + (plate.kind == BackdropKind::Coloured ? shareOfKey * key : 0));
}

void addHaze(const Plate& plate, const cv::Mat1b& strongestNear, float figureHeight, cv::Mat1b& bare) {
    const cv::Mat1b besideBare = grown(bare, 1);
    cv::Mat1b haze = bare.clone(), cloth(bare.size(), 0);
    for (const Region& region : regionsOf((strongestNear <= hazeLimit(plate)) & ~bare))
        if (region.overlap(besideBare) > 0)
            region.paint(isPaleCloth(plate, region, bare, figureHeight) ? cloth : haze, 255);
    const cv::Mat1b weak = (plate.distance <= hazeLimit(plate)) & ~grown(cloth, ringingReach);
    bare |= grownWithin(haze & ~bare, weak, ringingReach);
}

void tidyFringe(const Plate& plate, const cv::Mat1b& strongestNear, cv::Mat1b& bare) {
    if (plate.kind == BackdropKind::White) addHalo(plate, strongestNear, bare);
    closeRibbons(plate, strongestNear, bare);
    addCrumbs(plate, bare);
}

}  // namespace cw
