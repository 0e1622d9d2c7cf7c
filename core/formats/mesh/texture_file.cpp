#include "core/formats/mesh/texture_file.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"
#include "core/media/picture_file.h"
#include "core/media/png.h"

#include <QtEndian>

namespace cw::scene {
namespace {

QRgb tgaColour(const uchar* at, int bytes, bool isGrey) {
    if (isGrey) return qRgba(at[0], at[0], at[0], bytes > 1 ? at[1] : 255);
    if (bytes > 2) return qRgba(at[2], at[1], at[0], bytes > 3 ? at[3] : 255);
    const auto level = [packed = qFromLittleEndian<quint16>(at)](int shift) {
        return (packed >> shift & 31) * 255 / 31;
    };
    return qRgb(level(10), level(5), level(0));
}

/// Qt's own reader takes neither run lengths nor a file without the optional footer, which is most of them.
QImage decodedTga(const QByteArray& file) {
    constexpr int headerBytes = 18, mapped = 1, grey = 3, packed = 8, longestRun = 128;
    if (file.size() < headerBytes) return {};
    const auto* header = reinterpret_cast<const uchar*>(file.constData());
    const auto word = [&](int at) { return int(qFromLittleEndian<quint16>(header + at)); };
    const int kind = header[2] & ~packed, width = word(12), height = word(14), bytes = (header[16] + 7) / 8;
    const int entries = header[1] ? word(5) : 0, entryBytes = (header[7] + 7) / 8;
    const qsizetype table = headerBytes + header[0];
    qsizetype at = table + qsizetype(entries) * entryBytes;
    const bool depthFits = kind == mapped ? bytes == 1 && entryBytes >= 2 && entryBytes <= 4
                                          : bytes >= (kind == grey ? 1 : 2) && bytes <= 4;
    if (header[1] > 1 || kind < mapped || kind > grey || !depthFits || std::max(width, height) > limits::pictureSide ||
        qint64(width) * height > (file.size() - at) * longestRun)
        return {};

    QImage picture(width, height, QImage::Format_ARGB32);
    if (picture.isNull()) return {};
    auto* out = reinterpret_cast<QRgb*>(picture.bits());
    QRgb anyAlpha = 0;
    for (qsizetype left = qsizetype(width) * height; left > 0;) {
        const bool hasCount = header[2] & packed;
        if (at >= file.size()) return {};
        const int count = hasCount ? header[at++] : 0;
        const bool repeats = count >= longestRun;
        const qsizetype run = hasCount ? std::min<qsizetype>(count % longestRun + 1, left) : left;
        const qsizetype stored = (repeats ? 1 : run) * bytes;
        if (at + stored > file.size()) return {};
        for (qsizetype pixel = 0; pixel < run; ++pixel) {
            const uchar* from = header + at + (repeats ? 0 : pixel * bytes);
            const int entry = *from - word(3);
            if (kind == mapped && (entry < 0 || entry >= entries)) return {};
            *out = kind == mapped ? tgaColour(header + table + entry * entryBytes, entryBytes, false)
                                  : tgaColour(from, bytes, kind == grey);
            anyAlpha |= QRgb(qAlpha(*out++));
        }
        at += stored;
        left -= run;
    }
    if (anyAlpha == 0) picture.convertTo(QImage::Format_RGB32);  // a fourth byte that is only padding
    constexpr int fromRight = 0x10, fromTop = 0x20;
    return picture.transformed(QTransform::fromScale(header[17] & fromRight ? -1 : 1, header[17] & fromTop ? 1 : -1));
}

QImage decoded(const QByteArray& file) {
    if (file.startsWith("RIFF")) return PictureFile({}, FileKind::Webp, file).read();
    if (file.startsWith("BM")) return PictureFile({}, FileKind::Bmp, file).read();
    if (file.startsWith("GIF8")) return PictureFile({}, FileKind::Gif, file).read();
    if (file.startsWith("II*") || file.startsWith("MM")) return QImage::fromData(file, "tiff");
    return decodedTga(file);
}

}  // namespace

bool isJpeg(const QByteArray& file) {
    return file.startsWith("\xff\xd8\xff");
}

QByteArray asPngOrJpeg(const QByteArray& file) {
    try {
        if (isJpeg(file) || file.startsWith("\x89PNG")) {
            // Decoding would take longer than rigging, so only the header and the end mark are checked.
            const QSize size = PictureFile({}, isJpeg(file) ? FileKind::Jpeg : FileKind::Png, file).size();
            const bool isWhole = file.lastIndexOf(isJpeg(file) ? "\xff\xd9" : "IEND") > 0;
            return isWhole && std::max(size.width(), size.height()) <= limits::pictureSide ? file : QByteArray();
        }
        const QImage picture = decoded(file).convertToFormat(QImage::Format_ARGB32);
        return picture.isNull() ? QByteArray() : encodePng(picture, PngEffort::Fast);
    } catch (const Error&) {
        return {};
    }
}

}  // namespace cw::scene
