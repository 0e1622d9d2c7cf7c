#include "core/story/film/lettering.h"

#include "core/base/safe_files.h"
#include "core/media/mat_view.h"
#include "core/pixel/palette/mapping.h"
#include "core/sprite/memo.h"
#include "core/story/film/fitting.h"
#include "core/story/film/pixel_font.h"

#include <QDateTime>
#include <QFileInfo>
#include <QFontDatabase>
#include <QPainter>
#include <QPainterPath>
#include <QRawFont>
#include <QTextLayout>

#include <opencv2/imgproc.hpp>

namespace cw::filming {
namespace {

constexpr QRgb white = 0xffffffff, black = 0xff000000;
constexpr int usualGridSize = 11;     // px; the least at which an outline font can be read unsmoothed
constexpr int usualGridHeight = 180;  // px of a screen that such letters suit
constexpr int longestText = 2000;     // characters; no more can be read on one screen

/// Words to be set in type, centred. What has no room is left out.
struct Setting {
    QString text;
    QSize room;
    double size;  // px of an em, or on the grid the times by which the letters are enlarged
    bool isBold = false;
};

/// The px size at which the font's outlines lie on whole pixels, if it is a pixel font.
std::optional<int> ownSizeOf(QFont font) {
    constexpr int probeSize = 2048, least = 5, most = 32;
    constexpr double leeway = 0.08;  // px
    font.setPixelSize(probeSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QRawFont raw = QRawFont::fromFont(font);
    QList<double> places;
    for (const quint32 glyph : raw.glyphIndexesForString("ARSaegk2")) {
        const QPainterPath outline = raw.pathForGlyph(glyph);
        for (int index = 0; index < outline.elementCount(); ++index)
            places << outline.elementAt(index).x - outline.elementAt(0).x << outline.elementAt(index).y;
    }
    for (int size = least; size <= most && !places.isEmpty(); ++size) {
        const auto isWhole = [&](double place) {
            return std::abs(std::remainder(place * size / probeSize, 1)) < leeway;
        };
        if (std::ranges::all_of(places, isWhole)) return size;
    }
    return {};
}

QStringList linesInPixelLetters(const QString& text, int width) {
    QStringList lines;
    for (const QString& paragraph : text.split('\n')) {
        lines.append(QString());
        for (QString word : paragraph.split(' ', Qt::SkipEmptyParts)) {
            if (!lines.last().isEmpty() && widthInPixelLetters(lines.last() + ' ' + word) > width)
                lines.append(QString());
            if (!lines.last().isEmpty()) word.prepend(' ');
            for (const QChar letter : std::as_const(word)) {
                if (!lines.last().isEmpty() && widthInPixelLetters(lines.last() + letter) > width)
                    lines.append(QString());
                lines.last() += letter;
            }
        }
    }
    return lines;
}

QImage inPixelLetters(const QString& text, QSize room) {
    QStringList lines = linesInPixelLetters(text, room.width());
    if (const int most = std::max(1, room.height() / pixelLineHeight); lines.size() > most) {
        lines.resize(most);
        lines.last() = lines.last().left(lines.last().size() - 2) + "...";
    }
    int width = 1;
    for (const QString& line : std::as_const(lines)) width = std::max(width, widthInPixelLetters(line));
    QImage mask(width, int(lines.size()) * pixelLineHeight, QImage::Format_Alpha8);
    mask.fill(0);
    for (int row = 0; row < lines.size(); ++row)
        drawPixelLetters(mask, {(width - widthInPixelLetters(lines[row])) / 2, row * pixelLineHeight}, lines[row]);
    return mask;
}

QImage inFont(const QString& text, QSize room, const QFont& font) {
    QTextOption option(Qt::AlignHCenter);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(QString(text).replace('\n', QChar::LineSeparator), font);
    layout.setTextOption(option);
    // Pixel fonts often leave no room between their lines.
    const int pitch = std::max(QFontMetrics(font).lineSpacing(), font.pixelSize() * 5 / 4);
    int height = 0, width = 1;
    layout.beginLayout();
    while (height == 0 || height + pitch <= room.height()) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) break;
        line.setLineWidth(room.width());
        line.setPosition(QPointF(0, height));
        height += pitch;
        width = std::max(width, qCeil(line.naturalTextWidth()));
    }
    layout.endLayout();
    // Slanted letters reach past their places.
    QImage page(width + 2 * (pitch / 4), std::max(1, height), QImage::Format_ARGB32_Premultiplied);
    page.fill(0);
    QPainter painter(&page);
    painter.setPen(Qt::white);
    layout.draw(&painter, QPoint((page.width() - room.width()) / 2, 0));
    painter.end();
    return page.convertToFormat(QImage::Format_Alpha8);
}

cv::Mat1b viewOf(QImage& mask) {
    return {mask.height(), mask.width(), mask.bits(), size_t(mask.bytesPerLine())};
}

/// Format_Alpha8.
QImage maskOf(const Lettering& lettering, const Setting& setting) {
    QFont font = lettering.family.isEmpty() ? QFont() : QFont(lettering.family);
    const QString text = setting.text.left(longestText);
    if (!lettering.isOnGrid) {
        font.setPixelSize(std::max(1, qRound(setting.size)));
        font.setBold(setting.isBold && lettering.family.isEmpty());
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        font.setHintingPreference(QFont::PreferNoHinting);
        return inFont(text, setting.room, font);
    }
    int times = std::max(1, qRound(setting.size));
    QImage mask;
    if (lettering.family.isEmpty() && hasPixelLetters(text)) {
        mask = inPixelLetters(text, setting.room / times);
    } else {
        // A pixel font is right only at its own size, and any other is best drawn as large as it is shown.
        const std::optional<int> own = ownSizeOf(font);
        font.setPixelSize(own ? *own : usualGridSize * std::exchange(times, 1));
        font.setStyleStrategy(QFont::NoAntialias);
        font.setHintingPreference(own ? QFont::PreferNoHinting : QFont::PreferFullHinting);
        mask = inFont(text, setting.room / times, font);
    }
    QImage blocks(mask.size() * times, QImage::Format_Alpha8);
    cv::Mat1b target = viewOf(blocks);
    cv::resize(viewOf(mask), target, target.size(), 0, 0, cv::INTER_NEAREST);
    cv::threshold(target, target, 127, 255, cv::THRESH_BINARY);
    return blocks;
}

/// Premultiplied, with a rim of `rim` px that lets it be read on any picture.
QImage inked(QImage mask, QRgb ink, QRgb rimInk, int rim, bool isOnGrid) {
    cv::Mat1b letters, round;
    cv::copyMakeBorder(viewOf(mask), letters, rim, rim, rim, rim, cv::BORDER_CONSTANT, 0);
    cv::dilate(letters, round,
               cv::getStructuringElement(isOnGrid ? cv::MORPH_RECT : cv::MORPH_ELLIPSE, {2 * rim + 1, 2 * rim + 1}));
    QImage result(letters.cols, letters.rows, QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < letters.rows; ++y)
        for (int x = 0; x < letters.cols; ++x) {
            const int cover = letters(y, x), around = round(y, x) - cover;
            const auto mix = [&](int (*channel)(QRgb)) {
                return (channel(ink) * cover + channel(rimInk) * around) / 255;
            };
            reinterpret_cast<QRgb*>(result.scanLine(y))[x] = qRgba(mix(qRed), mix(qGreen), mix(qBlue), cover + around);
        }
    return result;
}

QImage typeOf(const Lettering& lettering, const Setting& setting, QRgb colour, int rim) {
    constexpr qsizetype keptBytes = 32 << 20;
    static Memo<QString, QImage> kept(keptBytes);
    const QRgb ink = lettering.allowed(colour), rimInk = lettering.allowed(black);
    const QString key = QString::asprintf("%d %d %d %d %g %x %x %d ", lettering.isOnGrid, setting.isBold,
                                          setting.room.width(), setting.room.height(), setting.size, ink, rimInk, rim) +
                        lettering.family + '\n' + setting.text;
    if (const auto found = kept.find(key)) return *found;
    const QImage type = inked(maskOf(lettering, setting), ink, rimInk, rim, lettering.isOnGrid);
    kept.add(key, std::make_shared<const QImage>(type), type.sizeInBytes());
    return type;
}

/// In the middle across, with the share `anchor` of its height above `y`.
void lay(QImage& picture, const QImage& type, double y, double anchor) {
    // As an opaque picture it is painted on in place, with no conversion.
    picture.reinterpretAsFormat(QImage::Format_RGB32);
    QPainter(&picture).drawImage((picture.width() - type.width()) / 2, qRound(y - anchor * type.height()), type);
    picture.reinterpretAsFormat(QImage::Format_ARGB32);
}

QSize shareOf(QSize size, double across, double down) {
    return {qRound(size.width() * across), qRound(size.height() * down)};
}

/// Of letters that are read in passing.
double usualSize(const Lettering& lettering, QSize picture) {
    constexpr double shareOfHeight = 0.048;
    const int side = std::min(picture.width(), picture.height());
    return lettering.isOnGrid ? std::max(1, side / usualGridHeight) : side * shareOfHeight;
}

int rimFor(const Lettering& lettering, double size) {
    return lettering.isOnGrid ? 1 : std::max(1, qRound(size / 12));
}

}  // namespace

QRgb Lettering::allowed(QRgb colour) const {
    return isOnGrid && !palette.isEmpty() ? inPalette(filled({1, 1}, colour), palette).pixel(0, 0) : colour;
}

void Lettering::addTitle(QImage& picture, const QString& title) const {
    if (title.trimmed().isEmpty()) return;
    constexpr int longestLarge = 60;  // characters
    const double size = usualSize(*this, picture.size()) * (title.size() > longestLarge ? 1 : 2);
    const Setting setting{title.trimmed(), shareOf(picture.size(), 0.9, 0.6), size, true};
    const QImage type = typeOf(*this, setting, white, rimFor(*this, size / 2));
    // High, since faces and figures are seldom there.
    lay(picture, type, std::max(0.28 * picture.height(), 0.05 * picture.height() + type.height() / 2.0), 0.5);
}

void Lettering::addSubtitle(QImage& picture, const QString& words) const {
    const double size = usualSize(*this, picture.size());
    lay(picture, typeOf(*this, {words, shareOf(picture.size(), 0.84, 0.5), size}, white, rimFor(*this, size)),
        0.96 * picture.height(), 1);
}

QImage Lettering::drawCard(const Card& card, QSize size) const {
    constexpr QRgb slate = 0xff1f2430, rule = 0xff3c4558, accent = 0xfff0b35a, plain = 0xffe8eaf0, faint = 0xff98a2b8;
    QImage picture = filled(size, allowed(slate));
    const int margin = std::min(size.width(), size.height()) / 24, line = std::max(1, margin / 12);
    cv::Mat4b pixels = matView(picture);
    const QRgb ruled = allowed(rule);
    cv::rectangle(pixels, {margin, margin}, {size.width() - margin - 1, size.height() - margin - 1},
                  cv::Scalar(qBlue(ruled), qGreen(ruled), qRed(ruled), 255), line);
    // On a thumbnail the words take more of the room, or they could not be read.
    constexpr double leastSize = 9;  // px
    const double usual = usualSize(*this, size), small = isOnGrid ? usual : std::max(leastSize, 0.8 * usual);
    const auto write = [&](const QString& text, double letters, double room, QRgb ink, double y, bool isBold) {
        if (text.isEmpty()) return;
        lay(picture, typeOf(*this, {text, shareOf(size, 0.84, room), letters, isBold}, ink, 0), y * size.height(), 0.5);
    };
    write(card.heading, small, 0.07, accent, 0.14, true);
    write(card.text, isOnGrid ? usual : std::max(leastSize, 1.15 * usual), 0.5, plain, 0.46, false);
    // Subtitles go below it.
    write(card.footing, small, 0.07, faint, 0.77, false);
    return picture;
}

}  // namespace cw::filming

QString cw::familyOfFont(const QString& path, const QString& name) {
    static std::mutex mutex;
    static QHash<QString, QString> families;
    const QString key = QString::number(QFileInfo(path).lastModified().toMSecsSinceEpoch()) + ' ' + path;
    const std::scoped_lock lock(mutex);
    if (const QString known = families.value(key); !known.isEmpty()) return known;
    // From its bytes, so that the project's folder may move.
    constexpr qint64 mostBytes = 64 << 20;
    const int id = QFontDatabase::addApplicationFontFromData(readWhole(path, mostBytes));
    const QString family = QFontDatabase::applicationFontFamilies(id).value(0);
    if (family.isEmpty())
        throw Error(name, QObject::tr("It cannot be read as a font."),
                    QObject::tr("Choose a TrueType or OpenType file (.ttf, .otf)."));
    return *families.insert(key, family);
}
