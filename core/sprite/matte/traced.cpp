#include "core/sprite/matte/traced.h"

#include "core/sprite/matte/edge.h"
#include "core/sprite/matte/graph_cut.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// From 0 to 255, over about one of the tracing's pixels.
cv::Mat1b enlarged(const Tracing& tracing, const cv::Rect& extent) {
    const cv::Rect shown = padded({extent.tl() / tracing.factor, extent.size() / tracing.factor}, 2);
    cv::Mat1b large;
    cv::resize(tracing.figure.maskOf(shown), large, {}, tracing.factor, tracing.factor, cv::INTER_LINEAR);
    return large(extent - shown.tl() * tracing.factor);
}

cv::Mat1b figureIn(const cv::Mat4b& picture, const cv::Mat1b& guide, int factor, float tolerance) {
    constexpr float stiffness = 8, guideOdds = 1.5F, toleranceOdds = 3;
    const cv::Mat1b rough = guide > 127, inner = shrunk(rough, factor), outer = grown(rough, factor + 1);
    ColourShares figure, backdrop;
    figure.add(picture, shrunk(rough, factor / 4), 1);
    backdrop.add(picture, grown(outer, 3 * factor) & ~outer, 1);
    cv::Mat1f odds;
    guide.convertTo(odds, CV_32F, 2 * guideOdds / 255, -guideOdds - toleranceOdds * tolerance);
    odds += colourOdds(picture, figure, backdrop);
    cv::Mat1b found = cutGraph(picture, odds, outer & ~inner, inner, stiffness);
    // Texture in the scenery frays the outline by a pixel.
    if (factor > 2) cv::medianBlur(found, found, 5);
    for (const Region& scrap : regionsOf(found, Joins::SidesAndCorners))
        if (2 * scrap.overlap(rough) < scrap.area) scrap.paint(found, 0);
    return found;
}

}  // namespace

void cutAlong(const Tracing& tracing, const Scene& scene, float tolerance, cv::Mat4b& cutout) {
    constexpr int mixedRim = 2;  // px outside the outline that hold some of the figure's colour
    const cv::Mat4b picture = cutout.clone();
    const cv::Mat1b figure = figureIn(picture, enlarged(tracing, scene.extent), tracing.factor, tolerance);
    const cv::Mat1b bare = ~figure, scenery = shrunk(bare, mixedRim);
    const cv::Rect all({}, bare.size());
    Plate plate(picture, scene.extent, scene.backdrop);
    plate.takeAsBackdrop(all, scenery, scenery, deepestMix + 1);
    plate.kind = BackdropKind::Coloured;
    plate.noise = plate.smoothNoise = 8;  // levels by which scenery differs from its guess a few pixels on
    cutout.setTo(cv::Scalar(), bare);
    unmixEdges(plate, bare, cutout);
    // The guess is poor further in, where it would make holes of colours that the scenery also has.
    picture.copyTo(cutout, shrunk(figure, mixedRim));
    featherFaintEdges(plate, bare, picture, all, grown(figure, 1) & grown(bare, mixedRim), cutout);
}

}  // namespace cw
