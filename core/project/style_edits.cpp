#include "core/project/style_edits.h"

#include "core/pixel/oklab.h"
#include "core/pixel/tidy_dots.h"
#include "core/project/edits.h"
#include "core/recipe/art_kind.h"

namespace cw {
namespace {

/// What the variant makes of a colour that is new: what it made of the nearest older one, as far off as that was.
QRgb swapFor(QRgb colour, const Variant& variant, const Colours& older) {
    const Oklab place = toOklab(colour);
    const QRgb nearest =
        std::ranges::min(older, {}, [&](QRgb other) { return (toOklab(other) - place).squaredLength(); });
    const QRgb swap = variant.swaps.value(nearest, nearest);
    return swap == nearest ? colour : toRgb(toOklab(swap) + (place - toOklab(nearest)));
}

/// The colour of `before` that the only new one of `after` has replaced.
std::optional<QRgb> replacedIn(const Colours& before, const Colours& after) {
    const auto [older, newer] = std::ranges::mismatch(before, after);
    if (before.size() != after.size() || older == before.end() || !std::equal(older + 1, before.end(), newer + 1))
        return {};
    return *older;
}

/// A variant looks as it did. While there is no palette, its swaps hold all of the last one, so that they can pass on.
Livery withSwapsPassedOn(Livery livery, const Colours& before, const Colours& after) {
    const std::optional<QRgb> replaced = replacedIn(before, after);
    for (Variant& variant : livery.variants) {
        const Colours older = before.isEmpty() ? variant.swaps.keys() : before;
        if (older.isEmpty()) continue;
        QMap<QRgb, QRgb> swaps;
        for (const QRgb colour : after.isEmpty() ? older : after) {
            const QRgb swap = older.contains(colour) ? variant.swaps.value(colour, colour)
                              : replaced             ? variant.swaps.value(*replaced, colour)
                                                     : swapFor(colour, variant, older);
            if (swap != colour || after.isEmpty()) swaps.insert(colour, swap);
        }
        variant.swaps = swaps;
    }
    return livery;
}

/// With a colour that is dark enough for an outline, if it has none and there is room: its darkest, darkened.
Colours withInk(Colours colours, const StyleOptions& options) {
    constexpr float newInkLightness = 0.2F;
    if (colours.isEmpty() || colours.size() >= (options.colours > 0 ? options.colours : largestPalette)) return colours;
    const Oklab darkest = toOklab(std::ranges::min(colours, {}, [](QRgb colour) { return toOklab(colour).l; }));
    if (darkest.l >= inkLightness) colours.prepend(toRgb(newInkLightness / darkest.l * darkest));
    return colours;
}

const Palette& paletteOf(const StyleBible& bible, const Livery& livery) {
    return bible.palette.colours.isEmpty() ? livery.palette : bible.palette;
}

}  // namespace

Style styleOf(const StyleBible& bible, const Livery& livery, const Recipe& recipe) {
    if (!bible.style.isPixelArt) return {bible.style, bible.style.colourLock > 0 ? livery.still : Colours()};
    // Finished art keeps its colours, unless the artist has set a palette for the whole project.
    return {bible.style,
            (isFinishedArt(recipe) || !bible.palette.colours.isEmpty() ? bible.palette : livery.palette).colours};
}

Project inStyle(Project project) {
    for (qsizetype index = 0; index < project.animations.size(); ++index) {
        const AnimationEntry& entry = project.animations.at(index);
        const Character* character = project.character(entry.character);
        const Style style = styleOf(project.bible, character ? character->livery : Livery(), entry.recipe);
        // Left alone where it is right, so that the list stays shared with the history.
        if (entry.recipe.style != style) project.animations[index].recipe.style = style;
    }
    return project;
}

bool asksForOtherPalette(const StyleOptions& before, const StyleOptions& after) {
    return before.colours != after.colours || before.reservesBlackAndWhite != after.reservesBlackAndWhite;
}

bool hasChosenLight(const StyleBible& bible) {
    const StyleOptions& style = bible.style;
    return style.light != StyleOptions().light || (style.isPixelArt && style.outline == "selective") ||
           !bible.options.words.isEmpty() || !bible.references.isEmpty();
}

Project withBible(Project project, const StyleBible& bible) {
    const StyleBible older = std::exchange(project.bible, bible);
    const bool gainsOutline = older.style.outline == "none" && bible.style.outline != "none";
    for (Character& character : project.characters) {
        Livery& livery = character.livery;
        const Colours before = paletteOf(older, livery).colours;
        if (asksForOtherPalette(older.style, bible.style)) livery.palette.colours.clear();
        if (gainsOutline) livery.palette.colours = withInk(livery.palette.colours, bible.style);
        if (const Colours after = paletteOf(bible, livery).colours; after != before)
            livery = withSwapsPassedOn(livery, before, after);
    }
    if (!bible.style.isPixelArt)
        for (qsizetype index = 0; index < project.characters.size(); ++index) {
            const QString id = project.characters.at(index).id;
            if (const int height = std::exchange(project.characters[index].livery.paintedHeight, 0); height > 0)
                project = withCharacterHeight(std::move(project), id, height);
        }
    return inStyle(std::move(project));
}

Project withLiveryShed(Project project, const QString& characterId) {
    const Character* character = project.character(characterId);
    if (!character ||
        std::ranges::count(std::as_const(project.animations), characterId, &AnimationEntry::character) > 0)
        return inStyle(std::move(project));
    const Livery left{.palette = character->livery.palette, .variants = character->livery.variants};
    return withLivery(std::move(project), characterId, left);
}

Project withLivery(Project project, const QString& characterId, const Livery& livery) {
    for (Character& character : project.characters)
        if (character.id == characterId) character.livery = livery;
    return inStyle(std::move(project));
}

Palette paletteInUse(const Project& project, const QString& characterId) {
    const Character* character = project.character(characterId);
    return character ? paletteOf(project.bible, character->livery) : project.bible.palette;
}

Project withPalette(Project project, const QString& characterId, const Palette& palette) {
    const Character* character = project.character(characterId);
    if (character && project.bible.palette.colours.isEmpty()) {
        const Livery livery = withOwnPalette(character->livery, palette);
        return withLivery(std::move(project), characterId, livery);
    }
    StyleBible bible = project.bible;
    bible.palette = palette;
    return withBible(std::move(project), bible);
}

Project withPaletteShared(Project project, const QString& characterId, bool isShared) {
    const Palette palette = paletteInUse(project, characterId);
    for (Character& character : project.characters)
        if (character.id == characterId) character.livery.palette = palette;
    StyleBible bible = project.bible;
    bible.palette = isShared ? palette : Palette();
    return withBible(std::move(project), bible);
}

Livery withOwnPalette(Livery livery, const Palette& palette) {
    const Colours before = std::exchange(livery.palette, palette).colours;
    return withSwapsPassedOn(std::move(livery), before, palette.colours);
}

}  // namespace cw
