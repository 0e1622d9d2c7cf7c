#include "core/sprite/matte/bare.h"

#include "core/sprite/matte/haze.h"

#include <optional>

namespace cw {
namespace {

/// Pixels within noise of the backdrop. Beside a strong edge the noise is greater, by a share of that edge.
cv::Mat1b matchingPixels(const Plate& plate, const cv::Mat1b& strongestNear) {
    cv::Mat1b matching(plate.size());
    const auto noise = uchar(plate.noise), smoothNoise = uchar(plate.smoothNoise);
    // In 256ths of the edge. Less is given up on grey, which metal passes through, and on black, which ink is near.
    const std::uint16_t ripple = plate.kind == BackdropKind::Black ? 14 : (plate.kind == BackdropKind::Grey ? 20 : 32);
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

}  // namespace

cv::Mat1b findBare(const Plate& plate, float figureHeight, const OpensNearby& opensNearby) {
    const cv::Mat1b strongestNear = grown(plate.distance, ringingReach);
    const cv::Mat1b matching = matchingPixels(plate, strongestNear);
    // Only wide stretches are judged, so that the backdrop cannot seep in by a black outline or a break in a line.
    constexpr float inkLinesInHeight = 330;
    const int seep = plate.kind == BackdropKind::Black ? std::max(1, cvRound(figureHeight / inkLinesInHeight)) : 1;

    cv::Mat1b bare(plate.size(), 0);
    std::vector<Region> patches;
    for (Region& region : regionsOf(opened(matching, seep))) {
        if (region.touchesBorderOf(plate.size()) || plate.kind == BackdropKind::Coloured)
            region.paint(bare, 255);
        else
            patches.push_back(std::move(region));
    }
    std::optional<GapJudge> judge;  // slow to set up, and most frames have nothing to ask it
    const cv::Mat1b outside = bare.clone();
    const auto isGap = [&](const Region& patch) {
        if (!judge) judge.emplace(plate, figureHeight, outside, opensNearby);
        return judge->isGap(patch);
    };
    for (const Region& patch : patches)
        if (isGap(patch)) patch.paint(bare, 255);
    addHaze(plate, strongestNear, figureHeight, bare);
    bare |= grownWithin(bare, matching, 2);
    tidyFringe(plate, strongestNear, bare);
    if (plate.kind == BackdropKind::Black) return bare;

    constexpr float leastLoneSlit = 0.08F;  // of the figure's height: between legs that touch at the feet
    const cv::Mat1b besideBare = grown(bare, 1);
    for (const Region& slit : regionsOf(matching & ~bare & slits(plate, strongestNear), Joins::SidesAndCorners))
        if (plate.kind == BackdropKind::Coloured || slit.overlap(besideBare) > 0 ||
            (float(slit.box.height) > leastLoneSlit * figureHeight && isGap(slit)))
            slit.paint(bare, 255);
    return bare;
}

}  // namespace cw
