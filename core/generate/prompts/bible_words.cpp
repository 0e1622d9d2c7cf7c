#include "core/generate/prompts/bible_words.h"

#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/pixel/oklab.h"
#include "core/project/style_edits.h"

#include <QColor>

#include <limits>

namespace cw {
namespace {

/// A longer row of codes crowds the subject out of a model's attention.
constexpr qsizetype mostNamedColours = 16;

/// Each is the furthest from those before it. They keep the palette's order.
Colours spreadOf(const Colours& palette) {
    std::vector<float> nearest(size_t(palette.size()), std::numeric_limits<float>::max());
    Colours chosen;
    while (chosen.size() < std::min(palette.size(), mostNamedColours)) {
        chosen.append(palette[std::ranges::max_element(nearest) - nearest.begin()]);
        const Oklab newest = toOklab(chosen.last());
        for (qsizetype index = 0; index < palette.size(); ++index)
            nearest[size_t(index)] = std::min(nearest[size_t(index)], (toOklab(palette[index]) - newest).length());
    }
    std::ranges::sort(chosen, {}, [&](QRgb colour) { return palette.indexOf(colour); });
    return chosen;
}

QString paletteWords(const StyleBible& bible, Latitude latitude) {
    // A sprite's backdrop has a colour of its own, and must keep it.
    const QString what = latitude == Latitude::Scene ? "The picture" : "The subject";
    const Colours& palette = bible.palette.colours;
    if (palette.isEmpty())
        return bible.style.isPixelArt && bible.style.colours > 0
                   ? QString("%1 has at most %2 colours.").arg(what).arg(bible.style.colours)
                   : QString();
    QStringList codes;
    for (const QRgb colour : spreadOf(palette)) codes.append(QColor(colour).name());
    const bool isExact = bible.style.isPixelArt && codes.size() == palette.size();
    return QString(isExact ? "%1 uses only these colours: %2." : "%1 keeps close to these colours: %2.")
        .arg(what, codes.join(", "));
}

QString pixelWords(const StyleBible& bible, Latitude latitude) {
    if (latitude == Latitude::Scene)
        return QString("Its pixels are as large as those of a %1 by %2 screen.")
            .arg(bible.options.screenWidth)
            .arg(bible.options.screenHeight);
    if (latitude != Latitude::Sprite || bible.options.height <= 0) return {};
    return QString("The subject is about %1 of those pixels tall.").arg(bible.options.height);
}

QString outlineWords(const QString& rule) {
    if (rule == "dark") return "Shapes have a dark outline, one pixel wide.";
    return rule == "selective" ? "Shapes are outlined in darker shades of their own colours." : "";
}

/// "Shaded" keeps the lamp and its cast shadow out of the picture.
QString lightWords(const QString& side) {
    return QString("It is shaded as if lit from %1.")
        .arg(side == "top" ? "above" : "the " + QString(side).replace('-', ' '));
}

QString useOf(const QString& kind) {
    if (kind == "environment") return "the look of the game's world";
    if (kind == "character") return "the way that the game's characters are drawn";
    return kind == "lighting" ? "the lighting" : "the colours";
}

}  // namespace

Latitude latitudeOfNew(const QString& framing) {
    return moverOf(framing) == Mover::Effect ? Latitude::Effect : Latitude::Sprite;
}

QStringList bibleSentences(const StyleBible& bible, Latitude latitude, const QString& prompt) {
    if (bible == StyleBible()) return {};
    const bool isPixelArt = bible.style.isPixelArt;
    QStringList sentences;
    if (!bible.options.words.trimmed().isEmpty()) sentences << asSentence("Style: " + bible.options.words);
    if (isPixelArt && !prompt.contains("pixel art", Qt::CaseInsensitive))
        sentences << "Pixel art: square pixels of one size on one grid, with hard edges.";
    if (latitude == Latitude::Kept) return sentences;
    if (isPixelArt) sentences << pixelWords(bible, latitude);
    if (isPixelArt && latitude != Latitude::Effect) sentences << outlineWords(bible.style.outline);
    if (latitude != Latitude::Effect && hasChosenLight(bible)) sentences << lightWords(bible.style.light);
    sentences << paletteWords(bible, latitude);
    sentences.removeAll(QString());
    return sentences;
}

QString followed(const QString& prompt, const QStringList& sentences) {
    const QString own = prompt.trimmed();
    if (sentences.isEmpty() || own.isEmpty()) return prompt;
    return own + (own.back().isLetterOrNumber() ? ". " : " ") + sentences.join(' ');
}

QString bibleNegative(const StyleBible& bible, const QString& negative) {
    QStringList terms;
    for (const QString& term : termsIn(bible.options.negatives) + termsIn(negative))
        if (!terms.contains(term, Qt::CaseInsensitive)) terms.append(term);
    return terms.join(", ");
}

QStringList referencesToSend(const StyleBible& bible, Latitude latitude) {
    // Scenery would spoil a plain backdrop, and a second character would blend into one that is only to be turned.
    QStringList kinds = latitude == Latitude::Scene    ? QStringList{"environment", "character", "lighting", "palette"}
                        : latitude == Latitude::Sprite ? QStringList{"character", "lighting", "palette"}
                        : latitude == Latitude::Turned ? QStringList{"lighting", "palette"}
                        : latitude == Latitude::Effect ? QStringList{"palette"}
                                                       : QStringList();
    kinds.removeIf([&](const QString& kind) {
        const QString asset = bible.references.value(kind);
        return asset.isEmpty() || asset == bible.references.value("avoid");
    });
    return kinds;
}

QString referenceSentence(const QStringList& kinds) {
    if (kinds.size() == 1)
        return QString(
                   "The last picture given is only a guide to %1; its subject and background stay out of the result.")
            .arg(useOf(kinds.first()));
    QStringList uses;
    for (const QString& kind : kinds) uses.append(useOf(kind));
    return QString("The last %1 pictures given are only guides, in this order, to %2. Their subjects and backgrounds "
                   "stay out of the result.")
        .arg(kinds.size())
        .arg(uses.join("; "));
}

}  // namespace cw
