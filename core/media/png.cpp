#include "core/media/png.h"

#include <QtEndian>

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace cw {
namespace {

constexpr qsizetype pixelBytes = 4;

/// The first byte of each row says what its other bytes are differences from.
enum Filter : uchar { None = 0, Up = 2, Paeth = 4 };

/// Row `y` of `area` as red, green, blue and alpha, less the row above it. Above the area the canvas is clear.
void subtractRowAbove(const QImage& picture, const QRect& area, int y, std::span<uchar> differences) {
    const auto rowAt = [&](int row) { return picture.constScanLine(area.top() + row) + area.left() * pixelBytes; };
    const uchar* row = rowAt(y);
    if (y == 0)
        std::copy_n(row, differences.size(), differences.begin());
    else
        std::transform(row, row + differences.size(), rowAt(y - 1), differences.begin(), std::minus<uchar>());
    for (size_t at = 0; at < differences.size(); at += pixelBytes) {
        const auto argb = qFromUnaligned<QRgb>(&differences[at]);
        qToLittleEndian<quint32>((argb & 0xff00ff00) | (argb >> 16 & 0xff) | (argb & 0xff) << 16, &differences[at]);
    }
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

QByteArray compressFast(const QImage& part, QPoint place, QSize canvas) {
    const QRect covered = QRect(place, part.size()) & QRect(QPoint(), canvas), area = covered.translated(-place);
    const qsizetype rowBytes = 1 + canvas.width() * pixelBytes;
    std::vector<uchar> rows(rowBytes * canvas.height());  // a clear row is all zeros, its filter included
    for (int y = 0; y < area.height(); ++y) {
        const std::span row = std::span(rows).subspan((covered.top() + y) * rowBytes, rowBytes);
        row[0] = Up;
        subtractRowAbove(part, area, y, row.subspan(1 + covered.left() * pixelBytes, area.width() * pixelBytes));
    }
    return deflate(rows, 1);
}

uchar paethGuess(int left, int above, int corner) {
    const int fromLeft = std::abs(above - corner), fromAbove = std::abs(left - corner);
    const int fromCorner = std::abs(left + above - 2 * corner);
    const int better = fromAbove <= fromCorner ? above : corner;
    return uchar(fromLeft <= std::min(fromAbove, fromCorner) ? left : better);
}

std::vector<uchar> filteredRows(const QImage& rgba, Filter filter) {
    const qsizetype length = rgba.width() * pixelBytes;
    std::vector<uchar> rows((length + 1) * rgba.height());
    const std::vector<uchar> clearRow(length);
    for (int y = 0; y < rgba.height(); ++y) {
        const uchar *row = rgba.constScanLine(y), *above = y > 0 ? rgba.constScanLine(y - 1) : clearRow.data();
        uchar* filtered = &rows[y * (length + 1)];
        *filtered++ = filter;
        if (filter == None) {
            std::copy_n(row, length, filtered);
            continue;
        }
        std::transform(row, row + pixelBytes, above, filtered, std::minus<uchar>());
        for (qsizetype at = pixelBytes; at < length; ++at)
            filtered[at] = uchar(row[at] - paethGuess(row[at - pixelBytes], above[at], above[at - pixelBytes]));
    }
    return rows;
}

/// Pixel art packs best as it is and shaded art as differences, so both are tried.
QByteArray compressSmall(const QImage& part, QPoint place, QSize canvas) {
    constexpr int level = 7;  // 9 takes nearly twice as long, for under 1% on shaded art
    const QImage rgba = part.copy(QRect(-place, canvas)).convertToFormat(QImage::Format_RGBA8888);
    if (rgba.isNull()) throw std::bad_alloc();
    const QByteArray plain = deflate(filteredRows(rgba, None), level),
                     differences = deflate(filteredRows(rgba, Paeth), level);
    return plain.size() <= differences.size() ? plain : differences;
}

void appendNumber(QByteArray& bytes, quint32 number) {
    const quint32 stored = qToBigEndian(number);
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
}

void appendChunk(QByteArray& png, QByteArrayView type, QByteArrayView content) {
    appendNumber(png, quint32(content.size()));
    const qsizetype start = png.size();
    png.append(type).append(content);
    appendNumber(png, libdeflate_crc32(0, png.constData() + start, png.size() - start));
}

}  // namespace

QByteArray encodePng(const QImage& picture, PngEffort effort) {
    return encodePng(picture, {}, picture.size(), effort);
}

QByteArray encodePng(const QImage& part, QPoint place, QSize canvas, PngEffort effort) {
    const QImage argb = part.convertToFormat(QImage::Format_ARGB32);
    // A bare canvas has nothing for the slower search to find.
    const bool fast = effort == PngEffort::Fast || argb.isNull();
    const QByteArray pixels = fast ? compressFast(argb, place, canvas) : compressSmall(argb, place, canvas);

    QByteArray header;
    appendNumber(header, canvas.width());
    appendNumber(header, canvas.height());
    header.append("\x08\x06\0\0\0", 5);  // 8 bits, RGBA, deflate, the usual filters, not interlaced

    constexpr qsizetype framing = 64;  // bytes: the signature, the header and three chunks' ends
    QByteArray png("\x89PNG\r\n\x1a\n");
    png.reserve(pixels.size() + framing);
    appendChunk(png, "IHDR", header);
    appendChunk(png, "IDAT", pixels);
    appendChunk(png, "IEND", {});
    return png;
}

}  // namespace cw
