#include "core/ops/import.h"

#include "core/project/edits.h"
#include "core/recipe/studies.h"

namespace cw {
namespace {

/// One that nobody has given a direction faces east, as its tag does.
bool shareSlot(const AnimationEntry& one, const AnimationEntry& other) {
    return one.character == other.character && actionOf(one).compare(actionOf(other), Qt::CaseInsensitive) == 0 &&
           statedFacing(one).value_or(Direction::East) == statedFacing(other).value_or(Direction::East);
}

}  // namespace

QString takeOf(const Project& project, const QString& assetId, const QString& character) {
    QString found;
    for (const AnimationEntry& entry : project.animations) {
        if (entry.source != assetId || (entry.character != character && !character.isEmpty())) continue;
        if (entry.isShipped) return entry.id;
        if (found.isEmpty()) found = entry.id;
    }
    return found;
}

Project withTakeSettled(Project project, const QString& id, bool displaces) {
    const auto take = std::ranges::find(project.animations, id, &AnimationEntry::id);
    if (take == project.animations.end() || take->isShipped) return project;
    const auto isRival = [&](const AnimationEntry& other) { return other.isShipped && shareSlot(*take, other); };
    const auto rival = std::ranges::find_if(project.animations, isRival);
    if (rival != project.animations.end()) {
        if (!displaces || take->recipe.picks.isEmpty()) return project;
        // The game knows the slot by its tag, so the name stays with the slot, and what names told is written down.
        for (AnimationEntry* entry : {&*take, &*rival}) {
            entry->action = actionOf(*entry);
            entry->recipe.facing = statedFacing(*entry);
        }
        std::swap(take->name, rival->name);
        rival->isShipped = false;
    }
    take->isShipped = true;
    return project;
}

ImportTarget targetFor(ImportTarget target, const Casting& casting, const ProjectPaths& paths) {
    const Project& project = target.project;
    if (!project.character(casting.character)) return target;
    target.company = planOf(project, casting.character, paths);
    const auto own = std::ranges::find(project.animations, casting.character, &AnimationEntry::character);
    if (own != project.animations.end()) target.height = own->recipe.height;
    return target;
}

Cast withCast(Project project, const Imported& imported, const Casting& casting) {
    QString id = takeOf(project, imported.asset.id, casting.character);
    if (id.isEmpty() && imported.recipe) {
        if (project.characters.isEmpty() && casting.character.isEmpty())
            project = withCharacter(project, {newId(), imported.name});
        AnimationEntry entry{.id = newId(),
                             .name = imported.name,
                             .character =
                                 casting.character.isEmpty() ? characterBeside(project, {}) : casting.character,
                             .source = imported.asset.id,
                             .recipe = *imported.recipe,
                             .action = casting.action,
                             .isShipped = false};
        // A number may be added to its name, which then tells less.
        entry.action = actionOf(entry);
        entry.recipe.facing = statedFacing(entry);
        project = withNewcomer(project, imported, entry);
        if (project.animation(entry.id)) id = entry.id;
    }
    if (casting.displaces && !id.isEmpty()) project.generating.verdicts[imported.asset.id] = true;
    const bool isRejected = !project.generating.verdicts.value(imported.asset.id, true);
    return {isRejected ? project : withTakeSettled(project, id, casting.displaces), id};
}

Cast castClip(const std::shared_ptr<Store>& store, const Project& project, const QString& assetId,
              const Casting& casting, const Job& job) {
    const ProjectPaths paths{[&](const QString& id) { return store->assets().pathOf(id); }, store->cacheFolder()};
    const auto studies = std::make_shared<Studies>();
    const ImportTarget target{store,
                              studies,
                              project,
                              Recipe().height,
                              std::make_shared<Renderer>(studies),
                              planOf(project, characterBeside(project, {}), paths)};
    return withCast(project, importCast(targetFor(target, casting, paths), assetId, casting, job), casting);
}

}  // namespace cw
