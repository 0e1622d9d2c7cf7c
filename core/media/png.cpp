#include "core/media/png.h"

#include "core/media/colour_table.h"
#include "core/media/png_chunks.h"
#include "core/media/png_rows.h"

namespace cw {

QByteArray encodePng(const QImage& picture, PngEffort effort) {
    return encodePng(picture, {}, picture.size(), effort);
}

QByteArray encodePng(const QImage& part, QPoint place, QSize canvas, PngEffort effort) {
    const QImage argb = part.convertToFormat(QImage::Format_ARGB32);
    // A bare canvas has nothing for the slower search to find.
    const bool fast = effort == PngEffort::Fast || argb.isNull();
    const QByteArray pixels = fast ? png::compressFast(argb, place, canvas) : png::compressSmall(argb, place, canvas);

    QByteArray file = png::startOfFile(canvas, pixels.size());
    png::appendChunk(file, "IDAT", pixels);
    png::appendChunk(file, "IEND", {});
    return file;
}

QByteArray encodeIndexedPng(const QImage& picture, const QList<QRgb>& order, PngEffort effort) {
    const QImage argb = picture.convertToFormat(QImage::Format_ARGB32);
    const auto table = ColourTable::of({argb}, order);
    if (!table) return encodePng(argb, effort);
    const QByteArray pixels = png::compressIndexed(argb, *table, effort);

    QByteArray file = png::startOfIndexedFile(argb.size(), table->entries(), pixels.size());
    png::appendChunk(file, "IDAT", pixels);
    png::appendChunk(file, "IEND", {});
    return file;
}

}  // namespace cw
