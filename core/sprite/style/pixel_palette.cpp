#include "core/pixel/oklab.h"
#include "core/pixel/palette/making.h"
#include "core/pixel/palette/mapping.h"
#include "core/pixel/tidy.h"
#include "core/pixel/tidy_dots.h"
#include "core/sprite/statistics.h"
#include "core/sprite/style/pixel_colours.h"
#include "core/sprite/style/pixel_finished.h"
#include "core/sprite/style/pixel_sprite.h"

#include <algorithm>
#include <span>

namespace cw {
namespace {

constexpr int mostUnasked = 32;         // colours; more no longer look chosen
constexpr int leastSeeds = 128;         // colours that merging starts from, so that an eye has one of its own
constexpr qint64 enoughArea = 200'000;  // px of frames that are looked at

struct Swatch {
    Oklab colour{};
    float share = 0;  // of the pixels, each by how surely its colour was meant
    QRgb kept = 0;    // if it may not change
    Oklab seen = pixels::asSeen(colour);
};

/// 1 for a pixel whose colour was meant, and near 0 for one that lies between those on its two sides.
float purityOf(const Dots& dots, int place) {
    constexpr float blendsSay = 0.1F, faint = 0.02F, plain = 0.07F;  // the last two in Oklab
    const auto sideAt = [&](int step) { return dots.isSolid(place + step) ? &dots.labAt(place + step) : nullptr; };
    const float blend =
        pixels::blendOf(dots.labAt(place), {sideAt(-1), sideAt(1), sideAt(-dots.stride), sideAt(dots.stride)});
    return 1 - (1 - blendsSay) * ramp(blend, faint, plain);
}

/// Some of the frames, evenly spread, with each solid pixel's purity as its alpha.
QList<QImage> weighed(const QList<Patch>& frames) {
    qint64 area = 0;
    for (const Patch& frame : frames) area += qint64(frame.picture.width()) * frame.picture.height();
    QList<QImage> pictures;
    for (qsizetype index = 0; index < frames.size(); index += 1 + area / enoughArea) {
        if (frames[index].picture.isNull()) continue;
        QImage picture = hardened(frames[index].picture);
        const Dots dots(picture);
        for (int y = 0; y < picture.height(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(picture.scanLine(y));
            for (int x = 0; x < picture.width(); ++x)
                if (line[x] != 0) line[x] = (line[x] & RGB_MASK) | QRgb(255 * purityOf(dots, dots.placeOf(x, y))) << 24;
        }
        pictures.append(picture);
    }
    return pictures;
}

/// With common colours counting for less, so that the search spends entries on rare ones too.
QList<QImage> levelled(QList<QImage> pictures) {
    constexpr float rare = 8;  // px in a bin, which count in full
    const auto binOf = [](QRgb pixel) { return qRed(pixel) / 32 * 64 + qGreen(pixel) / 32 * 8 + qBlue(pixel) / 32; };
    const auto pixelsOf = [](QImage& picture) {
        return std::span(reinterpret_cast<QRgb*>(picture.bits()), picture.sizeInBytes() / 4);
    };
    std::array<float, 512> counts{};
    for (QImage& picture : pictures)
        for (const QRgb pixel : pixelsOf(picture)) counts[binOf(pixel)] += float(qAlpha(pixel)) / 255;
    for (QImage& picture : pictures)
        for (QRgb& pixel : pixelsOf(picture)) {
            const float say = float(qAlpha(pixel)) * std::sqrt(rare / std::max(rare, counts[binOf(pixel)]));
            pixel = (pixel & RGB_MASK) | QRgb(std::ceil(say)) << 24;
        }
    return pictures;
}

std::vector<Swatch> swatchesOf(const QList<QImage>& pictures, const Colours& seeds, const Colours& kept) {
    std::vector<Swatch> swatches;
    for (const QRgb seed : seeds) swatches.push_back({toOklab(seed), 0, kept.contains(seed) ? seed : 0});
    float total = 0;
    for (const QImage& picture : pictures) {
        const QImage mapped = inPalette(picture, seeds);
        for (const QRgb pixel :
             std::span(reinterpret_cast<const QRgb*>(mapped.constBits()), mapped.sizeInBytes() / 4)) {
            if (qAlpha(pixel) == 0) continue;
            swatches[seeds.indexOf(pixel | 0xff000000U)].share += float(qAlpha(pixel));
            total += float(qAlpha(pixel));
        }
    }
    std::erase_if(swatches, [](const Swatch& swatch) { return swatch.share == 0 && swatch.kept == 0; });
    for (Swatch& swatch : swatches) swatch.share /= std::max(total, 1.F);
    return swatches;
}

/// What is lost if the two become one. Area counts only by its root, and for hue by less, so the shades of a coat go
/// before the colour of an eye does.
float lossOf(const Swatch& one, const Swatch& other) {
    constexpr float hueWeight = 0.45F;
    if (one.kept != 0 && other.kept != 0) return INFINITY;
    const float lesser = one.kept != 0     ? other.share
                         : other.kept != 0 ? one.share
                                           : one.share * other.share / (one.share + other.share);
    const Oklab apart = one.seen - other.seen;
    const float area = std::sqrt(lesser);
    return area * apart.l * apart.l + hueWeight * std::sqrt(area) * (apart.a * apart.a + apart.b * apart.b);
}

Swatch mergerOf(const Swatch& one, const Swatch& other) {
    Swatch merger = one.kept != 0 ? one : other;
    merger.share = one.share + other.share;
    // The commoner has nearly all the say, since a mean is duller than either.
    const float say = one.share * one.share, otherSay = other.share * other.share;
    if (merger.kept == 0) merger.colour += say / (say + otherSay) * (one.colour - other.colour);
    merger.seen = pixels::asSeen(merger.colour);
    return merger;
}

/// Down to `most`, and on while the loss is below `harmless`.
void merge(std::vector<Swatch>& swatches, int most, float harmless) {
    while (true) {
        float least = INFINITY;
        size_t first = 0, second = 0;
        for (size_t one = 0; one < swatches.size(); ++one)
            for (size_t other = 0; other < one; ++other)
                if (const float loss = lossOf(swatches[one], swatches[other]); loss < least)
                    least = loss, first = other, second = one;
        if (std::isinf(least) || (std::ssize(swatches) <= most && least >= harmless)) return;
        swatches[first] = mergerOf(swatches[first], swatches[second]);
        swatches.erase(swatches.begin() + qsizetype(second));
    }
}

/// Shades that a selective outline lacks beside the main fills, the most needed first.
void addLitOutlines(std::vector<Swatch>& swatches, int most) {
    constexpr float nearEnough = 0.075F;  // Oklab
    constexpr float mainFill = 0.03F;     // share
    std::vector<Swatch> fills = swatches;
    std::ranges::stable_sort(fills, std::greater(), &Swatch::share);
    for (const Swatch& fill : fills) {
        const Oklab wanted = toOklab(litOutlineOf(toRgb(fill.colour)));
        if (std::ssize(swatches) < most && fill.share >= mainFill && wanted.l > inkLightness &&
            std::ranges::none_of(swatches, [&](const Swatch& swatch) {
                return (swatch.seen - pixels::asSeen(wanted)).length() < nearEnough;
            }))
            swatches.push_back({wanted});
    }
}

/// An outline needs a dark colour. If the art has none, it gets its darkest hue, deepened.
void addInk(std::vector<Swatch>& swatches, int most) {
    constexpr float lightness = 0.2F, chromaLeft = 0.5F;
    const Oklab darkest = std::ranges::min(swatches, {}, [](const Swatch& swatch) { return swatch.colour.l; }).colour;
    if (darkest.l < inkLightness) return;
    merge(swatches, most - 1, 0);
    if (std::ssize(swatches) < most) swatches.push_back({{lightness, chromaLeft * darkest.a, chromaLeft * darkest.b}});
}

}  // namespace

Colours spritePalette(const QList<Patch>& frames, const StyleOptions& options, const Colours& locked, const Job& job) {
    constexpr float harmlessLoss = 4.5e-4F;  // as of two shades 0.06 apart that each cover a fortieth
    const Colours kept = keptColours(locked, options.reservesBlackAndWhite);
    const bool isAsked = options.colours > 0;
    const int most = isAsked ? options.colours : largestPalette;
    std::vector<Swatch> swatches;
    if (const std::optional<Colours> own = coloursIfFinished(frames)) {
        QList<QImage> pictures;
        for (const Patch& frame : frames)
            if (!frame.picture.isNull()) pictures.append(frame.picture);
        Colours seeds = kept;
        for (const QRgb colour : *own)
            if (!seeds.contains(colour) && seeds.size() < largestPalette) seeds.append(colour);
        if (seeds.isEmpty()) return {};
        swatches = swatchesOf(pictures, seeds, kept);
        merge(swatches, most, 0);
    } else {
        const QList<QImage> pictures = weighed(frames);
        const int seedCount = std::clamp(2 * options.colours, leastSeeds, largestPalette);
        const Colours seeds = makePalette(levelled(pictures), std::max(seedCount, int(kept.size())), kept, job);
        if (seeds.isEmpty()) return {};
        swatches = swatchesOf(pictures, seeds, kept);
        merge(swatches, isAsked ? most : mostUnasked + int(kept.size()), isAsked ? 0 : harmlessLoss);
    }
    if (swatches.empty()) return {};
    if (options.outline != "none") addInk(swatches, most);
    if (options.outline == "selective") addLitOutlines(swatches, most);
    Colours colours;
    for (const Swatch& swatch : swatches)
        if (const QRgb colour = swatch.kept != 0 ? swatch.kept : toRgb(swatch.colour); !colours.contains(colour))
            colours.append(colour);
    return inRamps(colours);
}

}  // namespace cw
