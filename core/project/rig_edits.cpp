#include "core/project/rig_edits.h"

#include "core/base/names.h"

namespace cw {
namespace {

QString nameAmong(const Project& project, const QString& id, const QString& name) {
    QStringList taken;
    for (const RigEntry& other : project.rigs)
        if (other.id != id) taken.append(other.name);
    return distinctName(name, taken);
}

}  // namespace

Project withRig(Project project, RigEntry entry) {
    entry.name = nameAmong(project, entry.id, entry.name);
    project.rigs.append(std::move(entry));
    return project;
}

Project withRigName(Project project, const QString& id, const QString& name) {
    if (name.trimmed().isEmpty()) return project;
    const QString distinct = nameAmong(project, id, name.trimmed());
    for (RigEntry& entry : project.rigs)
        if (entry.id == id) entry.name = distinct;
    return project;
}

Project withRigRecipe(Project project, const QString& id, const RigRecipe& recipe) {
    for (RigEntry& entry : project.rigs)
        if (entry.id == id) entry.recipe = recipe;
    return project;
}

Project withRigSource(Project project, const QString& id, const QString& assetId) {
    for (RigEntry& entry : project.rigs)
        if (entry.id == id) entry.source = assetId;
    return project;
}

Project withRigCopy(Project project, const QString& id, const QString& copyId) {
    const RigEntry* original = project.rig(id);
    if (!original) return project;
    RigEntry copy = *original;
    copy.id = copyId;
    copy.bake.character.clear();
    return withRig(std::move(project), std::move(copy));
}

Project withoutRig(Project project, const QString& id) {
    project.rigs.removeIf([&](const RigEntry& entry) { return entry.id == id; });
    return project;
}

QString rigToShow(const Project& before, const Project& after, const QString& current) {
    if (after.rigs.isEmpty()) return {};
    const auto differs = [&](const RigEntry& entry) {
        const RigEntry* old = before.rig(entry.id);
        return !old || *old != entry;
    };
    const RigEntry* shown = after.rig(current);
    if (shown && differs(*shown)) return current;
    if (const auto other = std::ranges::find_if(after.rigs, differs); other != after.rigs.end()) return other->id;
    if (shown) return current;
    const RigEntry* gone = before.rig(current);
    return after.rigs[gone ? std::min<qsizetype>(gone - before.rigs.data(), after.rigs.size() - 1) : 0].id;
}

}  // namespace cw
