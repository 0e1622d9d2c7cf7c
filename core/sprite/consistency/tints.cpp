#include "core/sprite/consistency/tints.h"

#include "core/sprite/matte/masks.h"

#include <QColor>
#include <QObject>

#include <algorithm>
#include <map>

namespace cw::consistency {
namespace {

/// Without the rim and the edges between parts, whose colours are mixtures, unless little else is left.
cv::Mat1b unmixedOf(const Slide& slide) {
    constexpr float widestStep = 0.1F;  // between the px on either side
    constexpr int leastPart = 4;        // a quarter
    if (slide.isCrisp()) return slide.solid;
    cv::Mat1b unmixed = shrunk(slide.solid, 1);
    forEachSetPixel(unmixed, [&](cv::Point at) {
        for (const cv::Point step : {cv::Point(1, 0), cv::Point(0, 1)})
            if ((slide.at(at + step) - slide.at(at - step)).length() > widestStep) unmixed(at) = 0;
    });
    return leastPart * cv::countNonZero(unmixed) >= cv::countNonZero(slide.solid) ? unmixed : slide.solid;
}

float distanceToShadesOf(const Oklab& model, const Oklab& colour) {
    constexpr float freeLightness = 0.12F, lightnessWeight = 0.5F;
    constexpr float palest = 0.65F, deepest = 1.15F;  // times its chroma, in shade or a highlight and in full light
    const float strength = model.a * model.a + model.b * model.b;
    const float times =
        strength > 0 ? std::clamp((colour.a * model.a + colour.b * model.b) / strength, palest, deepest) : 1;
    return Oklab{lightnessWeight * std::max(0.F, std::abs(colour.l - model.l) - freeLightness),
                 colour.a - times * model.a, colour.b - times * model.b}
        .length();
}

}  // namespace

Tints tintsOf(const Slide& slide) {
    constexpr float lightnessBin = 0.1F, chromaBin = 0.03F;
    constexpr float leastShare = 0.002F;  // a few stray px of a colour do not make it one of the picture's
    if (slide.isEmpty()) return {};
    std::map<std::array<int, 3>, Tint> bins;
    float count = 0;
    forEachSetPixel(unmixedOf(slide), [&](cv::Point at) {
        const Oklab colour = slide.at(at);
        Tint& bin =
            bins[{cvRound(colour.l / lightnessBin), cvRound(colour.a / chromaBin), cvRound(colour.b / chromaBin)}];
        bin.colour += colour;
        ++bin.share;
        ++count;
    });
    Tints tints;
    for (const auto& [place, bin] : bins)
        if (bin.share >= leastShare * count) tints.push_back({1 / bin.share * bin.colour, bin.share / count});
    std::ranges::stable_sort(tints, std::greater(), &Tint::share);
    return tints;
}

Tints tintsOf(const Colours& palette) {
    Tints tints;
    for (const QRgb colour : palette) tints.push_back({toOklab(colour), 1 / float(palette.size())});
    return tints;
}

bool isForeign(const Oklab& colour, const Tints& known, float reach) {
    constexpr Oklab black{0.08F}, white{1};  // lines and the whites of eyes belong in any picture
    const auto isNear = [&](const Oklab& model) { return distanceToShadesOf(model, colour) <= reach; };
    return !isNear(black) && !isNear(white) && std::ranges::none_of(known, isNear, &Tint::colour);
}

Tints foreignTo(const Tints& known, Tints tints, float reach) {
    std::erase_if(tints, [&](const Tint& tint) { return !isForeign(tint.colour, known, reach); });
    return tints;
}

double shareOf(const Tints& tints) {
    double share = 0;
    for (const Tint& tint : tints) share += double(tint.share);
    return share;
}

float chromaOfTop(Tints tints, double share) {
    std::ranges::sort(tints, std::greater(), [](const Tint& tint) { return chromaOf(tint.colour); });
    for (const Tint& tint : tints) {
        share -= double(tint.share);
        if (share <= 0) return chromaOf(tint.colour);
    }
    return 0;
}

QString colourInWords(const Oklab& colour) {
    constexpr float greyest = 0.03F, dark = 0.4F, pale = 0.82F, lightestBrown = 0.6F;
    // By the hue, in degrees of the usual wheel, at which each ends.
    const std::array<std::pair<int, QString>, 9> hues{{
        {15, QObject::tr("red")},
        {42, colour.l < lightestBrown ? QObject::tr("brown") : QObject::tr("orange")},
        {68, colour.l < lightestBrown ? QObject::tr("olive") : QObject::tr("yellow")},
        {160, QObject::tr("green")},
        {195, QObject::tr("turquoise")},
        {255, QObject::tr("blue")},
        {295, QObject::tr("purple")},
        {342, colour.l < lightestBrown ? QObject::tr("magenta") : QObject::tr("pink")},
        {360, QObject::tr("red")},
    }};
    const int hue = QColor(toRgb(colour)).hsvHue();
    const QString word = chromaOf(colour) < greyest
                             ? QObject::tr("grey")
                             : std::ranges::find_if(hues, [&](const auto& each) { return hue < each.first; })->second;
    if (colour.l < dark) return QObject::tr("dark %1").arg(word);
    return colour.l > pale ? QObject::tr("light %1").arg(word) : word;
}

}  // namespace cw::consistency
