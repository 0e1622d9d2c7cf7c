#include "core/media/mat_view.h"
#include "core/sprite/consistency/hearing.h"
#include "core/sprite/matte/masks.h"

#include <QColor>
#include <QObject>

namespace cw::consistency {
namespace {

using Role = Specimen::Role;

template <class Test> cv::Mat1b whereColour(const Slide& slide, Test holds) {
    cv::Mat1b mask = cv::Mat1b::zeros(slide.solid.size());
    forEachSetPixel(slide.solid, [&](cv::Point at) { mask(at) = holds(slide.at(at)) ? 255 : 0; });
    return mask;
}

/// The frames that have one of the `wrong` colours, with the px of the worst. `count` gets how many those are.
Stray withWrongPixels(const Traits& traits, const QSet<QRgb>& wrong, Stray::Kind kind, int& count) {
    Stray stray{kind};
    for (int cell = 0; cell < traits.frames.size(); ++cell) {
        const QImage& frame = traits.frames[cell];
        cv::Mat1b mask = cv::Mat1b::zeros(frame.height(), frame.width());
        forEachSetPixel(alphaOf(matView(frame)) > 0,
                        [&](cv::Point at) { mask(at) = wrong.contains(frame.pixel(at.x, at.y)) ? 255 : 0; });
        const int here = cv::countNonZero(mask);
        if (here > 0) stray.cells.append(cell);
        if (here <= count) continue;
        count = here;
        stray.cell = cell;
        stray.pixels = asAlpha(mask);
    }
    if (stray.cells.size() == traits.frames.size()) stray.cells.clear();
    return stray;
}

std::optional<Stray> offPalette(const Hearing& hearing, const Colours& palette) {
    QSet<QRgb> wrong = hearing.traits().colours;
    wrong.removeIf([&](QRgb pixel) { return palette.contains(pixel | 0xff000000U); });
    if (wrong.isEmpty()) return {};
    int count = 0;
    Stray stray = withWrongPixels(hearing.traits(), wrong, Stray::Kind::OffPalette, count);
    stray.text = wrong.size() == 1
                     ? QObject::tr("%1 is not in the palette, and up to %2 px of a frame have it.")
                           .arg(QColor(*wrong.begin()).name())
                           .arg(count)
                     : QObject::tr("%1 colours are not in the palette, and up to %2 px of a frame have them.")
                           .arg(wrong.size())
                           .arg(count);
    return stray;
}

/// `text` takes the share in per cent, and the main colour. A spell comes and goes, but a wrong coat stays, so the
/// frame that is least foreign counts.
std::optional<Stray> foreign(const Hearing& hearing, const Tints& known, float reach, Stray::Kind kind,
                             const QString& text) {
    constexpr double mostShare = 0.15;  // less may be a prop, or a side that the others do not show
    if (known.empty()) return {};
    std::vector<Tints> found;
    for (const Sample& sample : hearing.traits().samples) {
        found.push_back(foreignTo(known, sample.tints, reach));
        if (shareOf(found.back()) <= mostShare) return {};
    }
    return strayIn(hearing.traits().samples[0], kind,
                   text.arg(percentOf(shareOf(found[0]))).arg(colourInWords(found[0][0].colour)),
                   [&](const Slide& slide) {
                       return whereColour(slide, [&](const Oklab& colour) { return isForeign(colour, known, reach); });
                   });
}

std::optional<Stray> farFromPalette(const Hearing& hearing) {
    constexpr float reach = 0.055F;  // a palette has gaps between its hues, which a painter fills by mixing
    if (!hearing.rules.palette.isEmpty())
        return foreign(hearing, tintsOf(hearing.rules.palette), reach, Stray::Kind::FarFromPalette,
                       QObject::tr("%1% of it is far from every colour of the palette, above all its %2."));
    const Specimen* reference = hearing.reference(Role::Palette);
    if (!reference) return {};
    return foreign(hearing, reference->traits->samples[0].tints, reach, Stray::Kind::FarFromPalette,
                   QObject::tr("%1% of it is far from every colour of the palette reference, above all its %2."));
}

std::optional<Stray> unlikeItsCharacter(const Hearing& hearing) {
    constexpr float reach = 0.035F;  // clips of one character are lit and graded differently, by up to 0.025
    constexpr int mostSiblings = 8;  // more add no colour
    const auto showsBack = [](const Specimen& one) { return one.facing && stepOf(*one.facing).y() < 0; };
    Tints ofStills, ofSiblings;
    int siblings = 0;
    for (const Specimen* other : hearing.others()) {
        if (other->owner != hearing.own.owner || other->changesColour || showsBack(*other) != showsBack(hearing.own))
            continue;
        if (other->role == Role::Animation && ++siblings > mostSiblings) continue;
        for (const Sample& sample : other->traits->samples)
            std::ranges::copy(sample.tints, std::back_inserter(other->role == Role::Still ? ofStills : ofSiblings));
    }
    // A palette is meant to change the still's colours.
    if (!ofStills.empty() && hearing.own.palette.isEmpty())
        return foreign(hearing, ofStills, reach, Stray::Kind::UnlikeStill,
                       QObject::tr("%1% of it has colours that the character's still does not, above all its %2."));
    if (siblings < 2) return {};
    return foreign(
        hearing, ofSiblings, reach, Stray::Kind::UnlikeSiblings,
        QObject::tr("%1% of it has colours that the character's other animations do not, above all its %2."));
}

/// Characters differ in hue, and one may well be grey, so without a palette only garishness tells.
std::optional<Stray> tooVivid(const Hearing& hearing) {
    constexpr double accents = 0.08, bulk = 0.3;  // shares of a figure
    constexpr float leastLead = 0.06F;            // chroma by which its bulk outdoes all others' accents
    constexpr int fewestOthers = 3;
    QSet<QString> owners;
    float most = 0;
    std::vector<const Specimen*> others = hearing.others();
    std::erase_if(others, [&](const Specimen* other) { return other->owner == hearing.own.owner; });
    for (const Specimen* other : others) owners.insert(other->owner);
    if (owners.size() < fewestOthers) return {};
    for (const Role role : {Role::Environment, Role::Character})
        if (const Specimen* reference = hearing.reference(role)) others.push_back(reference);
    for (const Specimen* other : others) most = std::max(most, chromaOfTop(other->traits->samples[0].tints, accents));
    const auto isVivid = [&](const Sample& sample) { return chromaOfTop(sample.tints, bulk) > most + leastLead; };
    if (!std::ranges::all_of(hearing.traits().samples, isVivid)) return {};
    const auto outdoes = [&](const Oklab& colour) { return chromaOf(colour) > most + leastLead; };
    const Sample& sample = hearing.traits().samples[0];
    return strayIn(sample, Stray::Kind::TooVivid,
                   QObject::tr("Its %1 is far more vivid than anything in the rest of the cast.")
                       .arg(colourInWords(std::ranges::find_if(sample.tints, outdoes, &Tint::colour)->colour)),
                   [&](const Slide& slide) { return whereColour(slide, outdoes); });
}

}  // namespace

std::optional<Stray> strayInPalette(const Hearing& hearing) {
    const Specimen& own = hearing.own;
    const Colours& palette = own.palette.isEmpty() ? hearing.rules.palette : own.palette;
    const Traits& traits = hearing.traits();
    const bool isPixelArt =
        !traits.frames.isEmpty() && (!own.palette.isEmpty() || traits.colours.size() <= largestPalette);
    const bool isStrict = own.role == Role::Animation && isPixelArt && !palette.isEmpty();
    if (isStrict)
        if (std::optional<Stray> stray = offPalette(hearing, palette)) return stray;
    if (own.isEffect || own.changesColour) return {};
    if (!isStrict || hearing.rules.palette.isEmpty())
        if (std::optional<Stray> stray = farFromPalette(hearing)) return stray;
    if (own.role == Role::Animation)
        if (std::optional<Stray> stray = unlikeItsCharacter(hearing)) return stray;
    const bool hasPalette = !hearing.rules.palette.isEmpty() || hearing.reference(Role::Palette);
    return hasPalette ? std::nullopt : tooVivid(hearing);
}

std::optional<Stray> strayInPixels(const Hearing& hearing) {
    const Traits& traits = hearing.traits();
    if (hearing.own.role != Role::Animation) return {};
    if (hearing.rules.isPixelArt && traits.frames.isEmpty())
        return Stray{Stray::Kind::SoftPixels, QObject::tr("Its edges are soft, and the bible asks for pixel art.")};
    if (hearing.rules.isPixelArt) {
        QSet<QRgb> soft = traits.colours;
        soft.removeIf([](QRgb pixel) { return qAlpha(pixel) == 255; });
        if (!soft.isEmpty()) {
            int count = 0;
            Stray stray = withWrongPixels(traits, soft, Stray::Kind::SoftPixels, count);
            stray.text = QObject::tr("Up to %1 px of a frame are half clear, which pixel art never is.").arg(count);
            return stray;
        }
    }
    const auto blockOf = [](const Specimen& one) {
        return one.role == Role::Animation && one.traits->isCrisp ? one.traits->block : 0;
    };
    const std::optional<Custom> custom = customBroken(hearing, {}, blockOf);
    if (!custom) return {};
    return Stray{Stray::Kind::OddPixels, QObject::tr("Its pixels are %1 px wide, and those of %2 are %3.")
                                             .arg(traits.block)
                                             .arg(custom->holder)
                                             .arg(custom->value)};
}

}  // namespace cw::consistency
