#include "core/ops/bible/dressed_project.h"

#include "core/ops/dressing.h"
#include "core/project/store.h"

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

Project withCharacterDressed(Project project, const QString& characterId, const ProjectPaths& paths, Renderer& renderer,
                             const Job& job) {
    const SetPlan plan = planOf(project, characterId, paths);
    if (!needsDressing(plan)) return project;
    return withDressing(std::move(project), characterId, dressingFor(plan, renderer, job));
}

}  // namespace cw
