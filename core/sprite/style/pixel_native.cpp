#include "core/media/mat_view.h"
#include "core/pixel/reduce.h"
#include "core/sprite/style/pixel_guide.h"
#include "core/sprite/style/pixel_sprite.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr double finestCells = 1.4;  // source px; finer ones cannot be told from their neighbours
constexpr double plainCells = 2;     // see Borders::regularity()

/// The colour and alpha in the middle of a cell, where blur and the backdrop have reached least.
QRgb middleOf(const QImage& picture, QPointF middle, double pitch) {
    const double reach = std::max(0.95, 0.35 * pitch);  // px; a cell of two px still gives both
    cv::Vec3d sum;
    double covered = 0, total = 0, counted = 0;
    for (int y = cvCeil(middle.y() - reach - 0.5); y + 0.5 < middle.y() + reach; ++y)
        for (int x = cvCeil(middle.x() - reach - 0.5); x + 0.5 < middle.x() + reach; ++x) {
            const double offX = (x + 0.5 - middle.x()) / reach, offY = (y + 0.5 - middle.y()) / reach;
            const double weight = (1 - offX * offX) * (1 - offY * offY);
            total += weight;
            if (!picture.valid(x, y)) continue;
            const QRgb pixel = reinterpret_cast<const QRgb*>(picture.constScanLine(y))[x];
            const double alpha = qAlpha(pixel), say = weight * alpha * alpha;
            covered += weight * alpha;
            counted += say;
            sum += cv::Vec3d(qRed(pixel), qGreen(pixel), qBlue(pixel)) * say;
        }
    if (counted <= 0) return 0;
    const cv::Vec3b colour = sum / counted;
    return qRgba(colour[0], colour[1], colour[2], cvRound(covered / total));
}

QImage cellsOf(const QImage& picture, const QRectF& area, const cv::Mat2f& offsets) {
    const double pitch = area.width() / offsets.cols;
    QImage native(offsets.cols, offsets.rows, QImage::Format_ARGB32);
    for (int y = 0; y < offsets.rows; ++y)
        for (int x = 0; x < offsets.cols; ++x) {
            const QPointF middle(x + 0.5 + offsets(y, x)[0], y + 0.5 + offsets(y, x)[1]);
            native.setPixel(x, y, middleOf(picture, area.topLeft() + middle * pitch, pitch));
        }
    return native;
}

/// `area` of the picture, bent so that its edges fall between pixels, as a font's do when it is hinted.
QImage hinted(const QImage& picture, const QRectF& area, const cv::Mat2f& offsets) {
    const double pitch = area.width() / offsets.cols;
    const int side = pitch < 2.5 ? 4 : 8;  // samples to a pixel
    cv::Mat2f places;
    cv::resize(offsets, places, offsets.size() * side, 0, 0, cv::INTER_LINEAR);
    QImage bent(places.cols, places.rows, QImage::Format_ARGB32);
    const QRect whole = picture.rect();
    const auto* source = reinterpret_cast<const QRgb*>(picture.constBits());
    const qsizetype stride = picture.bytesPerLine() / 4;
    for (int y = 0; y < places.rows; ++y) {
        auto* line = reinterpret_cast<QRgb*>(bent.scanLine(y));
        for (int x = 0; x < places.cols; ++x) {
            const int column = cvFloor(area.left() + ((x + 0.5) / side + places(y, x)[0]) * pitch);
            const int row = cvFloor(area.top() + ((y + 0.5) / side + places(y, x)[1]) * pitch);
            line[x] = column >= 0 && row >= 0 && column < whole.width() && row < whole.height()
                          ? source[row * stride + column]
                          : 0;
        }
    }
    return bent;
}

/// With room for the pixels that offsets and a contour may add.
QRect boxOf(const Patch& cutout, QPointF origin, double scale) {
    return QRectF((cutout.place - origin) * scale, QSizeF(cutout.picture.size()) * scale)
        .toAlignedRect()
        .adjusted(-2, -2, 2, 2);
}

}  // namespace

std::shared_ptr<const PixelGuide> pixelGuideOf(const Patch& cutout, QPointF origin, double scale) {
    if (cutout.picture.isNull() || 1 / scale < finestCells) return {};
    const QRect box = boxOf(cutout, origin, scale);
    const pixels::Borders borders(cutout, origin, scale);
    const bool hasCells = borders.regularity() > plainCells;
    return std::make_shared<const PixelGuide>(PixelGuide{box, pixels::offsetsFor(borders, box, {}, hasCells),
                                                         pixels::likenessOf(cutout, origin, scale), hasCells});
}

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale, const PixelGuide* guide) {
    constexpr double guidesSay = 1.3;  // times the regularity, so that an animation keeps to one way
    if (cutout.picture.isNull()) return {};
    const double pitch = 1 / scale;
    const QRect box = boxOf(cutout, origin, scale);
    const QRectF area(QPointF(box.topLeft()) * pitch - cutout.place + origin, QSizeF(box.size()) * pitch);
    if (pitch < finestCells) return trimmed({reduced(cutout.picture, area, box.size()), box.topLeft()});
    const pixels::Borders borders(cutout, origin, scale);
    const bool hasCells = borders.regularity() * (!guide            ? 1
                                                  : guide->hasCells ? guidesSay
                                                                    : 1 / guidesSay) >
                          plainCells;
    const pixels::Leads leads =
        guide ? pixels::leadsOf(*guide, pixels::likenessOf(cutout, origin, scale), box) : pixels::Leads();
    const cv::Mat2f offsets = pixels::offsetsFor(borders, box, leads, hasCells);
    if (hasCells) return trimmed({cellsOf(cutout.picture, area, offsets), box.topLeft()});
    const QImage bent = hinted(cutout.picture, area, offsets);
    return trimmed({reduced(bent, bent.rect(), box.size()), box.topLeft()});
}

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale) {
    return atNativeSize(cutout, origin, scale, nullptr);
}

}  // namespace cw
