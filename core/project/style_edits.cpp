#include "core/project/style_edits.h"

#include "core/project/edits.h"

namespace cw {
namespace {

Livery withSwapsPassedOn(Livery livery, const Colours& before, const Colours& after) {
    if (before.size() != after.size()) return livery;
    QList<qsizetype> changed;
    for (qsizetype index = 0; index < before.size(); ++index)
        if (before[index] != after[index]) changed.append(index);
    if (changed.size() != 1) return livery;
    for (Variant& variant : livery.variants)
        if (variant.swaps.contains(before[changed[0]]))
            variant.swaps.insert(after[changed[0]], variant.swaps.take(before[changed[0]]));
    return livery;
}

}  // namespace

Style styleOf(const StyleBible& bible, const Livery& livery, const Recipe& recipe) {
    if (!bible.style.isPixelArt) return {bible.style, bible.style.colourLock > 0 ? livery.still : Colours()};
    // Finished art keeps its colours, unless the artist has set a palette for the whole project.
    return {bible.style, (recipe.isDrawn || !bible.palette.colours.isEmpty() ? bible.palette : livery.palette).colours};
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

Project withBible(Project project, const StyleBible& bible) {
    project.bible = bible;
    if (!bible.style.isPixelArt)
        for (qsizetype index = 0; index < project.characters.size(); ++index) {
            const QString id = project.characters.at(index).id;
            if (const int height = std::exchange(project.characters[index].livery.paintedHeight, 0); height > 0)
                project = withCharacterHeight(std::move(project), id, height);
        }
    return inStyle(std::move(project));
}

Project withLivery(Project project, const QString& characterId, const Livery& livery) {
    for (Character& character : project.characters)
        if (character.id == characterId) character.livery = livery;
    return inStyle(std::move(project));
}

Palette paletteInUse(const Project& project, const QString& characterId) {
    const Character* character = project.character(characterId);
    return character && project.bible.palette.colours.isEmpty() ? character->livery.palette : project.bible.palette;
}

Project withPalette(Project project, const QString& characterId, const Palette& palette) {
    const bool isShared = !project.bible.palette.colours.isEmpty() || !project.character(characterId);
    const Colours before = paletteInUse(project, characterId).colours;
    if (isShared) project.bible.palette = palette;
    for (Character& character : project.characters) {
        if (!isShared && character.id != characterId) continue;
        character.livery = withSwapsPassedOn(character.livery, before, palette.colours);
        if (!isShared) character.livery.palette = palette;
    }
    return inStyle(std::move(project));
}

}  // namespace cw
