#include "core/sprite/style/pixel_pockets.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

// Levels of luma. Blur from its walls dims a narrow pocket, and lightens their foot.
constexpr int whiteLuma = 215, fringeLuma = 165, wallLuma = 150;

struct Surroundings {
    double span = 0;
    int line = 0;  // px of a usual outline
    cv::Mat1b luma, outside, depth;
    cv::Mat1b isNearWall, isPale;
    int hips = 0;  // a row below which there are no eyes, teeth or collars
};

double shareOf(const cv::Mat1b& mask, const cv::Mat1b& within) {
    return cv::countNonZero(mask & within) / std::max(1.0, double(cv::countNonZero(within)));
}

/// White cloth and toe caps fade into shades, or lie under an outline on a bulge. A pocket has dark walls all round,
/// and is either open to the outside or a slit between two parts.
bool isPocket(const Region& patch, const Surroundings& scene) {
    constexpr double widest = 0.045, deepest = 0.09;           // of the figure's height
    constexpr double leastWalled = 0.95, mostOutlined = 0.15;  // of its rim
    constexpr double mostPale = 0.06, straightEdge = 0.4, openCrevice = 0.6, closedCrevice = 0.8;  // of a ring round it
    constexpr double upright = 1.3, clearLuma = 240;
    constexpr double inkLuma = 90, inked = 0.85;  // the share of its walls, if it is a sliver between locks of hair
    const int line = scene.line;
    if (patch.area > widest * scene.span * patch.box.height) return false;
    const cv::Rect shown = padded(patch.box, 5 * line) & cv::Rect({}, scene.luma.size());
    const cv::Mat1b own = patch.maskOf(shown), rim = grown(own, 1) & ~own, inside = ~scene.outside(shown);
    if (shareOf(scene.isNearWall(shown), rim) < leastWalled) return false;
    const double figure = shareOf(inside, grown(own, 3 * line) & ~grown(own, 3 * line / 2));
    const bool isShaded =
        shareOf(scene.isPale(shown), grown(own, 2 * line) & ~grown(own, (line + 1) / 2) & inside) > mostPale;
    double nearest = 0, lightest = 0;
    cv::minMaxLoc(scene.depth(shown), &nearest, nullptr, nullptr, nullptr, own);
    cv::minMaxLoc(scene.luma(shown), nullptr, &lightest, nullptr, nullptr, own);
    if (2 * nearest <= line + 1)
        return figure > (!isShaded && patch.box.height > 2 * patch.box.width ? straightEdge : openCrevice) &&
               std::sqrt(patch.area) < (isShaded ? 2.5 * line : widest * scene.span);
    if (patch.box.br().y <= scene.hips)
        return patch.area < 3 * line * line && nearest <= 3 * line && figure > closedCrevice &&
               shareOf(inside, grown(own, 5 * line) & ~grown(own, 3 * line)) > closedCrevice &&
               shareOf(scene.luma(shown) < inkLuma, grown(own, 2 * line) & ~grown(own, line / 2) & inside) > inked;
    return !isShaded && lightest >= clearLuma && patch.area >= 2 * line * line && figure > closedCrevice &&
           patch.box.height > upright * patch.box.width &&
           nearest < std::max<double>(deepest * scene.span, patch.box.height) &&
           shareOf(scene.depth(shown) <= 2 * line, rim) < mostOutlined;
}

}  // namespace

Patch withoutWhitePockets(const Patch& cutout, double span) {
    constexpr int mostTint = 40;        // levels; video bleeds the walls' colour into a pocket
    constexpr double lineShare = 0.01;  // of the figure's height
    constexpr double headShare = 0.45;  // even of a figure that is drawn with a large head
    if (cutout.picture.isNull()) return cutout;
    std::vector<cv::Mat1b> planes;
    cv::split(matView(cutout.picture), planes);
    Surroundings scene{
        span, std::max(2, cvRound(lineShare * span)), {}, planes[3] < 128, {}, {}, {}, cvRound(headShare * span)};
    cv::cvtColor(matView(cutout.picture), scene.luma, cv::COLOR_BGRA2GRAY);
    const cv::Mat most = cv::max(cv::Mat(cv::max(planes[0], planes[1])), cv::Mat(planes[2]));
    const cv::Mat least = cv::min(cv::Mat(cv::min(planes[0], planes[1])), cv::Mat(planes[2]));
    scene.isPale = (scene.luma > wallLuma) & (most - least < mostTint) & ~scene.outside;
    const std::vector<Region> whites = regionsOf((scene.luma > whiteLuma) & scene.isPale, Joins::SidesAndCorners);
    if (whites.empty()) return cutout;
    cv::Mat1b framed;
    cv::Mat1f depth;
    cv::copyMakeBorder(~scene.outside, framed, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
    cv::distanceTransform(framed, depth, cv::DIST_L2, 3);
    depth(cv::Rect({1, 1}, scene.luma.size())).convertTo(scene.depth, CV_8U);
    scene.isNearWall = grown((scene.luma < wallLuma) | scene.outside, scene.line - 1);
    cv::Mat1b pockets(scene.luma.size(), uchar(0));
    for (const Region& patch : whites)
        if (isPocket(patch, scene)) patch.paint(pockets, 255);
    Patch cleared = cutout;
    matView(cleared.picture).setTo(0, grownWithin(pockets, (scene.luma > fringeLuma) | pockets, (scene.line + 1) / 2));
    return cleared;
}

}  // namespace cw
