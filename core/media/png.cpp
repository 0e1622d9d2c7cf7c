#include "core/media/png.h"

#include <QtEndian>

#include <libdeflate.h>

#include <memory>
#include <vector>

namespace cw {
namespace {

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
    const size_t stride = size_t(canvas.width()) * 4 + 1;
    std::vector<uchar> rows(stride * canvas.height());
    const QRect area = QRect(place, part.size()) & QRect(QPoint(), canvas);
    const QImage rgba = part.convertToFormat(QImage::Format_RGBA8888);
    for (int y = area.top(); y <= area.bottom(); ++y) {
        uchar* row = &rows[y * stride];
        std::copy_n(rgba.constScanLine(y - place.y()) + (area.left() - place.x()) * 4, area.width() * 4,
                    row + 1 + area.left() * 4);
        row[0] = 1;
        for (size_t at = stride - 1; at > 4; --at) row[at] -= row[at - 4];
    }
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(effort == PngEffort::Fast ? 1 : 7), libdeflate_free_compressor);
    QByteArray packed(qsizetype(libdeflate_zlib_compress_bound(compressor.get(), rows.size())), Qt::Uninitialized);
    packed.resize(
        qsizetype(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size())));
    QByteArray header, png("\x89PNG\r\n\x1a\n");
    appendNumber(header, canvas.width());
    appendNumber(header, canvas.height());
    header.append("\x08\x06\0\0\0", 5);
    appendChunk(png, "IHDR", header);
    appendChunk(png, "IDAT", packed);
    appendChunk(png, "IEND", {});
    return png;
}

}  // namespace cw
