#include "core/ops/bible/dressed_project.h"

#include "core/ops/dressing.h"
#include "core/project/store.h"
#include "core/project/style_edits.h"

namespace cw {

ProjectPaths pathsIn(const Store& store) {
    return {[&store](const QString& asset) { return store.assets().pathOf(asset); },
            store.whyReadOnly() ? QString() : store.cacheFolder()};
}

QList<SetPlan> plansWithFrames(const Project& project, const ProjectPaths& paths) {
    QList<SetPlan> plans;
    for (const Character& character : project.characters) plans.append(planOf(project, character.id, paths));
    plans.removeIf([](const SetPlan& plan) {
        return std::ranges::all_of(plan.items, [](const SheetItem& item) { return item.entry.recipe.picks.isEmpty(); });
    });
    return plans;
}

bool hasOtherHeights(const Project& project) {
    const int height = project.bible.options.height;
    const auto hasFinishedArt = [&](const QString& character) {
        return std::ranges::any_of(project.animations, [&](const AnimationEntry& entry) {
            return entry.character == character && entry.recipe.isDrawn;
        });
    };
    return project.bible.style.isPixelArt && height > 0 &&
           std::ranges::any_of(project.animations, [&](const AnimationEntry& entry) {
               return entry.recipe.height != height && !hasFinishedArt(entry.character);
           });
}

Project withBibleHeight(Project project) {
    const StyleBible bible = project.bible;
    StyleBible painted = bible;
    painted.style.isPixelArt = false;
    return withBible(withBible(std::move(project), painted), bible);
}

Project withCharacterDressed(Project project, const QString& characterId, const ProjectPaths& paths, Renderer& renderer,
                             const Job& job) {
    const SetPlan plan = planOf(project, characterId, paths);
    if (!needsDressing(plan)) return project;
    return withDressing(std::move(project), characterId, dressingFor(plan, renderer, job));
}

}  // namespace cw
