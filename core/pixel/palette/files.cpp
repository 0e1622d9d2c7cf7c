#include "core/pixel/palette/files.h"

#include "core/base/safe_files.h"
#include "core/media/aseprite/document.h"
#include "core/media/clip.h"
#include "core/media/colour_numbers.h"
#include "core/media/file_kind.h"
#include "core/media/picture_file.h"
#include "core/media/png.h"
#include "core/pixel/palette/binary_formats.h"
#include "core/pixel/palette/text_formats.h"

#include <QDir>
#include <QFileInfo>
#include <QTextStream>

#include <algorithm>

namespace cw {
namespace {

using namespace palettes;

/// The colours of a file, each once, in the order in which it has them.
class Gathering {
public:
    explicit Gathering(const QString& path) : m_path(QDir::toNativeSeparators(path)) {}

    void add(std::span<const QRgb> colours) {
        for (const QRgb colour : colours)
            if (qAlpha(colour) > 0 && m_numbers.add(colour | 0xff000000) == ColourNumbers::none)
                throw Error(m_path,
                            QObject::tr("It has more than the %1 colours that a palette holds.").arg(largestPalette),
                            QObject::tr("Use one with fewer, or have a palette made from the picture."));
    }

    [[nodiscard]] Colours colours() const {
        if (m_numbers.colours().empty())
            throw Error(m_path, QObject::tr("It holds no colours."), QObject::tr("Check that it is the right file."));
        return {m_numbers.colours().begin(), m_numbers.colours().end()};
    }

private:
    QString m_path;
    ColourNumbers m_numbers{largestPalette};
};

QString endingOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

QList<QRgb> coloursInList(const QString& path) {
    constexpr qint64 mostBytes = 1 << 20;
    const QByteArray bytes = readWhole(path, mostBytes);
    const bool isNamedAsTable = endingOf(path) == "act", hasSizeOfTable = isSizeOfTable(bytes.size());
    if (isNamedAsTable && hasSizeOfTable) return coloursInTable(bytes, path);
    if (bytes.startsWith("ASEF")) return coloursInSwatches(bytes, path);
    if (bytes.startsWith("RIFF") && bytes.mid(8, 4) == "PAL ") return coloursInRiff(bytes, path);
    const QString text = QTextStream(bytes).readAll();
    const auto controls = std::ranges::count_if(text, [](QChar letter) { return letter < u'\t'; });
    if (controls > 0 && (isNamedAsTable || hasSizeOfTable)) return coloursInTable(bytes, path);
    constexpr int lettersForEachStray = 32;  // random bytes have more, and a line is worth naming in anything else
    if (controls * lettersForEachStray <= text.size()) return coloursInText(text, path);
    throw Error(QDir::toNativeSeparators(path), QObject::tr("It is not a palette of a known kind."),
                QObject::tr("Save it as one of these: %1.").arg(paletteEndings().join(", ")));
}

/// A pixel for each colour, as palette sites offer them.
QByteArray asStrip(const Colours& colours) {
    QImage strip(int(colours.size()), 1, QImage::Format_ARGB32);
    std::ranges::copy(colours, reinterpret_cast<QRgb*>(strip.bits()));
    return encodeIndexedPng(strip, colours, PngEffort::Small);
}

QByteArray contentOf(const QString& path, const Colours& colours) {
    const QString ending = endingOf(path);
    if (ending == "gpl") return asGimp(colours, QFileInfo(path).completeBaseName());
    if (ending == "pal") return asJasc(colours);
    if (ending == "hex") return asHex(colours);
    if (ending == "ase") return asSwatches(colours);
    if (ending == "act") return asTable(colours);
    if (ending == "txt") return asPaintNet(colours);
    if (ending == "png") return asStrip(colours);
    throw UsageError(QDir::toNativeSeparators(path), QObject::tr("Its ending names no format of palette."),
                     QObject::tr("End the name in one of these: %1.").arg(paletteEndings().join(", ")));
}

}  // namespace

Colours readPalette(const QString& path) {
    // A colour table starts with its first colour, which can spell any mark.
    const bool isTable = endingOf(path) == "act" && isSizeOfTable(QFileInfo(path).size());
    const FileKind kind = isTable ? FileKind::Unknown : kindOfFile(path);
    Gathering found(path);
    if (kind == FileKind::Aseprite) {
        found.add(ase::readDocument(path).frames.value(0).palette);
    } else if (isPictureKind(kind)) {
        const QImage picture = Clip(path).frame(0).picture();
        for (int y = 0; y < picture.height(); ++y) found.add(pixelRow(picture, y));
    } else {
        found.add(coloursInList(path));
    }
    return found.colours();
}

void requireNoDrawingAt(const QString& path) {
    if (QFileInfo(path).isFile() && QFileInfo(path).size() > 0 && kindOfFile(path) == FileKind::Aseprite)
        throw Error(QDir::toNativeSeparators(path), QObject::tr("The palette would replace an Aseprite drawing."),
                    QObject::tr("Choose another name."));
}

void writePalette(const QString& path, const Colours& colours) {
    if (colours.isEmpty())
        throw Error(QDir::toNativeSeparators(path), QObject::tr("The palette has no colours yet."),
                    QObject::tr("Make or load a palette first."));
    requireNoDrawingAt(path);
    writeAtomically(path, contentOf(path, colours));
}

QStringList paletteEndings() {
    return {"gpl", "pal", "hex", "ase", "act", "txt", "png"};
}

const QList<BuiltInPalette>& builtInPalettes() {
    static const QList<BuiltInPalette> all = [] {
        QList<BuiltInPalette> palettes{
            {"wayfarer", QObject::tr("Wayfarer: for any game"), {}},
            {"pocket", QObject::tr("Pocket: small and bold"), {}},
            {"hearth", QObject::tr("Hearth: warm and earthy"), {}},
            {"nightfall", QObject::tr("Nightfall: dark, with neon"), {}},
            {"sorbet", QObject::tr("Sorbet: soft pastels"), {}},
            {"moss", QObject::tr("Moss: four greens"), {}},
        };
        for (BuiltInPalette& palette : palettes) palette.colours = readPalette(":/palettes/" + palette.word + ".hex");
        return palettes;
    }();
    return all;
}

Colours paletteNamed(const QString& pathOrWord) {
    if (QFileInfo(pathOrWord).isFile()) return readPalette(pathOrWord);
    QStringList words;
    for (const BuiltInPalette& palette : builtInPalettes()) {
        if (palette.word.compare(pathOrWord, Qt::CaseInsensitive) == 0) return palette.colours;
        words.append(palette.word);
    }
    throw Error(QDir::toNativeSeparators(pathOrWord), QObject::tr("There is no such file or built-in palette."),
                QObject::tr("Give a palette file, or one of these: %1.").arg(words.join(", ")));
}

}  // namespace cw
