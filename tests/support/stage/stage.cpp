#include "tests/support/stage/stage.h"

#include "tests/support/stage/fox.h"
#include "tests/support/stage/pixels.h"

#include <QPainter>

#include <opencv2/imgproc.hpp>

namespace cw::test {
namespace {

/// The figure is painted this much larger and averaged down, so that turned and shifted parts stay sharp.
constexpr int oversampling = 2;

/// Character heights from the ground point within which a figure may paint.
constexpr double reach = 2;

Figure figureFor(const Shot& shot) {
    if (shot.figure) return *shot.figure;
    return foxFigure({.height = shot.height * oversampling, .glow = shot.faults.glow, .cape = shot.faults.cape});
}

}  // namespace

Stage::Stage(Shot shot) : m_shot(std::move(shot)), m_figure(figureFor(m_shot)), m_scenery(m_shot) {}

QImage Stage::picture(int frame) const {
    const Truth now = truth(frame);
    QImage picture = m_scenery.behind(frame, now);
    QPainter painter(&picture);
    drawFigure(painter, now);
    painter.end();
    m_scenery.addInFront(picture, frame);
    return std::move(picture).convertToFormat(QImage::Format_ARGB32);
}

QImage Stage::cutOut(int frame) const {
    QImage picture(m_shot.size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    drawFigure(painter, truth(frame));
    painter.end();
    return std::move(picture).convertToFormat(QImage::Format_ARGB32);
}

void Stage::drawFigure(QPainter& painter, const Truth& truth) const {
    const QPointF extent(reach * truth.height, reach * truth.height);
    const QRect open = QRect(QPoint(), m_shot.size) - m_shot.faults.bars;
    const QRect area = QRectF(truth.ground - extent, truth.ground + extent).toAlignedRect() & open;
    if (area.isEmpty()) return;

    QImage large(area.size() * oversampling, QImage::Format_ARGB32_Premultiplied);
    large.fill(Qt::transparent);
    QPainter largePainter(&large);
    largePainter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    largePainter.setPen(Qt::NoPen);  // the default pen would be one character height wide
    largePainter.scale(oversampling, oversampling);
    largePainter.translate(truth.ground - area.topLeft());
    largePainter.scale(truth.facing == Facing::Right ? truth.height : -truth.height, truth.height);
    m_figure.paint(largePainter, truth.move, truth.phase);
    largePainter.end();

    QImage layer(area.size(), QImage::Format_ARGB32_Premultiplied);
    cv::Mat4b target = pixelsOf(layer);
    cv::resize(pixelsOf(large), target, target.size(), 0, 0, cv::INTER_AREA);
    painter.drawImage(area.topLeft(), layer);
}

}  // namespace cw::test
