#include "core/sprite/still/pixel_blocks.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

#include <QSet>

#include <numeric>

namespace cw {
namespace {

QRgb seen(const QImage& picture, int x, int y) {
    const QRgb pixel = reinterpret_cast<const QRgb*>(picture.constScanLine(y))[x];
    return qAlpha(pixel) == 0 ? 0 : pixel;
}

}  // namespace

int blockSideOf(const QImage& picture) {
    int side = std::gcd(picture.width(), picture.height());
    for (int y = 0; y < picture.height() && side > 1; ++y)
        for (int x = 0; x < picture.width(); ++x) {
            if (x > 0 && seen(picture, x, y) != seen(picture, x - 1, y)) side = std::gcd(side, x);
            if (y > 0 && seen(picture, x, y) != seen(picture, x, y - 1)) side = std::gcd(side, y);
        }
    return side;
}

QImage withoutBlocks(const QImage& picture, int side) {
    if (side == 1) return picture;
    QImage result(picture.size() / side, QImage::Format_ARGB32);
    for (int y = 0; y < result.height(); ++y)
        for (int x = 0; x < result.width(); ++x)
            result.setPixel(x, y, seen(picture, x * side + side / 2, y * side + side / 2));
    return result;
}

QImage inBlocks(const QImage& picture, int side) {
    QImage result(picture.size() * side, QImage::Format_ARGB32);
    const cv::Mat4b from = matView(picture);
    cv::Mat4b to = matView(result);
    for (int y = 0; y < to.rows; ++y)
        for (int x = 0; x < to.cols; ++x) to(y, x) = from(y / side, x / side);
    return result;
}

QImage hardEdged(QImage picture) {
    constexpr uchar half = 128;
    for (cv::Vec4b& pixel : matView(picture))
        pixel = pixel[3] < half ? cv::Vec4b() : cv::Vec4b(pixel[0], pixel[1], pixel[2], 255);
    return picture;
}

QImage withoutFlatBackdrop(QImage picture) {
    constexpr double leastRimShare = 0.75;  // a figure may stand on the lower edge
    constexpr int leastChroma = 100;        // levels; a colour this strong was chosen as a key
    const QRgb corner = picture.pixel(0, 0);
    cv::Mat4b pixels = matView(picture);
    cv::Mat1b flat;
    cv::inRange(pixels, pixels(0, 0), pixels(0, 0), flat);
    const cv::Rect inner = padded({{}, flat.size()}, -1);
    if (inner.empty() || qAlpha(corner) == 0) return {};
    if (cv::countNonZero(flat) - cv::countNonZero(flat(inner)) < leastRimShare * (double(flat.total()) - inner.area()))
        return {};
    const auto [low, high] = std::minmax({qRed(corner), qGreen(corner), qBlue(corner)});
    for (const Region& region : regionsOf(flat))
        if (high - low >= leastChroma || region.touchesBorderOf(flat.size()))
            region.forEachPixel([&](cv::Point at) { pixels(at) = {}; });
    return picture;
}

bool isPlainlyPixelArt(const QImage& picture) {
    constexpr int mostColours = 64;
    if (std::max(picture.width(), picture.height()) > largestPixelArt) return false;
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x) colours.insert(seen(picture, x, y));
    return colours.size() <= mostColours;
}

}  // namespace cw
