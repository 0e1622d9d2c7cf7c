#include "core/sprite/consistency/specimen.h"

#include "core/sprite/check/action_words.h"
#include "core/sprite/consistency/traits.h"

#include <numeric>
#include <span>

namespace cw {
namespace {

using namespace consistency;

QSet<QRgb> coloursIn(const QList<QImage>& frames) {
    QSet<QRgb> colours;
    QRgb last = 0;
    for (const QImage& frame : frames)
        for (const QRgb pixel :
             std::span(reinterpret_cast<const QRgb*>(frame.constBits()), frame.sizeInBytes() / sizeof(QRgb)))
            if (qAlpha(pixel) > 0 && std::exchange(last, pixel) != pixel) colours.insert(pixel);
    return colours;
}

std::shared_ptr<const Traits> traitsOf(const QList<QImage>& frames, bool isPixelArt) {
    constexpr qsizetype mostSamples = 4;   // more poses tell little more of a style
    constexpr double faintOfEffect = 0.5;  // a figure with a glowing staff has under 0.3
    const qsizetype count = std::min(mostSamples, frames.size());
    Traits traits{.block = 0};
    std::vector<Slide> slides;
    for (qsizetype sample = 0; sample < count; ++sample) {
        const int cell = int(sample * frames.size() / count);
        const Slide slide = slideOf(frames[cell]);
        if (slide.isEmpty()) continue;
        slides.push_back(slide);
        traits.samples.push_back({cell, frames[cell], tintsOf(slide)});
        std::ranges::copy(rimOf(slide), std::back_inserter(traits.rim));
        traits.block = std::gcd(traits.block, slide.block);
    }
    traits.block = std::max(1, traits.block);
    traits.outlining = outliningOf(traits.rim);
    traits.shading = shadingOf(slides);
    traits.isCrisp = 2 * std::ranges::count_if(slides, &Slide::isCrisp) > std::ssize(slides);
    traits.isFaint = std::ranges::all_of(slides, [](const Slide& slide) { return slide.faintShare > faintOfEffect; });
    if (isPixelArt || traits.isCrisp) {
        traits.frames = frames;
        traits.colours = coloursIn(frames);
    }
    return std::make_shared<const Traits>(std::move(traits));
}

}  // namespace

Specimen specimenOf(const QImage& picture, Specimen::Role role) {
    return {traitsOf({picture}, false), role};
}

Specimen specimenOf(const Animation& animation) {
    QList<QImage> frames;
    for (const Cell& cell : animation.cells) frames.append(cell.picture);
    const std::shared_ptr<const Traits> traits = traitsOf(frames, animation.isPixelArt);
    return {.traits = traits,
            .name = animation.name,
            .facing = animation.isFacingGuessed ? std::nullopt : animation.facing,
            .isEffect = traits->isFaint || check::soundsLikeEffect(animation.action),
            .changesColour = check::changesColour(animation.action),
            .palette = animation.palette};
}

QList<int> cellsKeptBy(const Specimen& specimen) {
    QList<int> cells(specimen.traits->frames.size());
    std::iota(cells.begin(), cells.end(), 0);
    if (cells.isEmpty()) std::ranges::transform(specimen.traits->samples, std::back_inserter(cells), &Sample::cell);
    return cells;
}

}  // namespace cw
