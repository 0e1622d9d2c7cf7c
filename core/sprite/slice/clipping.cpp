#include "core/sprite/slice/clipping.h"

#include "core/media/mat_view.h"
#include "core/sprite/slice/checker_cut.h"

#include <random>

namespace cw {
namespace {

/// The matte measures the backdrop's grain at a distance from the figure, so new backdrop must have the same.
QImage paperFrom(const cv::Mat4b& picture, const cv::Mat1b& bare, const cv::Vec4b& colour) {
    constexpr int side = 61;  // px
    std::vector<cv::Vec4b> samples;
    forEachSetPixel(bare, [&](cv::Point at) { samples.push_back(picture(at)); });
    if (samples.empty()) samples = {colour};
    QImage paper(side, side, QImage::Format_ARGB32);
    std::minstd_rand random;
    for (cv::Vec4b& pixel : matView(paper)) pixel = samples[random() % samples.size()];
    return paper;
}

/// Coloured or light, where dirt is dull, and clear of the ripples around the body.
bool isSpark(const Shape& piece, const Shape& body, const cv::Vec4b& paper) {
    constexpr int leastArea = 3, leastGap = 3, leastStrength = 48;  // px, px and levels
    return piece.inkArea >= leastArea && levelsApart(piece.colour, paper) >= leastStrength &&
           (!isGrey(piece.colour) || piece.colour[1] > paper[1]) && distanceBetween(piece, body) >= leastGap;
}

/// Each pixel is taken for a mix of the backdrop and the spark's strongest colour.
Patch cutSpark(const Page& page, const Shape& spark, const cv::Vec4b& paper) {
    QImage picture(spark.box().width, spark.box().height, QImage::Format_ARGB32);
    picture.fill(0);
    cv::Mat4b pixels = matView(picture);
    const Ycc backdrop = Ycc::fromBgr(paper);
    const float solid = (Ycc::fromBgr(spark.colour) - backdrop).length();
    spark.region.forEachPixel([&](cv::Point at) {
        const Ycc delta = Ycc::fromBgr(page.picture(at)) - backdrop;
        const float alpha = std::clamp(delta.length() / solid, 0.01F, 1.F);
        pixels(at - spark.box().tl()) = (backdrop + delta * (1 / alpha)).bgra(alpha);
    });
    return {picture, toQt(spark.box()).topLeft()};
}

}  // namespace

Clipping clip(const Page& page, const Drawing& drawing) {
    constexpr int reachesInHeight = 7;  // how far a glow or a soft shadow spreads beyond the ink
    constexpr int softEdge = 2;         // px
    const cv::Rect& body = drawing.body.box();
    cv::Rect drawn = body;
    for (const Shape& piece : drawing.loose) drawn |= piece.box();
    const int reach = std::clamp(std::max(body.width, body.height) / reachesInHeight, softEdge, 250);
    const cv::Rect area = padded(drawn, reach) & cv::Rect({}, page.ink.size());
    cv::Mat1b own = maskOf(drawing.body.region, area);
    for (const Shape& piece : drawing.loose) own |= maskOf(piece.region, area);
    const cv::Mat1b fromOwn = depthIn(~own, 255);
    const cv::Mat1b fromOthers = depthIn(own | ~(page.ink(area) | page.unwanted(area)), 255);
    const cv::Mat1b kept =
        own | ((fromOwn <= reach) & (fromOwn < fromOthers) & ((fromOthers > softEdge) | (fromOwn == 1)));

    QImage picture(area.width, area.height, QImage::Format_ARGB32);
    cv::Mat4b pixels = matView(picture);
    page.picture(area).copyTo(pixels);
    QImage paper(1, 1, QImage::Format_ARGB32);
    paper.fill(0);
    std::vector<Patch> sparks;
    if (page.checker) {
        cutFromChecker(*page.checker, area, body - area.tl(), ~(own & page.ink(area)), pixels);
    } else if (!page.isTransparent) {
        const Backdrop& panel =
            *std::ranges::max_element(page.panels, {}, [&](const Backdrop& one) { return (one.area & body).area(); });
        // A gradient is levelled, since the frame may reach past the sheet.
        const cv::Vec4b colour = panel.at(middleOf(body)).bgra(1);
        const cv::Mat4b field = paintedField(panel, area);
        forEachSetPixel(~page.ink(area), [&](cv::Point at) {
            pixels(at) = cv::Vec4i(pixels(at)) + cv::Vec4i(colour) - cv::Vec4i(field(at));
        });
        pixels |= cv::Scalar(0, 0, 0, 255);
        for (const Shape& piece : drawing.loose)
            if (isSpark(piece, drawing.body, colour)) sparks.push_back(cutSpark(page, piece, colour));
        const cv::Rect aboveShadow(0, 0, area.width, middleOf(body).y - area.y + 1);
        paper = paperFrom(pixels(aboveShadow), cv::Mat1b((fromOwn > reach) & (fromOthers > reach / 2.0))(aboveShadow),
                          colour);
    }
    pixels.setTo(0, ~kept);
    return {{picture, toQt(area).topLeft()}, toQt(drawn), paper, drawing.row, sparks};
}

QImage frameOf(const Clipping& clipping, const QRect& area) {
    QImage frame = onCanvas(clipping.patch, area);
    const cv::Mat4b paper = matView(clipping.paper);
    cv::Mat4b pixels = matView(frame);
    forEachSetPixel(alphaOf(pixels) == 0,
                    [&](cv::Point at) { pixels(at) = paper(at.y % paper.rows, at.x % paper.cols); });
    return frame;
}

bool restoreSparks(const Clipping& clipping, Patch& cutout) {
    bool lacksAny = false;
    for (const Patch& spark : clipping.sparks) {
        const QImage under = onCanvas(cutout, spark.box());
        if (cv::countNonZero(alphaOf(matView(under)) & alphaOf(matView(spark.picture))) > 0) continue;
        const QRect both = cutout.box() | spark.box();
        cutout = {onCanvas(cutout, both), both.topLeft()};
        const cv::Mat4b pixels = matView(spark.picture);
        pixels.copyTo(matView(cutout.picture)(toCv(spark.box().translated(-cutout.place))), alphaOf(pixels));
        lacksAny = true;
    }
    return lacksAny;
}

}  // namespace cw
