#pragma once

#include <QByteArray>
#include <QList>
#include <QRgb>
#include <QSize>
#include <QtEndian>

/// What goes round the pixels of a PNG.
namespace cw::png {

enum class ColourType : uchar { Indexed = 3, Rgba = 6 };

template <class Number> [[nodiscard]] QByteArray bigEndian(Number number) {
    const Number stored = qToBigEndian(number);
    return {reinterpret_cast<const char*>(&stored), sizeof stored};
}

void appendChunk(QByteArray& png, QByteArrayView type, QByteArrayView content);

/// The signature and the header, with room for `more` bytes of chunks and the end.
[[nodiscard]] QByteArray startOfFile(QSize size, qsizetype more);
/// The same with a palette, for pixels of one byte.
[[nodiscard]] QByteArray startOfIndexedFile(QSize size, const QList<QRgb>& entries, qsizetype more);

}  // namespace cw::png
