#include "core/ops/pixelate/options.h"

#include "core/base/error.h"
#include "core/base/size_limits.h"

#include <QRegularExpression>

#include <algorithm>

namespace cw {
namespace {

FieldInfo styleField(const QString& key) {
    return std::ranges::find(StyleOptions::fields(), key, [](auto& field) { return QString(field.info.key); })->info;
}

}  // namespace

QSize SizeOptions::typedSize() const {
    if (size.isEmpty()) return {0, 0};
    static const QRegularExpression form("^([1-9][0-9]{0,4})?x([1-9][0-9]{0,4})?$");
    const QRegularExpressionMatch match = form.match(size.toLower());
    const QSize typed(match.captured(1).toInt(), match.captured(2).toInt());
    if (typed.isNull())
        throw UsageError("--size", QObject::tr("\"%1\" is not a value that it takes.").arg(size),
                         QObject::tr("Give the cells across and down, such as 64x48, or only one, as in 64x or x48."));
    return typed;
}

QString textOf(QSize size) {
    const auto side = [](int count) { return count > 0 ? QString::number(count) : QString(); };
    return side(size.width()) + 'x' + side(size.height());
}

const Field<PixelateOptions>& PixelateOptions::field(const QString& key) {
    return *std::ranges::find(fields(), key, [](auto& each) { return QString(each.info.key); });
}

StyleOptions PixelateOptions::style() const {
    return {.isPixelArt = true,
            .light = light,
            .colours = colours,
            .reservesBlackAndWhite = reservesBlackAndWhite,
            .outline = outline};
}

void PixelateOptions::setStyle(const StyleOptions& style) {
    light = style.light;
    colours = style.colours;
    reservesBlackAndWhite = style.reservesBlackAndWhite;
    outline = style.outline;
}

const Fields<PixelateOptions>& PixelateOptions::fields() {
    using Options = PixelateOptions;
    constexpr int mostScale = 32;
    static const Fields<Options> fields{
        {&Options::colours, styleField("colors")},
        {&Options::palette,
         {"palette", "FILE",
          QT_TRANSLATE_NOOP("Options", "Use only these colours: a palette file, or a built-in palette's name")}},
        {static_cast<int Options::*>(&Options::height),
         {"height", "PX", QT_TRANSLATE_NOOP("Options", "The height of the whole result; by default that of its grid"),
          1, limits::pictureSide, QT_TRANSLATE_NOOP("Options", "Height")}},
        {static_cast<bool Options::*>(&Options::skipsGrid),
         {"no-grid", "", QT_TRANSLATE_NOOP("Options", "Look for no grid, and keep the size unless a height is given"),
          0, 0, QT_TRANSLATE_NOOP("Options", "Ignore the grid")}},
        {static_cast<QString Options::*>(&Options::size),
         {"size", "WxH",
          QT_TRANSLATE_NOOP("Options",
                            "Cut into this many cells, if the grid found is wrong; 64x or x48 gives one side"),
          0, 0, QT_TRANSLATE_NOOP("Options", "Cells")}},
        {&Options::cutsOut,
         {"cut-out", "", QT_TRANSLATE_NOOP("Options", "Make a plain backdrop clear, also where it shows through holes"),
          0, 0, QT_TRANSLATE_NOOP("Options", "Cut the backdrop out")}},
        {&Options::holes,
         {"holes",
          "WHICH",
          QT_TRANSLATE_NOOP("Options", "Which enclosed cells of the backdrop's colour are cut out too"),
          0,
          0,
          QT_TRANSLATE_NOOP("Options", "Holes"),
          {{"auto", QT_TRANSLATE_NOOP("Options", "All but eyes and clothes")},
           {"all", QT_TRANSLATE_NOOP("Options", "All")},
           {"none", QT_TRANSLATE_NOOP("Options", "None")}}}},
        {&Options::limitsColours,
         {"limit-colors", "",
          QT_TRANSLATE_NOOP("Options", "Make a palette, by default of as few colours as the art needs"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Limit the colours")}},
        {&Options::reservesBlackAndWhite, styleField("black-white")},
        {&Options::hasShotPalettes,
         {"shot-palettes", "", QT_TRANSLATE_NOOP("Options", "Give each shot of a clip that many colours of its own"), 0,
          0, QT_TRANSLATE_NOOP("Options", "A palette for each shot")}},
        {&Options::dithers,
         {"dither", "", QT_TRANSLATE_NOOP("Options", "Give skies and other smooth washes an ordered pattern"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Dither skies")}},
        {&Options::tidies,
         {"tidy", "", QT_TRANSLATE_NOOP("Options", "Take away stray pixels, pinholes and doubled corners"), 0, 0,
          QT_TRANSLATE_NOOP("Options", "Tidy stray pixels")}},
        {&Options::outline, styleField("outline")},
        {&Options::light, styleField("light")},
        {&Options::scale,
         {"scale", "N", QT_TRANSLATE_NOOP("Options", "Write each pixel as a square of this many"), 1, mostScale,
          QT_TRANSLATE_NOOP("Options", "Enlarge")}},
        {&Options::paletteFile,
         {"save-palette", "FILE",
          QT_TRANSLATE_NOOP("Options", "Also write the result's colours, in the format of the file's ending")}},
    };
    return fields;
}

}  // namespace cw
