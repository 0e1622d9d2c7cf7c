#include "core/pixel/palette/binary_formats.h"

#include "core/media/cursor.h"
#include "core/media/png_chunks.h"
#include "core/pixel/palette/text_formats.h"

#include <QDir>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace cw::palettes {
namespace {

using png::bigEndian;

constexpr quint16 colourBlock = 1;
constexpr qsizetype tableBytes = qsizetype(3) * largestPalette, tableTrailerBytes = 4;

Error damaged(const QString& path) {
    return {QDir::toNativeSeparators(path), QObject::tr("The palette is cut off or damaged."),
            QObject::tr("Copy or download it again, or save it again from the program that made it.")};
}

Cursor cursorOn(const QByteArray& bytes, const QString& path) {
    return {path, {bytes.constData(), size_t(bytes.size())}, damaged};
}

QRgb rgbIn(std::string_view levels) {
    return qRgb(uchar(levels[0]), uchar(levels[1]), uchar(levels[2]));
}

QRgb fromShares(double red, double green, double blue) {
    const auto level = [](double share) { return qRound(255 * std::clamp(share, 0.0, 1.0)); };
    return qRgb(level(red), level(green), level(blue));
}

/// CIELAB under D50, as Adobe's programs hold it.
QRgb fromLab(double lightness, double a, double b) {
    const auto undone = [](double value) {
        constexpr double knee = 6.0 / 29;
        return value > knee ? value * value * value : 3 * knee * knee * (value - 4.0 / 29);
    };
    const auto encoded = [](double linear) {
        return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
    };
    const double middle = (lightness + 16) / 116;
    const double x = 0.96422 * undone(middle + a / 500), y = undone(middle), z = 0.82521 * undone(middle - b / 200);
    return fromShares(encoded(3.1338561 * x - 1.6168667 * y - 0.4906146 * z),
                      encoded(-0.9787684 * x + 1.9161415 * y + 0.0334540 * z),
                      encoded(0.0719453 * x - 0.2289914 * y + 1.4052427 * z));
}

QRgb colourOfSwatch(Cursor block, int number) {
    block.take(2 * block.bigEndian(2));  // its name
    const std::string_view stated = block.take(4);
    const QByteArray model = QByteArray(stated.data(), 4).trimmed().toUpper();
    const auto values = [&](int count) {
        std::array<double, 4> read{};
        for (int at = 0; at < count; ++at) read[at] = std::bit_cast<float>(quint32(block.bigEndian(4)));
        if (!std::ranges::all_of(read, [](double value) { return std::isfinite(value); })) throw damaged(block.path());
        return read;
    };
    if (model == "RGB") {
        const auto shares = values(3);
        return fromShares(shares[0], shares[1], shares[2]);
    }
    if (model == "GRAY") {
        const double grey = values(1)[0];
        return fromShares(grey, grey, grey);
    }
    if (model == "LAB") {
        const auto lab = values(3);
        return fromLab(100 * lab[0], lab[1], lab[2]);
    }
    if (model == "CMYK") {  // the file names no inks, so they are taken as pure
        const auto [cyan, magenta, yellow, black] = values(4);
        return fromShares((1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black));
    }
    throw Error(QDir::toNativeSeparators(block.path()),
                QObject::tr("Swatch %1 is not in RGB, CMYK, Lab or grey.").arg(number),
                QObject::tr("Convert the swatches to RGB and save them again."));
}

}  // namespace

QList<QRgb> coloursInSwatches(const QByteArray& bytes, const QString& path) {
    Cursor file = cursorOn(bytes, path);
    file.take(8);  // signature and version
    QList<QRgb> colours;
    for (quint64 left = file.bigEndian(4); left > 0; --left) {
        const quint64 kind = file.bigEndian(2);
        const Cursor block = file.part(file.bigEndian(4));
        if (kind == colourBlock) colours.append(colourOfSwatch(block, int(colours.size()) + 1));
    }
    return colours;
}

QList<QRgb> coloursInRiff(const QByteArray& bytes, const QString& path) {
    Cursor file = cursorOn(bytes, path);
    file.take(12);  // RIFF, a length that writers disagree on, and PAL
    while (file.take(4) != "data") file.take((file.littleEndian(4) + 1) / 2 * 2);
    file.take(6);  // length and version
    QList<QRgb> colours;
    for (quint64 left = file.littleEndian(2); left > 0; --left) colours.append(rgbIn(file.take(4)));
    return colours;
}

bool isSizeOfTable(qint64 bytes) {
    return bytes == tableBytes || bytes == tableBytes + tableTrailerBytes;
}

/// The entry that the trailer calls transparent is a colour like the others: files often have a zero there for none.
QList<QRgb> coloursInTable(const QByteArray& bytes, const QString& path) {
    if (!isSizeOfTable(bytes.size())) throw damaged(path);
    Cursor file = cursorOn(bytes, path), table = file.part(tableBytes);
    const quint64 stated = file.rest().empty() ? 0 : file.bigEndian(2);
    QList<QRgb> colours(stated > 0 && stated < largestPalette ? qsizetype(stated) : largestPalette);
    for (QRgb& colour : colours) colour = rgbIn(table.take(3));
    return colours;
}

QByteArray asSwatches(const Colours& colours) {
    constexpr quint16 processColour = 2;
    QByteArray file = "ASEF" + bigEndian<quint16>(1) + bigEndian<quint16>(0) + bigEndian(quint32(colours.size()));
    for (const QRgb colour : colours) {
        const QByteArray name = hexOf(colour) + '\0';
        QByteArray block = bigEndian(quint16(name.size()));
        for (const char letter : name) block += bigEndian(quint16(letter));
        block += "RGB ";
        for (const int level : {qRed(colour), qGreen(colour), qBlue(colour)})
            block += bigEndian(std::bit_cast<quint32>(float(level) / 255));
        block += bigEndian(processColour);
        file += bigEndian(colourBlock) + bigEndian(quint32(block.size())) + block;
    }
    return file;
}

QByteArray asTable(const Colours& colours) {
    constexpr quint16 noneIsTransparent = 0xffff;
    QByteArray table;
    for (const QRgb colour : colours) table += bigEndian(colour).sliced(1);
    return table.leftJustified(tableBytes, '\0') + bigEndian(quint16(colours.size())) + bigEndian(noneIsTransparent);
}

}  // namespace cw::palettes
