#include "widgets/common/canvas/drawing.h"

#include <QPainterPath>
#include <QtMath>

#include <algorithm>
#include <cstring>

namespace cw {
namespace {

constexpr QRgb shade = 0xb0000000;  // behind lines and round handles

/// The two pixels of a row or column that make a screen pixel. They are the same one unless the picture is shrunk.
struct Pair {
    int first, second;

    bool operator==(const Pair&) const = default;
};

std::vector<Pair> pairsAlong(int start, int count, double scale, double offset, int length) {
    const double spread = std::abs(scale) < 1 ? 0.25 : 0;  // screen px either side of the middle
    const auto under = [&](double screen) { return std::clamp(qFloor((screen - offset) / scale), 0, length - 1); };
    std::vector<Pair> pairs;
    for (int screen = start; screen < start + count; ++screen)
        pairs.push_back({under(screen + 0.5 - spread), under(screen + 0.5 + spread)});
    return pairs;
}

QRgb meanOf(QRgb a, QRgb b) {
    return (a & b) + (((a ^ b) & 0xfefefefeU) >> 1);
}

template <class Premultiply>
QImage sampled(const QImage& picture, const QTransform& toScreen, const QRect& area, Premultiply read) {
    const auto columns = pairsAlong(area.x(), area.width(), toScreen.m11(), toScreen.dx(), picture.width());
    const auto rows = pairsAlong(area.y(), area.height(), toScreen.m22(), toScreen.dy(), picture.height());
    const bool isShrunk = std::abs(toScreen.m11()) < 1;
    QImage result(area.size(), QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < area.height(); ++y) {
        auto* pixel = reinterpret_cast<QRgb*>(result.scanLine(y));
        const auto* upper = reinterpret_cast<const QRgb*>(picture.constScanLine(rows[y].first));
        const auto* lower = reinterpret_cast<const QRgb*>(picture.constScanLine(rows[y].second));
        if (y > 0 && rows[y] == rows[y - 1])
            std::memcpy(pixel, result.constScanLine(y - 1), result.bytesPerLine());
        else if (isShrunk)
            for (const auto [left, right] : columns)
                *pixel++ = meanOf(meanOf(read(upper[left]), read(upper[right])),
                                  meanOf(read(lower[left]), read(lower[right])));
        else
            for (const Pair& column : columns) *pixel++ = read(upper[column.first]);
    }
    return result;
}

}  // namespace

void useScreenPixels(QPainter& painter) {
    const QTransform toScreen = painter.deviceTransform();
    const QTransform snapped = QTransform::fromTranslate(std::round(toScreen.dx()), std::round(toScreen.dy()));
    painter.setWorldTransform(snapped * toScreen.inverted());
}

void drawArt(QPainter& painter, const Lens& lens, const QImage& picture, const QTransform& toArt, const ArtLook& look) {
    const QTransform toScreen = toArt * lens.toScreen();
    const QRect area = (toScreen.mapRect(QRectF(picture.rect())) & QRectF(lens.area)).toRect();
    if (area.isEmpty()) return;
    const QImage straight = picture.convertToFormat(QImage::Format_ARGB32);
    const auto hard = [](QRgb pixel) { return qAlpha(pixel) < 128 ? 0 : pixel | 0xff000000U; };
    const auto soft = [](QRgb pixel) { return qAlpha(pixel) == 255 ? pixel : qPremultiply(pixel); };
    QImage shown = look.isHard ? sampled(straight, toScreen, area, hard) : sampled(straight, toScreen, area, soft);
    if (look.tint.alpha() > 0) {
        QPainter tinter(&shown);
        tinter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
        tinter.fillRect(shown.rect(), look.tint);
    }
    painter.setOpacity(look.opacity);
    painter.drawImage(area.topLeft(), shown);
    painter.setOpacity(1);
}

void drawOutline(QPainter& painter, const Lens& lens, const QPainterPath& shape, const QColor& colour,
                 Qt::PenStyle style) {
    const int weight = lens.logical(1);
    const QPainterPath path = lens.toScreen().map(shape).translated(weight % 2 * 0.5, weight % 2 * 0.5);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(path, QPen(QColor::fromRgba(shade), weight + 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, QPen(colour, weight, style));
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void drawHandle(QPainter& painter, const Lens& lens, QPointF point, const QColor& colour) {
    const double radius = 3.5 * lens.ratio;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor::fromRgba(shade), lens.ratio));
    painter.setBrush(colour);
    painter.drawEllipse(lens.toScreen().map(point), radius, radius);
    painter.restore();
}

void drawCaption(QPainter& painter, const Lens& lens, QPointF corner, const QString& text, const QColor& colour) {
    constexpr int widest = 160, padding = 4;  // logical px
    painter.save();
    painter.translate(lens.toScreen().map(corner).toPoint());
    painter.scale(lens.ratio, lens.ratio);
    const QFontMetrics metrics = painter.fontMetrics();
    const QString fitted = metrics.elidedText(text, Qt::ElideRight, widest);
    const QRect plate(0, -metrics.height() - padding, metrics.horizontalAdvance(fitted) + 2 * padding,
                      metrics.height());
    painter.fillRect(plate, QColor::fromRgba(shade));
    painter.setPen(colour);
    painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, fitted);
    painter.restore();
}

}  // namespace cw
