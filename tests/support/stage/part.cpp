#include "tests/support/stage/part.h"

#include "core/base/error.h"
#include "tests/support/stage/pixels.h"

#include <QPainter>
#include <QSvgRenderer>
#include <QtMath>

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace cw::test {
namespace {

/// Cosine and sine of a bend's turn at each whole px from the joint, up to `length`.
std::vector<cv::Point2f> turnsOf(const Bend& bend, int length) {
    std::vector<cv::Point2f> turns;
    for (int radius = 0; radius <= length; ++radius) {
        const double t = double(radius) / length;
        // The parabola through the three given turns.
        const double degrees =
            bend.root * (1 - t) * (1 - 2 * t) + bend.middle * 4 * t * (1 - t) + bend.tip * t * (2 * t - 1);
        turns.emplace_back(float(std::cos(qDegreesToRadians(degrees))), float(std::sin(qDegreesToRadians(degrees))));
    }
    return turns;
}

/// A bend keeps each point's distance from the joint, so a `sense` of -1 undoes one of 1.
cv::Point2f bent(cv::Point2f point, const std::vector<cv::Point2f>& turns, float sense) {
    const cv::Point2f turn = turns[std::min(size_t(std::sqrt(point.dot(point))), turns.size() - 1)];
    return {point.x * turn.x - sense * point.y * turn.y, point.y * turn.x + sense * point.x * turn.y};
}

std::vector<cv::Point2f> borderOf(const QRect& area) {
    std::vector<cv::Point2f> border;
    for (int x = area.left(); x <= area.right(); ++x)
        for (const int y : {area.top(), area.bottom()}) border.emplace_back(float(x), float(y));
    for (int y = area.top(); y <= area.bottom(); ++y)
        for (const int x : {area.left(), area.right()}) border.emplace_back(float(x), float(y));
    return border;
}

}  // namespace

Part::Part(const QString& name, double pixelsPerUnit) : m_pixelsPerUnit(pixelsPerUnit) {
    const QString path = CYCLEWRIGHT_SAMPLE_DIR "/parts/" + name + ".svg";
    QSvgRenderer drawing(path);
    if (!drawing.isValid())
        throw Error(path, QObject::tr("The part is missing or is not SVG."), QObject::tr("Restore the file."));

    const QRectF box(drawing.viewBoxF().topLeft() * pixelsPerUnit, drawing.viewBoxF().size() * pixelsPerUnit);
    const QRect area = box.toAlignedRect() + QMargins(1, 1, 1, 1);  // a clear rim keeps turned edges smooth
    m_corner = area.topLeft();
    m_raster = QImage(area.size(), QImage::Format_ARGB32_Premultiplied);
    m_raster.fill(Qt::transparent);
    QPainter painter(&m_raster);
    drawing.render(&painter, box.translated(-m_corner));
}

Part Part::shaded() const {
    Part part = *this;
    QPainter painter(&part.m_raster);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.fillRect(part.m_raster.rect(), QColor(43, 22, 40, 80));  // close to the outline, which so stays as it is
    painter.end();
    return part;
}

void Part::draw(QPainter& painter) const {
    drawRaster(painter, m_raster, m_corner);
}

void Part::draw(QPainter& painter, const Bend& bend) const {
    std::vector<cv::Point2f> border = borderOf({m_corner, m_raster.size()});
    const cv::Point2f farthest = std::ranges::max(border, {}, [](cv::Point2f point) { return point.dot(point); });
    const std::vector<cv::Point2f> turns = turnsOf(bend, int(cv::norm(farthest)));
    for (cv::Point2f& point : border) point = bent(point, turns, 1);
    const cv::Rect area = cv::boundingRect(border);

    const cv::Point2f corner(float(m_corner.x()), float(m_corner.y()));
    cv::Mat_<cv::Point2f> sources(area.size());
    for (int y = 0; y < area.height; ++y)
        for (int x = 0; x < area.width; ++x)
            sources(y, x) = bent({float(area.x + x), float(area.y + y)}, turns, -1) - corner;

    QImage straight = m_raster;
    QImage curved(area.width, area.height, QImage::Format_ARGB32_Premultiplied);
    cv::Mat4b target = pixelsOf(curved);
    cv::remap(pixelsOf(straight), target, sources, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_CONSTANT);
    drawRaster(painter, curved, {area.x, area.y});
}

void Part::drawRaster(QPainter& painter, const QImage& raster, QPoint corner) const {
    painter.drawImage(QRectF(QPointF(corner) / m_pixelsPerUnit, QSizeF(raster.size()) / m_pixelsPerUnit), raster);
}

}  // namespace cw::test
