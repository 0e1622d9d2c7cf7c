#include "core/sprite/paint/paint.h"

#include <QtMath>

#include <algorithm>
#include <span>

namespace cw {
namespace {

const QRgb* rowOf(const QImage& picture, int y) {
    return reinterpret_cast<const QRgb*>(picture.constScanLine(y));
}

QRgb* rowOf(QImage& picture, int y) {
    return reinterpret_cast<QRgb*>(picture.scanLine(y));
}

/// The part `area` of `below`, with `mix(paint)` wherever `above` has paint.
template <class Mix> Patch mixed(const Patch& below, const Patch& above, const QRect& area, Mix mix) {
    if (area.isEmpty()) return {};
    Patch result{onCanvas(below, area), area.topLeft()};
    const QRect shared = area & above.box();
    for (int y = shared.top(); y <= shared.bottom(); ++y) {
        const QRgb* paint = rowOf(above.picture, y - above.place.y()) + (shared.left() - above.place.x());
        QRgb* pixels = rowOf(result.picture, y - area.top()) + (shared.left() - area.left());
        for (int x = 0; x < shared.width(); ++x) pixels[x] = paint[x] == noPaint ? pixels[x] : mix(paint[x]);
    }
    return result;
}

}  // namespace

QRgb pixelAt(const Patch& patch, QPoint point) {
    return patch.box().contains(point) ? patch.picture.pixel(point - patch.place) : 0;
}

Patch croppedPaint(const Patch& paint) {
    const auto isPaint = [](QRgb pixel) { return pixel != noPaint; };
    QRect used;
    for (int y = 0; y < paint.picture.height(); ++y) {
        const QRgb *row = rowOf(paint.picture, y), *end = row + paint.picture.width();
        const QRgb* first = std::find_if(row, end, isPaint);
        if (first == end) continue;
        while (!isPaint(end[-1])) --end;
        used |= QRect(int(first - row), y, int(end - first), 1);
    }
    if (used.isEmpty()) return {};
    return used == paint.picture.rect() ? paint : Patch{paint.picture.copy(used), paint.place + used.topLeft()};
}

Patch mergedPaint(const Patch& below, const Patch& above) {
    return croppedPaint(mixed(below, above, below.box() | above.box(), [](QRgb paint) { return paint; }));
}

Patch paintWithout(const Patch& paint, const Patch& mask) {
    if (!paint.box().intersects(mask.box())) return paint;
    return croppedPaint(mixed(paint, mask, paint.box(), [](QRgb) { return noPaint; }));
}

Patch nearestMapped(const Patch& patch, const QTransform& transform) {
    if (patch.picture.isNull()) return {};
    if (transform.type() <= QTransform::TxTranslate)
        return {patch.picture, patch.place + QPoint(qCeil(transform.dx() - 0.5), qCeil(transform.dy() - 0.5))};
    const QRect area = transform.mapRect(QRectF(patch.box())).toAlignedRect(), known = patch.picture.rect();
    const QTransform back = QTransform::fromTranslate(area.x() + 0.5, area.y() + 0.5) * transform.inverted() *
                            QTransform::fromTranslate(-patch.place.x(), -patch.place.y());
    // In fixed point, which is several times as quick as rounding each place.
    constexpr int fractionBits = 32;
    const auto fixed = [](double value) { return std::llround(std::ldexp(value, fractionBits)); };
    const qint64 columnStep = fixed(back.m11()), rowStep = fixed(back.m12());
    const auto width = quint64(known.width()), height = quint64(known.height());
    const QRgb* source = rowOf(patch.picture, 0);
    QImage result(area.size(), QImage::Format_ARGB32);
    for (int y = 0; y < area.height(); ++y) {
        const QPointF start = back.map(QPointF(0, y));
        qint64 across = fixed(start.x()), down = fixed(start.y());
        for (QRgb& pixel : std::span(rowOf(result, y), area.width())) {
            const auto column = quint64(across >> fractionBits), row = quint64(down >> fractionBits);
            pixel = column < width && row < height ? source[row * width + column] : noPaint;
            across += columnStep;
            down += rowStep;
        }
    }
    return croppedPaint({result, area.topLeft()});
}

Patch painted(const Patch& picture, const Patch& paint) {
    if (paint.picture.isNull()) return picture;
    return mixed(picture, paint, picture.box() | paint.box(),
                 [](QRgb pixel) { return pixel == erasingPaint ? 0 : pixel; });
}

Patch paintBetween(const Patch& before, const Patch& after) {
    if (after.picture.isNull()) return {};
    QImage paint = onCanvas(before, after.box());
    for (int y = 0; y < paint.height(); ++y) {
        const QRgb* wanted = rowOf(after.picture, y);
        QRgb* pixels = rowOf(paint, y);
        // Compared premultiplied: editors rewrite the colour that faint and clear pixels hide.
        for (int x = 0; x < paint.width(); ++x) {
            const bool isSame = pixels[x] == wanted[x] || qPremultiply(pixels[x]) == qPremultiply(wanted[x]);
            pixels[x] = isSame ? noPaint : paintOf(wanted[x]);
        }
    }
    return croppedPaint({paint, after.place});
}

}  // namespace cw
