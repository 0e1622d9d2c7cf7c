#include "core/sprite/paint/warp.h"

#include "core/media/mat_view.h"
#include "core/sprite/paint/paint.h"
#include "core/sprite/paint/shapes.h"

#include <QtMath>

#include <opencv2/imgproc.hpp>

#include <span>

namespace cw {

Patch smoothMapped(const Patch& picture, const QTransform& transform, const QRect& area) {
    constexpr int reach = 3;  // px that the filter reads round a point
    if (area.isEmpty()) return {};
    const QRect read =
        transform.inverted().mapRect(QRectF(area)).toAlignedRect().adjusted(-reach, -reach, reach, reach);
    const QImage source = onCanvas(picture, read).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    // OpenCV counts from the centre of the first pixel.
    const QTransform whole = QTransform::fromTranslate(read.x() + 0.5, read.y() + 0.5) * transform *
                             QTransform::fromTranslate(-area.x() - 0.5, -area.y() - 0.5);
    QImage result(area.size(), QImage::Format_ARGB32_Premultiplied);
    cv::Mat4b pixels = matView(result);
    cv::warpAffine(matView(source), pixels,
                   cv::Matx23d(whole.m11(), whole.m21(), whole.dx(), whole.m12(), whole.m22(), whole.dy()),
                   pixels.size(), cv::INTER_CUBIC);
    // The filter overshoots at edges, and no colour may exceed its alpha.
    for (cv::Vec4b& pixel : std::span(pixels[0], pixels.total()))
        for (int channel = 0; channel < 3; ++channel) pixel[channel] = std::min(pixel[channel], pixel[3]);
    return {std::move(result).convertToFormat(QImage::Format_ARGB32), area.topLeft()};
}

Patch withRegion(const Patch& onto, const Patch& from, const QPolygonF& outline, const QTransform& transform) {
    constexpr double featherShare = 0.1;  // of the region's shorter side: hides the join, and spares the features
    const QPolygonF placed = transform.map(outline);
    const QRect area = placed.boundingRect().toAlignedRect().adjusted(-1, -1, 1, 1) &
                       (onto.box() | transform.mapRect(from.box())).adjusted(-1, -1, 1, 1);
    if (area.isEmpty()) return onto;
    const double feather = std::max(1.0, featherShare * std::min(area.width(), area.height()));
    const QRect around = area.adjusted(-qCeil(feather), -qCeil(feather), qCeil(feather), qCeil(feather));
    const QImage inside = onCanvas(outlinePaint(placed, qRgb(255, 255, 255), around), around);
    cv::Mat1b mask;
    cv::extractChannel(matView(inside), mask, 3);
    cv::Mat1f depth, share;
    cv::distanceTransform(mask, depth, cv::DIST_L2, cv::DIST_MASK_5);
    cv::min(depth(toCv(area.translated(-around.topLeft()))) / feather, 1, share);

    QImage own = onCanvas(onto, area).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const QImage pinned = smoothMapped(from, transform, area).picture.convertToFormat(own.format());
    cv::Mat4b pixels = matView(own);
    cv::blendLinear(matView(pinned), pixels, share, cv::Mat1f(1 - share), pixels);
    return painted(onto, paintBetween(onto, {own.convertToFormat(QImage::Format_ARGB32), area.topLeft()}));
}

}  // namespace cw
