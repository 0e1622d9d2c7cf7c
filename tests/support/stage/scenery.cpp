#include "tests/support/stage/scenery.h"

#include "tests/support/stage/chance.h"
#include "tests/support/stage/pixels.h"

#include <QPainter>
#include <QPainterPath>

#include <opencv2/core.hpp>

#include <algorithm>
#include <cmath>

namespace cw::test {
namespace {

/// Places in the grain table at which a row may start: enough that neighbouring rows and frames share nothing.
constexpr int grainStarts = 1 << 16;

QImage paintBackdrop(const Shot& shot) {
    QImage backdrop(shot.size, QImage::Format_RGB32);
    cv::Mat4b pixels = pixelsOf(backdrop);
    const QRgb colour = shot.backdrop.rgb();
    for (int y = 0; y < pixels.rows; ++y) {
        for (int x = 0; x < pixels.cols; ++x) {
            const double across = (x + 0.5) / pixels.cols - 0.5;
            const double down = (y + 0.5) / pixels.rows - 0.5;
            const double light = 1 - shot.faults.vignette * 2 * (across * across + down * down);
            const double slope = shot.faults.gradient * (0.3 * across + 0.7 * down);
            const auto lit = [&](int level) { return cv::saturate_cast<uchar>((level - slope) * light); };
            pixels(y, x) = {lit(qBlue(colour)), lit(qGreen(colour)), lit(qRed(colour)), 255};
        }
    }
    return backdrop;
}

/// Black or white, whichever shows on the backdrop.
QColor contrasting(const QColor& backdrop, int alpha) {
    constexpr int tooLightForWhite = 190;
    const int level = qGray(backdrop.rgb()) > tooLightForWhite ? 0 : 255;
    return {level, level, level, alpha};
}

void drawShadow(QPainter& painter, Shadow shadow, const Truth& truth) {
    const QColor shade(0, 0, 0, 90);
    QRadialGradient soft(QPointF(), 1);
    soft.setStops({{0, shade}, {0.45, QColor(0, 0, 0, 75)}, {0.8, QColor(0, 0, 0, 20)}, {1, QColor(0, 0, 0, 0)}});
    const double halfWidth = truth.height * (shadow == Shadow::Soft ? 0.4 : 0.3);
    painter.save();
    painter.translate(truth.ground);
    painter.scale(halfWidth, halfWidth / 6);
    painter.setBrush(shadow == Shadow::Soft ? QBrush(soft) : QBrush(shade));
    painter.drawEllipse(QPointF(), 1, 1);
    painter.restore();
}

void drawSpecks(QPainter& painter, const Shot& shot, int frame) {
    painter.setBrush(contrasting(shot.backdrop, 230));
    for (int speck = 0; speck < shot.faults.specks; ++speck) {
        const auto drawn = [&](Draw draw) { return chance(shot.seed, draw, frame * shot.faults.specks + speck); };
        const double radius = shot.height * std::lerp(0.005, 0.012, drawn(Draw::SpeckSize));
        const QPointF place(drawn(Draw::SpeckX) * shot.size.width(), drawn(Draw::SpeckY) * shot.size.height());
        painter.drawEllipse(place, radius, radius);
    }
}

/// A made-up logo, 4 units by 1 about the origin: a sparkle, and strokes that stand for a word.
QPainterPath markShape() {
    const QPointF sparkle(-1.5, 0);
    QPainterPath shape(sparkle + QPointF(-0.5, 0));
    for (const QPointF ray : {QPointF(0, -0.5), QPointF(0.5, 0), QPointF(0, 0.5), QPointF(-0.5, 0)})
        shape.quadTo(sparkle, sparkle + ray);
    double left = -0.75;
    for (const double tall : {0.8, 0.5, 0.5, 0.7, 0.5, 0.8, 0.5, 0.6}) {
        shape.addRoundedRect(QRectF(left, 0.4 - tall, 0.22, tall), 0.1, 0.1);
        left += 0.36;
    }
    return shape;
}

void drawMark(QPainter& painter, const Shot& shot, int frame) {
    const QRectF open = QRect(QPoint(), shot.size) - shot.faults.bars;
    const double unit = std::min(open.width(), open.height()) / 28;
    const QRectF centres = open.adjusted(3 * unit, 1.5 * unit, -3 * unit, -1.5 * unit);
    const QList corners{centres.bottomRight(), centres.topLeft(), centres.topRight(), centres.bottomLeft()};
    const int hops = shot.faults.mark == Mark::Hopping ? int(frame / shot.fps) : 0;
    painter.save();
    painter.translate(corners[hops % corners.size()]);
    painter.scale(unit, unit);
    painter.fillPath(markShape(), contrasting(shot.backdrop, 190));
    painter.restore();
}

}  // namespace

Scenery::Scenery(Shot shot) : m_shot(std::move(shot)), m_backdrop(paintBackdrop(m_shot)) {
    if (m_shot.faults.grain <= 0) return;
    m_grain.resize(size_t(grainStarts) + size_t(m_shot.size.width()));
    cv::RNG(m_shot.seed).fill(m_grain, cv::RNG::NORMAL, 0, m_shot.faults.grain);
}

QImage Scenery::behind(int frame, const Truth& truth) const {
    QImage picture = m_backdrop.copy();
    const double drift = std::round(m_shot.faults.drift * frame / std::max(m_shot.frameCount - 1, 1));
    cv::Mat4b pixels = pixelsOf(picture);
    cv::add(pixels, cv::Scalar(drift, 0, drift, 0), pixels);

    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    if (m_shot.faults.shadow != Shadow::None) drawShadow(painter, m_shot.faults.shadow, truth);
    drawSpecks(painter, m_shot, frame);
    painter.end();
    return picture;
}

void Scenery::addInFront(QImage& picture, int frame) const {
    if (!m_grain.empty()) addGrain(picture, frame);
    QPainter painter(&picture);
    for (const QRect& bar : QRegion(picture.rect()) - QRegion(picture.rect() - m_shot.faults.bars))
        painter.fillRect(bar, Qt::black);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_shot.faults.mark != Mark::None) drawMark(painter, m_shot, frame);
}

void Scenery::addGrain(QImage& picture, int frame) const {
    cv::Mat4b pixels = pixelsOf(picture);
    for (int y = 0; y < pixels.rows; ++y) {
        const short* grain = &m_grain[size_t(grainStarts * chance(m_shot.seed, Draw::Grain, frame * pixels.rows + y))];
        cv::Vec4b* row = pixels[y];
        for (int x = 0; x < pixels.cols; ++x) {
            const int change = grain[x];
            for (int channel = 0; channel < 3; ++channel)
                row[x][channel] = uchar(std::clamp(row[x][channel] + change, 0, 255));
        }
    }
}

}  // namespace cw::test
