#include "core/project/edits.h"

#include "core/base/names.h"
#include "core/project/puppet_edits.h"
#include "core/project/style_edits.h"
#include "core/recipe/edits.h"
#include "core/recipe/touch_up.h"

#include <QUuid>

namespace cw {
namespace {

template <class Item> qsizetype indexOf(const QList<Item>& items, const QString& id) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.id == id; });
    return found == items.end() ? -1 : found - items.begin();
}

/// Tags must differ, also in engines that ignore letter case.
void makeNameDistinct(Project& project, qsizetype index) {
    AnimationEntry& entry = project.animations[index];
    QStringList taken;
    for (const AnimationEntry& other : std::as_const(project.animations))
        if (other.character == entry.character && other.id != entry.id) taken.append(other.name);
    entry.name = distinctName(entry.name, taken);
}

}  // namespace

QString newId() {
    return QUuid::createUuid().toString(QUuid::Id128).right(12);
}

Project withCharacter(Project project, const Character& character) {
    project.characters.append(character);
    return project;
}

Project withCharacterName(Project project, const QString& id, const QString& name) {
    const qsizetype index = indexOf(project.characters, id);
    if (index >= 0 && !name.trimmed().isEmpty()) project.characters[index].name = name.trimmed();
    return project;
}

Project withCharacterHeight(Project project, const QString& id, int height) {
    for (AnimationEntry& entry : project.animations)
        if (entry.character == id) entry.recipe = withHeight(entry.recipe, height);
    return project;
}

bool resizeSpoilsPaint(const Project& project, const QString& id, int height) {
    return std::ranges::any_of(project.animations, [&](const AnimationEntry& entry) {
        return entry.character == id && resizeSpoilsPaint(entry.recipe, height);
    });
}

Project withSetOptions(Project project, const QString& id, const SetOptions& options) {
    const qsizetype index = indexOf(project.characters, id);
    if (index >= 0) project.characters[index].set = options;
    return project;
}

Project withoutCharacter(Project project, const QString& id) {
    project.characters.removeIf([&](const Character& character) { return character.id == id; });
    project.animations.removeIf([&](const AnimationEntry& entry) { return entry.character == id; });
    project.generating.designs.remove(id);
    return withoutStrayPuppets(std::move(project));
}

Project withAnimation(Project project, AnimationEntry entry, const QString& afterId) {
    if (indexOf(project.characters, entry.character) < 0) return project;
    const qsizetype after = indexOf(project.animations, afterId);
    const qsizetype index = after < 0 ? project.animations.size() : after + 1;
    project.animations.insert(index, std::move(entry));
    makeNameDistinct(project, index);
    return inStyle(std::move(project));
}

Project withAnimationName(Project project, const QString& id, const QString& name) {
    const qsizetype index = indexOf(project.animations, id);
    if (index < 0 || name.trimmed().isEmpty()) return project;
    project.animations[index].name = name.trimmed();
    makeNameDistinct(project, index);
    return project;
}

Project withAnimationMoved(Project project, const QString& id, const QString& characterId) {
    const qsizetype index = indexOf(project.animations, id);
    if (index < 0 || indexOf(project.characters, characterId) < 0) return project;
    AnimationEntry& entry = project.animations[index];
    // It is matched anew to the character that it joins, unless it is finished art.
    const QString left = std::exchange(entry.character, characterId);
    if (left != characterId && !entry.recipe.isDrawn) entry.recipe.fit.isSet = false;
    makeNameDistinct(project, index);
    return withLiveryShed(std::move(project), left);
}

Project withoutAnimation(Project project, const QString& id) {
    const qsizetype index = indexOf(project.animations, id);
    if (index < 0) return project;
    const QString left = project.animations.takeAt(index).character;
    return withoutStrayPuppets(withLiveryShed(std::move(project), left));
}

Project withActionName(Project project, const QString& id, const QString& action) {
    const qsizetype index = indexOf(project.animations, id);
    if (index >= 0) project.animations[index].action = action.trimmed();
    return project;
}

Project withShipped(Project project, const QString& id, bool isShipped) {
    const qsizetype index = indexOf(project.animations, id);
    if (index >= 0) project.animations[index].isShipped = isShipped;
    return project;
}

Project withRecipe(Project project, const QString& id, const Recipe& recipe) {
    const qsizetype index = indexOf(project.animations, id);
    if (index >= 0) project.animations[index].recipe = recipe;
    return inStyle(std::move(project));
}

Project withMatte(Project project, const QString& source, const Matte& matte) {
    if (matte == Matte())
        project.mattes.remove(source);
    else
        project.mattes[source] = matte;
    return project;
}

}  // namespace cw
