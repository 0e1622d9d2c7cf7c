#include "core/base/parallel.h"
#include "core/pixel/grid/grid.h"

#include <algorithm>
#include <array>

namespace cw {
namespace {

constexpr double middleShare = 0.4;  // of a cell's side: clear of the blur and halo of its edges
constexpr int mostTaps = 7;          // on a side

/// The pixels of one axis that a cell is read from.
struct CellTaps {
    std::array<int, mostTaps> places{};
    int count = 0;
};

CellTaps tapsOf(double from, double to, int extent) {
    const double middle = (from + to) / 2, span = std::max(1.0, middleShare * (to - from));
    const int pixels = qRound(span), first = qRound(middle - pixels / 2.0);
    CellTaps taps{.count = std::min(pixels, mostTaps)};
    for (int tap = 0; tap < taps.count; ++tap)
        taps.places[tap] =
            std::clamp(first + (pixels <= mostTaps ? tap : (2 * tap + 1) * pixels / (2 * mostTaps)), 0, extent - 1);
    return taps;
}

/// The mean of the solid pixels that are like most of them, so that grain averages out and a stray detail is ignored.
QRgb middleOf(const QImage& picture, const CellTaps& across, const CellTaps& down) {
    std::array<QRgb, mostTaps * mostTaps> solid;
    int count = 0;
    for (int row = 0; row < down.count; ++row) {
        const auto* line = reinterpret_cast<const QRgb*>(picture.constScanLine(down.places[row]));
        for (int column = 0; column < across.count; ++column)
            if (const QRgb pixel = line[across.places[column]]; qAlpha(pixel) >= 128)
                solid[count++] = pixel | 0xff000000U;
    }
    if (2 * count < across.count * down.count) return 0;
    if (std::all_of(solid.begin(), solid.begin() + count, [&](QRgb pixel) { return pixel == solid[0]; }))
        return solid[0];
    std::array<quint64, mostTaps * mostTaps> ranked;  // by lightness, then by colour
    for (int index = 0; index < count; ++index) ranked[index] = quint64(qGray(solid[index])) << 32 | solid[index];
    std::nth_element(ranked.begin(), ranked.begin() + count / 2, ranked.begin() + count);
    const auto median = QRgb(ranked[count / 2]);
    constexpr int alike = 40;  // 8-bit levels
    int red = 0, green = 0, blue = 0, kept = 0;
    for (int index = 0; index < count; ++index) {
        const QRgb pixel = solid[index];
        const int r = qRed(pixel) - qRed(median), g = qGreen(pixel) - qGreen(median), b = qBlue(pixel) - qBlue(median);
        if (r * r + g * g + b * b <= alike * alike)
            red += qRed(pixel), green += qGreen(pixel), blue += qBlue(pixel), ++kept;
    }
    return qRgb((red + kept / 2) / kept, (green + kept / 2) / kept, (blue + kept / 2) / kept);
}

}  // namespace

QImage sampleCells(const QImage& picture, const Grid& grid) {
    QImage native(grid.size(), QImage::Format_ARGB32);
    const bool isBent = std::ssize(grid.shifts) == qint64(native.width()) * native.height();
    uchar* bits = native.bits();
    parallelFor(native.height(), Job(), [&](int y) {
        auto* row = reinterpret_cast<QRgb*>(bits + y * native.bytesPerLine());
        for (int x = 0; x < native.width(); ++x) {
            const QPointF shift = isBent ? grid.shifts[size_t(y) * native.width() + x] : QPointF();
            const double left = grid.columns[x] + shift.x(), right = grid.columns[x + 1] + shift.x();
            const double top = grid.rows[y] + shift.y(), bottom = grid.rows[y + 1] + shift.y();
            row[x] = middleOf(picture, tapsOf(left, right, picture.width()), tapsOf(top, bottom, picture.height()));
        }
    });
    return native;
}

}  // namespace cw
