#include "core/sprite/consistency/slide.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"
#include "core/sprite/still/pixel_blocks.h"

#include <opencv2/imgproc.hpp>

namespace cw::consistency {

QImage averaged(const QImage& picture, QSize size) {
    const QImage weighted = picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QImage small(size, QImage::Format_ARGB32_Premultiplied);
    cv::Mat4b view = matView(small);
    cv::resize(matView(weighted), view, view.size(), 0, 0, cv::INTER_AREA);
    return small.convertToFormat(QImage::Format_ARGB32);
}

Slide slideOf(const QImage& picture) {
    constexpr int half = 128, faintest = 8, opaque = 250;  // alpha
    constexpr int longestSide = 192;                       // px; an outline is still one px wide at this size
    constexpr int fewestBlocks = 8;                        // along the longer side; a plain box is no enlargement
    constexpr int softInHard = 25;                         // px of a side for each soft one that is let pass
    if (picture.isNull()) return {};
    const cv::Mat1b alpha = alphaOf(matView(picture));
    Slide slide{.box = toQt(cv::boundingRect(alpha >= half))};
    if (slide.box.isEmpty()) return slide;
    const int seen = cv::countNonZero(alpha >= faintest), soft = seen - cv::countNonZero(alpha >= opaque);
    slide.faintShare = 1 - double(cv::countNonZero(alpha >= half)) / seen;
    slide.isHard = soft * softInHard <= slide.box.width() + slide.box.height();

    QImage art = picture.copy(slide.box);
    const int side = std::max(art.width(), art.height());
    if (const int block = blockSideOf(art); block * fewestBlocks <= side) slide.block = block;
    art = withoutBlocks(art, slide.block);
    slide.scale = std::max(double(slide.block), double(side) / longestSide);
    if (slide.scale > slide.block) art = averaged(art, (slide.box.size() / slide.scale).expandedTo({1, 1}));

    slide.colours = cv::Mat3f::zeros(art.height() + 2, art.width() + 2);
    slide.solid = cv::Mat1b::zeros(slide.colours.size());
    QRgb last = 0;
    Oklab colour;
    for (int y = 0; y < art.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(art.constScanLine(y));
        for (int x = 0; x < art.width(); ++x) {
            if (qAlpha(row[x]) < half) continue;
            if (std::exchange(last, row[x]) != row[x]) colour = toOklab(row[x]);
            slide.colours(y + 1, x + 1) = {colour.l, colour.a, colour.b};
            slide.solid(y + 1, x + 1) = 255;
        }
    }
    return slide;
}

cv::Mat1b onPicture(const cv::Mat1b& mask, const Slide& slide, QSize size) {
    cv::Mat1b whole = cv::Mat1b::zeros(size.height(), size.width());
    if (slide.isEmpty()) return whole;
    cv::Mat1b part = whole(toCv(slide.box));
    cv::resize(mask(padded({{}, mask.size()}, -1)), part, part.size(), 0, 0, cv::INTER_NEAREST_EXACT);
    return whole;
}

}  // namespace cw::consistency
