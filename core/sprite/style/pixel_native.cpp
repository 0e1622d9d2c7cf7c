#include "core/media/mat_view.h"
#include "core/pixel/reduce.h"
#include "core/sprite/style/pixel_finished.h"
#include "core/sprite/style/pixel_guide.h"
#include "core/sprite/style/pixel_halo.h"
#include "core/sprite/style/pixel_sprite.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr double finestCells = 1.4;  // source px; finer ones cannot be told from their neighbours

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

/// `area` of the picture, first bent so that its edges fall between pixels, as a font's do when it is hinted.
QImage reducedAlong(const QImage& picture, const QRectF& area, const cv::Mat2f& offsets) {
    const double pitch = area.width() / offsets.cols;
    const int side = pitch < 1.75 ? 2 : pitch < 3.5 ? 4 : 8;  // samples to a pixel, which miss little of the source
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
    return reduced(bent, bent.rect(), {offsets.cols, offsets.rows});
}

/// With room for the pixels that offsets and a contour may add.
QRect boxOf(const Patch& cutout, QPointF origin, double scale) {
    return QRectF((cutout.place - origin) * scale, QSizeF(cutout.picture.size()) * scale)
        .toAlignedRect()
        .adjusted(-2, -2, 2, 2);
}

/// The cut-out's place on the grid, without its likeness. `leader` may be null.
PixelGuide laidOnGrid(const Patch& cutout, QPointF origin, double scale, const PixelGuide* leader) {
    constexpr double plainCells = 2;    // see Borders::regularity()
    constexpr double leadersSay = 1.3;  // times the regularity, so that an animation keeps to one way
    pixels::Borders borders(cutout, origin, scale);
    PixelGuide laid;
    laid.hasCells = borders.regularity() * (!leader ? 1 : leader->hasCells ? leadersSay : 1 / leadersSay) > plainCells;
    // A pivot often lies in the middle of a cell, from where the two halves of the figure would part.
    laid.phase = leader ? leader->phase : laid.hasCells ? borders.phase() : QPointF();
    if (!laid.hasCells) borders.widenLines();
    borders.moveOriginTo(laid.phase);
    origin += laid.phase / scale;
    laid.box = boxOf(cutout, origin, scale);
    const pixels::Leads leads =
        leader ? pixels::leadsOf(*leader, pixels::likenessOf(cutout, origin, scale), laid.box) : pixels::Leads();
    laid.offsets = pixels::offsetsFor(borders, laid.box, leads, laid.hasCells);
    return laid;
}

}  // namespace

std::shared_ptr<const PixelGuide> pixelGuideOf(const Patch& cutout, QPointF origin, double scale) {
    if (cutout.picture.isNull() || 1 / scale < finestCells) return {};
    PixelGuide guide = laidOnGrid(cutout, origin, scale, nullptr);
    guide.likeness = pixels::likenessOf(cutout, origin + guide.phase / scale, scale);
    return std::make_shared<const PixelGuide>(std::move(guide));
}

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale, const PixelGuide* guide) {
    if (cutout.picture.isNull()) return {};
    const auto sourceOf = [&](const QRectF& box) {
        return QRectF(box.topLeft() / scale + origin - cutout.place, box.size() / scale);
    };
    if (1 / scale < finestCells) {
        const QRect box = boxOf(cutout, origin, scale);
        return trimmed({reduced(cutout.picture, sourceOf(box), box.size()), box.topLeft()});
    }
    const PixelGuide laid = laidOnGrid(cutout, origin, scale, guide);
    const QRectF area = sourceOf(QRectF(laid.box).translated(laid.phase));
    const Patch native{(laid.hasCells ? cellsOf : reducedAlong)(cutout.picture, area, laid.offsets),
                       laid.box.topLeft()};
    return trimmed(coloursIfFinished({native}) ? native : Patch{pixels::withoutKeyTint(native.picture), native.place});
}

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale) {
    return atNativeSize(cutout, origin, scale, nullptr);
}

}  // namespace cw
