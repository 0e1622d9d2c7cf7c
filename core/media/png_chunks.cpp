#include "core/media/png_chunks.h"

#include <libdeflate.h>

namespace cw::png {
namespace {

QByteArray startWith(QSize size, ColourType type, qsizetype more) {
    QByteArray header = bigEndian<quint32>(size.width()) + bigEndian<quint32>(size.height());
    header.append('\x08').append(char(type)).append(3, '\0');  // 8 bits; deflate, the usual filters, not interlaced

    constexpr qsizetype framing = 1200;  // bytes: the signature, the header, a palette and a few chunks' ends
    QByteArray png("\x89PNG\r\n\x1a\n");
    png.reserve(more + framing);
    appendChunk(png, "IHDR", header);
    return png;
}

}  // namespace

void appendChunk(QByteArray& png, QByteArrayView type, QByteArrayView content) {
    png += bigEndian(quint32(content.size()));
    const qsizetype start = png.size();
    png.append(type).append(content);
    png += bigEndian<quint32>(libdeflate_crc32(0, png.constData() + start, png.size() - start));
}

QByteArray startOfFile(QSize size, qsizetype more) {
    return startWith(size, ColourType::Rgba, more);
}

QByteArray startOfIndexedFile(QSize size, const QList<QRgb>& entries, qsizetype more) {
    QByteArray colours, alphas;
    for (const QRgb entry : entries) {
        colours += bigEndian(entry).sliced(1);
        alphas += char(qAlpha(entry));
    }
    while (alphas.endsWith('\xff')) alphas.chop(1);
    QByteArray png = startWith(size, ColourType::Indexed, more);
    appendChunk(png, "PLTE", colours);
    if (!alphas.isEmpty()) appendChunk(png, "tRNS", alphas);
    return png;
}

}  // namespace cw::png
