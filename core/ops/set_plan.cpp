#include "core/ops/set_plan.h"

#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "core/recipe/edits.h"
#include "core/sprite/set/naming.h"

namespace cw {

SheetItem itemOf(const Project& project, const AnimationEntry& entry, const ProjectPaths& paths) {
    return {entry, paths.ofAsset(entry.source), project.mattes.value(entry.source), paths.cacheFolder};
}

SetPlan planOfBible(const StyleBible& bible, const ProjectPaths& paths) {
    SetPlan plan{.bible = bible};
    for (const auto& [kind, asset] : bible.references.asKeyValueRange())
        plan.referencePaths.insert(kind, paths.ofAsset(asset));
    return plan;
}

SetPlan planOf(const Project& project, const QString& characterId, const ProjectPaths& paths) {
    const Character* character = project.character(characterId);
    if (!character) return {};
    SetPlan plan = planOfBible(project.bible, paths);
    plan.character = *character;
    plan.still = project.generating.designs.value(characterId).guise.picture;
    if (!plan.still.isEmpty()) plan.stillPath = paths.ofAsset(plan.still);
    for (const AnimationEntry& entry : project.animations)
        if (entry.character == characterId && entry.isShipped) plan.items.append(itemOf(project, entry, paths));
    return plan;
}

Project withPlanChanges(Project project, const SetPlan& before, const SetPlan& after) {
    const auto exchange = [](auto& values, const auto& older, const auto& newer) {
        if (const qsizetype index = values.indexOf(older); index >= 0 && older != newer) values[index] = newer;
    };
    exchange(project.characters, before.character, after.character);
    for (const SheetItem& older : before.items)
        for (const SheetItem& newer : after.items) {
            if (newer.entry.id != older.entry.id) continue;
            exchange(project.animations, older.entry, newer.entry);
            if (older.matte != newer.matte && project.mattes.value(older.entry.source) == older.matte)
                project = withMatte(std::move(project), newer.entry.source, newer.matte);
        }
    if (project.bible == before.bible && after.bible != before.bible) return withBible(std::move(project), after.bible);
    return inStyle(std::move(project));
}

SetPlan inStyle(SetPlan plan) {
    for (SheetItem& item : plan.items)
        item.entry.recipe.style = styleOf(plan.bible, plan.character.livery, item.entry.recipe);
    return plan;
}

SheetItem unstyled(SheetItem item) {
    item.entry.recipe.style = {};
    return item;
}

SetPlan withSetHeight(SetPlan plan, int height) {
    for (SheetItem& item : plan.items) item.entry.recipe = withHeight(item.entry.recipe, height);
    return plan;
}

QString actionOf(const AnimationEntry& entry) {
    return entry.action.isEmpty() ? partsOfName(entry.name).action : entry.action;
}

std::optional<Direction> statedFacing(const AnimationEntry& entry) {
    return entry.recipe.facing ? entry.recipe.facing : partsOfName(entry.name).facing;
}

}  // namespace cw
