#include "core/sprite/paint/shapes.h"

#include "core/media/mat_view.h"
#include "core/sprite/paint/paint.h"

#include <QPainter>

#include <opencv2/imgproc.hpp>

namespace cw {
namespace {

/// The rows of a round brush, from the pixel under the pointer.
std::vector<QRect> brushRows(int size) {
    constexpr double trim = 0.2;  // px off the radius, which makes size 3 a cross and not a square
    const double middle = size / 2.0, radius = middle - trim;
    std::vector<QRect> rows;
    for (int y = 0; y < size; ++y) {
        int inset = 0;
        while (std::hypot(inset + 0.5 - middle, y + 0.5 - middle) > radius && 2 * (inset + 1) < size) ++inset;
        rows.emplace_back(inset - size / 2, y - size / 2, size - 2 * inset, 1);
    }
    return rows;
}

Patch paintOn(const cv::Mat1b& mask, QPoint place, QRgb paint) {
    const cv::Rect used = cv::boundingRect(mask);
    if (used.empty()) return {};
    QImage picture(used.width, used.height, QImage::Format_ARGB32);
    picture.fill(noPaint);
    matView(picture).setTo(cv::Scalar(qBlue(paint), qGreen(paint), qRed(paint), qAlpha(paint)), mask(used));
    return {picture, place + QPoint(used.x, used.y)};
}

cv::Mat1b pixelsLike(const Patch& picture, const QRect& area, QRgb colour, int tolerance) {
    // Premultiplied, so that all clear pixels are alike.
    const QImage pixels = onCanvas(picture, area).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    QImage sample(1, 1, QImage::Format_ARGB32);
    sample.fill(colour);
    sample.convertTo(QImage::Format_ARGB32_Premultiplied);
    const cv::Scalar middle = matView(sample)(0, 0), reach = cv::Scalar::all(tolerance);
    cv::Mat1b like;
    cv::inRange(matView(pixels), middle - reach, middle + reach, like);
    return like;
}

}  // namespace

Patch strokePaint(const QPolygon& points, int size, QRgb paint, const QRect& bounds) {
    const QRect area = points.boundingRect().adjusted(-size, -size, size, size) & bounds;
    if (points.isEmpty() || area.isEmpty()) return {};
    const std::vector<QRect> rows = brushRows(size);
    cv::Mat1b mask(area.height(), area.width(), uchar(0));
    const auto dab = [&](QPoint point) {
        for (const QRect& row : rows)
            if (const QRect run = (row.translated(point) & area).translated(-area.topLeft()); !run.isEmpty())
                std::fill_n(&mask(run.y(), run.x()), run.width(), uchar(255));
    };
    dab(points.first());
    for (qsizetype index = 1; index < points.size(); ++index) {
        const QPoint from = points[index - 1], to = points[index];
        cv::LineIterator line({from.x(), from.y()}, {to.x(), to.y()});
        for (int step = 0; step < line.count; ++step, ++line) dab({line.pos().x, line.pos().y});
    }
    return paintOn(mask, area.topLeft(), paint);
}

Patch outlinePaint(const QPolygonF& outline, QRgb paint, const QRect& bounds) {
    const QRect area = outline.boundingRect().toAlignedRect() & bounds;
    if (area.isEmpty()) return {};
    QImage inside(area.size(), QImage::Format_Alpha8);
    inside.fill(0);
    QPainter painter(&inside);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    painter.drawPolygon(outline.translated(-area.topLeft()), Qt::WindingFill);
    painter.end();
    return paintOn({area.height(), area.width(), inside.bits(), size_t(inside.bytesPerLine())}, area.topLeft(), paint);
}

Patch fillPaint(const Patch& picture, const Fill& fill) {
    if (!picture.box().contains(fill.seed)) return {};
    constexpr uchar reached = 128;
    cv::Mat1b like = pixelsLike(picture, picture.box(), pixelAt(picture, fill.seed), fill.tolerance);
    cv::floodFill(like, {fill.seed.x() - picture.place.x(), fill.seed.y() - picture.place.y()}, reached);
    return paintOn(like == reached, picture.place, fill.paint);
}

Patch matchingFillPaint(const Patch& picture, const Fill& fill, QRgb colour, const Patch& model) {
    constexpr int mostGrowth = 4;  // a patch that is larger still has run into something else
    if (picture.picture.isNull()) return {};
    cv::Mat1i labels, stats;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(pixelsLike(picture, picture.box(), colour, fill.tolerance),
                                                       labels, stats, centres, 4);
    std::vector<int> overlaps(count);
    int modelArea = 0;
    for (int y = 0; y < model.picture.height(); ++y)
        for (int x = 0; x < model.picture.width(); ++x) {
            if (model.picture.pixel(x, y) == noPaint) continue;
            ++modelArea;
            const QPoint point = QPoint(x, y) + model.place - picture.place;
            const int label = picture.picture.valid(point) ? labels(point.y(), point.x()) : 0;
            if (label > 0) ++overlaps[label];
        }
    for (int label = 1; label < count; ++label)
        if (stats(label, cv::CC_STAT_AREA) > mostGrowth * modelArea) overlaps[label] = 0;
    const int best = int(std::ranges::max_element(overlaps) - overlaps.begin());
    return best == 0 ? Patch{} : paintOn(labels == best, picture.place, fill.paint);
}

}  // namespace cw
