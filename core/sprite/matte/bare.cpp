#include "core/sprite/matte/bare.h"

#include "core/sprite/statistics.h"

namespace cw {
namespace {

constexpr int ringingReach = 3;  // px that a codec's ripples spread from an edge

/// Pixels within noise of the backdrop. Beside a strong edge the noise is greater, by a share of that edge.
cv::Mat1b matchingPixels(const Plate& plate, const cv::Mat1b& strongestNear) {
    cv::Mat1b matching(plate.size());
    const auto noise = uchar(plate.noise), smoothNoise = uchar(plate.smoothNoise);
    // In 256ths of the edge. Less is given up on grey, which the shading of any metal passes through.
    const std::uint16_t ripple = plate.kind == BackdropKind::Grey ? 20 : 32;
    const int width = matching.cols;
    for (int y = 0; y < matching.rows; ++y) {
        const uchar *distance = plate.distance[y], *smooth = plate.smoothDistance[y], *strongest = strongestNear[y];
        uchar* __restrict out = matching[y];
        for (int x = 0; x < width; ++x) {
            const auto edge = uchar(std::max(strongest[x], noise) - noise);
            const bool close = distance[x] <= uchar(noise + uchar((edge * ripple) >> 8));
            const bool closeOnAverage = smooth[x] <= uchar(smoothNoise + (edge >> 1));  // smoothing spreads half of it
            out[x] = close && closeOnAverage ? 255 : 0;
        }
    }
    return matching;
}

/// Narrow valleys between two strong edges, such as the gaps in hair or between fingers.
cv::Mat1b slits(const Plate& plate, const cv::Mat1b& strongestNear) {
    constexpr int leastWall = 40;  // levels; a shaded fold in white cloth is fainter
    return shrunk(strongestNear, ringingReach) >= plate.noise + leastWall;
}

/// Levels from the backdrop up to which a stretch may be nothing but a blotch. A key colour is chosen to be far from
/// the character, so more can be given up.
int hazeLimit(const Plate& plate) {
    constexpr float aboveNoise = 9, shareOfKey = 0.12F;
    const float key = colourAt(plate.backdrop, {}).chroma().length();
    return plate.noise + int(aboveNoise + (plate.kind == BackdropKind::Coloured ? shareOfKey * key : 0));
}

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

/// Video models leave faint blotches and ghosts around a figure, and codecs leave blocks.
void addHaze(const Plate& plate, const cv::Mat1b& faint, float figureHeight, cv::Mat1b& bare) {
    const cv::Mat1b besideBare = grown(bare, 1);
    cv::Mat1b haze = bare.clone(), cloth(bare.size(), 0);
    for (const Region& region : regionsOf(faint & ~bare))
        if (region.overlap(besideBare) > 0)
            region.paint(isPaleCloth(plate, region, bare, figureHeight) ? cloth : haze, 255);
    const cv::Mat1b weak = (plate.distance <= hazeLimit(plate)) & ~grown(cloth, ringingReach);
    bare |= grownWithin(haze & ~bare, weak, ringingReach);
}

/// Crumbs of ringing and overshoot that are too strong for haze, but too weak and too thin to be the figure.
void addCrumbs(const Plate& plate, cv::Mat1b& bare) {
    constexpr int thinnestPart = 3;     // px of radius
    constexpr int strongestCrumb = 14;  // levels above noise
    const cv::Mat1b solid = grown(shrunk(~bare, thinnestPart), thinnestPart);
    bare |= ~solid & (grown(plate.distance, 1) <= plate.noise + strongestCrumb);
    // Loose ones can be twice as strong, since nothing holds them to the figure.
    const cv::Mat1b strong = plate.distance > plate.noise + 2 * strongestCrumb;
    for (const Region& island : regionsOf(~bare, Joins::SidesAndCorners))
        if (island.overlap(solid) == 0 && island.overlap(strong) == 0) island.paint(bare, 255);
}

/// Sharpening and ringing leave a thin pale fringe outside a dark outline, which on white passes for white cloth.
void addHalo(const Plate& plate, const cv::Mat1b& strongestNear, cv::Mat1b& bare) {
    constexpr double strongestHalo = 0.17;  // of the edge beside it
    const cv::Mat1b weak = (plate.distance <= strongestNear * strongestHalo + plate.noise) & ~bare;
    bare |= grownWithin(bare, weak & ~grown(shrunk(weak, ringingReach), ringingReach), ringingReach);
}

}  // namespace

cv::Mat1b findBare(const Plate& plate, float figureHeight, const OpensNearby& opensNearby) {
    const cv::Mat1b strongestNear = grown(plate.distance, ringingReach);
    const cv::Mat1b matching = matchingPixels(plate, strongestNear), faint = strongestNear <= hazeLimit(plate);
    // Only wide stretches are judged, so that the backdrop cannot seep in by a black outline or a break in a line.
    constexpr float inkLinesInHeight = 330;
    const int seep = plate.kind == BackdropKind::Black ? std::max(1, cvRound(figureHeight / inkLinesInHeight)) : 1;

    cv::Mat1b bare(plate.size(), 0);
    std::vector<Region> patches;
    for (Region& region : regionsOf(grown(shrunk(matching, seep), seep))) {
        if (region.touchesBorderOf(plate.size()) || plate.kind == BackdropKind::Coloured)
            region.paint(bare, 255);
        else
            patches.push_back(std::move(region));
    }
    if (!patches.empty()) {
        const GapJudge judge(plate, figureHeight, bare, grown(faint & ~matching, 1), opensNearby);
        for (const Region& patch : patches)
            if (judge.isGap(patch)) patch.paint(bare, 255);
    }
    addHaze(plate, faint, figureHeight, bare);
    bare |= grownWithin(bare, matching, 2);
    if (plate.kind == BackdropKind::White) addHalo(plate, strongestNear, bare);
    addCrumbs(plate, bare);
    if (plate.kind == BackdropKind::Black) return bare;

    const cv::Mat1b besideBare = grown(bare, 1);
    for (const Region& slit : regionsOf(matching & ~bare & slits(plate, strongestNear), Joins::SidesAndCorners))
        if (plate.kind == BackdropKind::Coloured || slit.overlap(besideBare) > 0) slit.paint(bare, 255);
    return bare;
}

}  // namespace cw
