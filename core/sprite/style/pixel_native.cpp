#include "core/media/mat_view.h"
#include "core/pixel/reduce.h"
#include "core/sprite/still/pixel_blocks.h"
#include "core/sprite/style/pixel_finished.h"
#include "core/sprite/style/pixel_guide.h"
#include "core/sprite/style/pixel_halo.h"
#include "core/sprite/style/pixel_sprite.h"

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

constexpr double finestCells = 1.4;        // source px; finer ones cannot be told from their neighbours
constexpr double plainCells = 2;           // see Borders::regularity()
constexpr double mostMistakenZoom = 0.12;  // a share; a squat of an eighth of the height is known for what it is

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

/// The share by which the scale may be off, since a height is measured and then rounded.
double leewayOf(const Patch& cutout, QPointF origin, double scale) {
    constexpr double roundedAway = 0.9, leastHeight = 8;  // px
    const double height = std::min<double>(cutout.picture.height(), origin.y() - cutout.place.y());
    return roundedAway / std::max(leastHeight, height * scale);
}

bool isInBlocks(const Patch& cutout, int side) {
    return side == 1 || blockSideOf(cutout.picture) % side == 0;
}

/// All that a frame settles for itself and for those that follow it, without offsets and likeness.
PixelGuide settingOf(const Patch& cutout, QPointF origin, double scale) {
    const double leeway = leewayOf(cutout, origin, scale);
    if (const int side = cvRound(1 / scale); std::abs(side * scale - 1) <= leeway && isInBlocks(cutout, side)) {
        const QPointF corner = (cutout.place - origin) / side;
        return {.phase = corner - corner.toPoint(), .exactSide = side};
    }
    if (1 / scale < finestCells) return {};
    const pixels::Borders borders(cutout, origin, scale);
    if (borders.regularity() <= plainCells) return {};
    const double zoom = borders.bestZoom(leeway);
    // A pivot often lies in the middle of a cell, from where the two halves of the figure would part.
    return {.phase = pixels::Borders(cutout, origin, zoom * scale).phase(), .zoom = zoom, .hasCells = true};
}

/// Steadying can take a nod for a zoom. Cells that have kept their size tell that there was none.
double scaleFollowing(const PixelGuide& setting, const Patch& cutout, QPointF origin, double scale) {
    constexpr double plainLead = 1.05;
    scale *= setting.zoom;
    if (!setting.hasCells || scale == setting.scale || std::abs(setting.scale / scale - 1) > mostMistakenZoom)
        return scale;
    const pixels::Borders borders(cutout, origin, scale);
    return borders.beat(1) > plainLead * borders.beat(setting.scale / scale) ? scale : setting.scale;
}

/// `setting` with the cut-out's own box and offsets, which follow the setting's if it has any.
PixelGuide laidOnGrid(const Patch& cutout, QPointF origin, double scale, const PixelGuide& setting) {
    constexpr double settingsSay = 1.3;  // times the regularity, so that an animation keeps to one way
    pixels::Borders borders(cutout, origin, scale);
    PixelGuide laid = setting;
    laid.hasCells = borders.regularity() * (setting.hasCells ? settingsSay : 1 / settingsSay) > plainCells;
    if (!laid.hasCells) borders.widenLines();
    laid.box = boxOf(cutout, origin, scale);
    const pixels::Leads leads = setting.offsets.empty()
                                    ? pixels::Leads()
                                    : pixels::leadsOf(setting, pixels::likenessOf(cutout, origin, scale), laid.box);
    laid.offsets = pixels::offsetsFor(borders, laid.box, leads, laid.hasCells);
    return laid;
}

}  // namespace

std::shared_ptr<const PixelGuide> pixelGuideOf(const Patch& cutout, QPointF origin, double scale) {
    if (cutout.picture.isNull()) return {};
    PixelGuide guide = settingOf(cutout, origin, scale);
    if (guide.exactSide == 0 && 1 / scale >= finestCells) {
        guide.scale = scale *= guide.zoom;
        origin += guide.phase / scale;
        guide = laidOnGrid(cutout, origin, scale, guide);
        guide.likeness = pixels::likenessOf(cutout, origin, scale);
    }
    return std::make_shared<const PixelGuide>(std::move(guide));
}

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale, const PixelGuide* guide) {
    if (cutout.picture.isNull()) return {};
    const PixelGuide setting = guide ? *guide : settingOf(cutout, origin, scale);
    const int side = setting.exactSide;
    if (side > 0 && std::abs(side * scale - 1) <= mostMistakenZoom && isInBlocks(cutout, side))
        return trimmed(
            {withoutBlocks(cutout.picture, side), ((cutout.place - origin) / side - setting.phase).toPoint()});
    scale = scaleFollowing(setting, cutout, origin, scale);
    origin += setting.phase / scale;
    const QRect box = boxOf(cutout, origin, scale);
    const QRectF area(QPointF(box.topLeft()) / scale + origin - cutout.place, QSizeF(box.size()) / scale);
    if (1 / scale < finestCells) return trimmed({reduced(cutout.picture, area, box.size()), box.topLeft()});
    const PixelGuide laid = laidOnGrid(cutout, origin, scale, setting);
    const Patch native{(laid.hasCells ? cellsOf : reducedAlong)(cutout.picture, area, laid.offsets), box.topLeft()};
    return trimmed(coloursIfFinished({native}) ? native : Patch{pixels::withoutKeyTint(native.picture), native.place});
}

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale) {
    return atNativeSize(cutout, origin, scale, nullptr);
}

}  // namespace cw
