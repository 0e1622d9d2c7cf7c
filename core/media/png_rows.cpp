#include "core/media/png_rows.h"

#include <QtEndian>

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <span>

namespace cw::png {
namespace {

constexpr qsizetype pixelBytes = 4;
constexpr int fastLevel = 1;
constexpr int smallLevel = 7;  // 9 takes nearly twice as long, for under 1% on shaded art

void putInRgbaOrder(std::span<uchar> pixels) {
    for (size_t at = 0; at < pixels.size(); at += pixelBytes) {
        const auto argb = qFromUnaligned<QRgb>(&pixels[at]);
        qToLittleEndian<quint32>((argb & 0xff00ff00) | (argb >> 16 & 0xff) | (argb & 0xff) << 16, &pixels[at]);
    }
}

/// Row `y` of `area` as red, green, blue and alpha, less the row above it. Above the area the canvas is clear.
void subtractRowAbove(const QImage& picture, const QRect& area, int y, std::span<uchar> differences) {
    const auto rowAt = [&](int row) { return picture.constScanLine(area.top() + row) + area.left() * pixelBytes; };
    const uchar* row = rowAt(y);
    if (y == 0)
        std::copy_n(row, differences.size(), differences.begin());
    else
        std::transform(row, row + differences.size(), rowAt(y - 1), differences.begin(), std::minus<uchar>());
    putInRgbaOrder(differences);
}

QByteArray deflate(std::span<const uchar> rows, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    QByteArray packed(qsizetype(libdeflate_zlib_compress_bound(compressor.get(), rows.size())), Qt::Uninitialized);
    packed.resize(
        qsizetype(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size())));
    return packed;
}

void subtractGuesses(const uchar* row, const uchar* above, uchar* __restrict filtered, qsizetype length) {
    constexpr qsizetype stretch = 128;  // bytes
    std::transform(row, row + pixelBytes, above, filtered, std::minus<uchar>());
    for (qsizetype from = pixelBytes; from < length; from += stretch) {
        const qsizetype end = std::min(from + stretch, length);
        // Most of a sheet is clear, and so the same as the row above.
        if (std::equal(row + from - pixelBytes, row + end, above + from - pixelBytes)) {
            std::fill(filtered + from, filtered + end, 0);
            continue;
        }
        for (qsizetype at = from; at < end; ++at)
            filtered[at] = uchar(row[at] - paethGuess(row[at - pixelBytes], above[at], above[at - pixelBytes]));
    }
}

}  // namespace

std::vector<uchar> filteredRows(const QImage& argb, Filter filter, int first, int count) {
    const qsizetype length = argb.width() * pixelBytes;
    const int end = std::min(first + count, argb.height());
    std::vector<uchar> rows((length + 1) * (end - first));
    const std::vector<uchar> clearRow(length);
    for (int y = first; y < end; ++y) {
        const uchar *row = argb.constScanLine(y), *above = y > 0 ? argb.constScanLine(y - 1) : clearRow.data();
        uchar* filtered = &rows[(y - first) * (length + 1)];
        *filtered++ = filter;
        if (filter == None)
            std::copy_n(row, length, filtered);
        else
            subtractGuesses(row, above, filtered, length);
        putInRgbaOrder({filtered, size_t(length)});
    }
    return rows;
}

QByteArray compressFast(const QImage& part, QPoint place, QSize canvas) {
    const QRect covered = QRect(place, part.size()) & QRect(QPoint(), canvas), area = covered.translated(-place);
    const qsizetype rowBytes = 1 + canvas.width() * pixelBytes;
    std::vector<uchar> rows(rowBytes * canvas.height());  // a clear row is all zeros, its filter included
    for (int y = 0; y < area.height(); ++y) {
        const std::span row = std::span(rows).subspan((covered.top() + y) * rowBytes, rowBytes);
        row[0] = Up;
        subtractRowAbove(part, area, y, row.subspan(1 + covered.left() * pixelBytes, area.width() * pixelBytes));
    }
    return deflate(rows, fastLevel);
}

/// Pixel art packs best as it is and shaded art as differences, so both are tried.
QByteArray compressSmall(const QImage& part, QPoint place, QSize canvas) {
    const QImage whole = part.copy(QRect(-place, canvas));
    if (whole.isNull()) throw std::bad_alloc();
    const QByteArray plain = deflate(filteredRows(whole, None, 0, whole.height()), smallLevel),
                     differences = deflate(filteredRows(whole, Paeth, 0, whole.height()), smallLevel);
    return plain.size() <= differences.size() ? plain : differences;
}

QByteArray compressIndexed(const QImage& argb, const ColourTable& table, PngEffort effort) {
    // The zero before each row leaves it unfiltered, since the difference of two indices means nothing.
    return deflate(table.indicesOf(argb, 1), effort == PngEffort::Fast ? fastLevel : smallLevel);
}

}  // namespace cw::png
