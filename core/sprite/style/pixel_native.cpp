#include "core/pixel/reduce.h"
#include "core/sprite/style/pixel_lattice.h"
#include "core/sprite/style/pixel_sprite.h"

namespace cw {
namespace {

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

}  // namespace

Patch atNativeSize(const Patch& cutout, QPointF origin, double scale) {
    constexpr double finestCells = 1.4;  // source px; finer ones cannot be told from their neighbours
    if (cutout.picture.isNull()) return {};
    const double pitch = 1 / scale;
    const QPointF corner = cutout.place - origin;
    const QRect box =
        QRectF(corner * scale, QSizeF(cutout.picture.size()) * scale).toAlignedRect().adjusted(-1, -1, 1, 1);
    const QRectF area(QPointF(box.topLeft()) * pitch - corner, QSizeF(box.size()) * pitch);
    if (pitch >= finestCells) {
        if (const CellBorders borders(cutout, origin, scale); borders.showCells()) {
            const cv::Mat2f offsets = borders.offsetsIn(box);
            QImage native(box.size(), QImage::Format_ARGB32);
            for (int y = 0; y < box.height(); ++y)
                for (int x = 0; x < box.width(); ++x) {
                    const QPointF middle(x + 0.5 + offsets(y, x)[0], y + 0.5 + offsets(y, x)[1]);
                    native.setPixel(x, y, middleOf(cutout.picture, area.topLeft() + middle * pitch, pitch));
                }
            return trimmed({native, box.topLeft()});
        }
    }
    return trimmed({reduced(cutout.picture, area, box.size()), box.topLeft()});
}

}  // namespace cw
