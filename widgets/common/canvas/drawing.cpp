#include "widgets/common/canvas/drawing.h"

#include "core/pixel/palette/mapping.h"

#include <QPainterPath>
#include <QtMath>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace cw {
namespace {

constexpr QRgb shade = 0xb0000000;  // behind lines and round handles

/// For each screen pixel of a row or column, `Count` pixels of the picture that are spread evenly under it.
template <int Count> auto tapsAlong(int start, int length, double scale, double offset, int pictureLength) {
    std::vector<std::array<int, Count>> taps(length);
    for (int screen = 0; screen < length; ++screen)
        for (int tap = 0; tap < Count; ++tap)
            taps[screen][tap] =
                std::clamp(qFloor((start + screen + (tap + 0.5) / Count - offset) / scale), 0, pictureLength - 1);
    return taps;
}

template <int Count, class Premultiply>
QImage sampledWith(const QImage& picture, const QTransform& toScreen, const QRect& area, Premultiply read) {
    const auto columns = tapsAlong<Count>(area.x(), area.width(), toScreen.m11(), toScreen.dx(), picture.width());
    const auto rows = tapsAlong<Count>(area.y(), area.height(), toScreen.m22(), toScreen.dy(), picture.height());
    const auto meansOf = [](quint32 sums) {
        return (sums >> 16) / (Count * Count) << 16 | (sums & 0xffff) / (Count * Count);
    };
    QImage result(area.size(), QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < area.height(); ++y) {
        auto* shown = reinterpret_cast<QRgb*>(result.scanLine(y));
        if (y > 0 && rows[y] == rows[y - 1]) {
            std::memcpy(shown, result.constScanLine(y - 1), result.bytesPerLine());
            continue;
        }
        std::array<const QRgb*, Count> lines{};
        for (int tap = 0; tap < Count; ++tap)
            lines[tap] = reinterpret_cast<const QRgb*>(picture.constScanLine(rows[y][tap]));
        for (const std::array<int, Count>& taps : columns) {
            quint32 redBlue = 0, alphaGreen = 0;  // two sums in each
            for (const QRgb* line : lines)
                for (const int x : taps) {
                    const QRgb pixel = read(line[x]);
                    redBlue += pixel & 0x00ff00ffU;
                    alphaGreen += pixel >> 8 & 0x00ff00ffU;
                }
            *shown++ = meansOf(redBlue) | meansOf(alphaGreen) << 8;
        }
    }
    return result;
}

/// Down to a quarter every pixel counts, so that the finest stroke shows. Below that, speed matters more.
template <class Premultiply>
QImage sampled(const QImage& picture, const QTransform& toScreen, const QRect& area, bool isRough, Premultiply read) {
    const int count = qRound(1 / toScreen.m22());
    if (count <= 1) return sampledWith<1>(picture, toScreen, area, read);
    if (count == 2 || isRough) return sampledWith<2>(picture, toScreen, area, read);
    return count == 3 ? sampledWith<3>(picture, toScreen, area, read) : sampledWith<4>(picture, toScreen, area, read);
}

void multiply(QImage& picture, QRgb light) {
    const auto times = [](int value, int factor) { return (value * factor + 127) / 255; };
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.bits()), picture.sizeInBytes() / sizeof(QRgb)))
        if (pixel != 0)
            pixel = qRgba(times(qRed(pixel), qRed(light)), times(qGreen(pixel), qGreen(light)),
                          times(qBlue(pixel), qBlue(light)), qAlpha(pixel));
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
    QImage straight = picture.convertToFormat(QImage::Format_ARGB32);
    if (!look.swaps.isEmpty()) straight = swapped(straight, look.swaps);
    const auto hard = [](QRgb pixel) { return qAlpha(pixel) < 128 ? 0 : pixel | 0xff000000U; };
    const auto soft = [](QRgb pixel) {
        return qAlpha(pixel) == 255 ? pixel : qAlpha(pixel) == 0 ? 0 : qPremultiply(pixel);
    };
    QImage shown = look.isHard ? sampled(straight, toScreen, area, look.isRough, hard)
                               : sampled(straight, toScreen, area, look.isRough, soft);
    if (look.light.isValid()) multiply(shown, look.light.rgb());
    if (look.tint.alpha() > 0) {
        QPainter tinter(&shown);
        tinter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
        tinter.fillRect(shown.rect(), look.tint);
    }
    painter.setOpacity(look.opacity);
    painter.drawImage(area.topLeft(), shown);
    painter.setOpacity(1);
}

void drawWhole(QPainter& painter, const QRectF& room, const QImage& picture, const ArtLook& look) {
    if (picture.isNull() || room.isEmpty()) return;
    const double ratio = painter.device()->devicePixelRatioF();
    const QRectF area = QTransform::fromScale(ratio, ratio).mapRect(painter.worldTransform().mapRect(room));
    const double fit = std::min(area.width() / picture.width(), area.height() / picture.height());
    const double zoom = fit >= 1 ? std::floor(fit) : 1 / std::ceil(1 / fit);
    const QPointF corner = area.center() - zoom / 2 * QPointF(picture.width(), picture.height());
    painter.save();
    painter.setWorldTransform({});
    painter.setRenderHint(QPainter::Antialiasing, false);
    useScreenPixels(painter);
    drawArt(painter, {zoom, corner.toPoint(), area.toAlignedRect(), ratio}, picture, {}, look);
    painter.restore();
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
