#include "core/project/copies.h"

#include "core/base/names.h"
#include "core/project/edits.h"
#include "core/project/puppet_edits.h"

namespace cw {

QString freeCharacterName(const Project& project, const QString& name) {
    QStringList taken;
    for (const Character& character : project.characters) taken.append(character.name);
    return distinctName(name, taken);
}

Project withAnimationCopy(const Project& project, const QString& id, const QString& copyId) {
    const AnimationEntry* original = project.animation(id);
    if (!original) return project;
    AnimationEntry copy = *original;
    copy.id = copyId;
    return withAnimation(project, copy, id);
}

Project withCharacterCopy(const Project& project, const QString& id, const QString& copyId) {
    const auto original = std::ranges::find(project.characters, id, &Character::id);
    if (original == project.characters.end()) return project;
    Project next = withCharacter(project, {copyId, freeCharacterName(project, original->name)});
    QMap<QString, QString> copies;
    for (AnimationEntry copy : project.animations) {
        if (copy.character != id) continue;
        copies.insert(copy.id, newId());
        copy.id = copies[copy.id];
        copy.character = copyId;
        next = withAnimation(std::move(next), std::move(copy));
    }
    return withPuppetCopy(std::move(next), id, copyId, copies);
}

}  // namespace cw
