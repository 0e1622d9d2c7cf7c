#include "core/project/puppet_edits.h"

#include "core/project/copies.h"
#include "core/project/edits.h"
#include "core/sprite/set/naming.h"

namespace cw {
namespace {

template <class Edit> Project withPuppets(Project project, Edit edit) {
    Puppets puppets = *project.puppets;
    edit(puppets.entries);
    if (puppets != *project.puppets) project.puppets = std::move(puppets);
    return project;
}

template <class Edit> Project withEachPuppet(Project project, Edit edit) {
    return withPuppets(std::move(project), [&](QList<PuppetEntry>& entries) { std::ranges::for_each(entries, edit); });
}

QString animationNameFor(const QString& words) {
    const QString name = wordsIn(words).join('_').toLower();
    return name.isEmpty() ? QObject::tr("motion") : name;
}

}  // namespace

PuppetClip newPuppetClip(const PuppetMove& move) {
    return {newId(), move.kind == PuppetMove::Kind::Rest ? QObject::tr("pose") : animationNameFor(move.name), move};
}

PuppetClip puppetClipOf(const RigClip& clip) {
    const PuppetMove move{PuppetMove::Kind::File, clip.source.name, clip.source.asset, clip.recipe};
    return {clip.id, animationNameFor(clip.name), move};
}

QString puppetClipName(const Project& project, const PuppetClip& clip) {
    const AnimationEntry* animation = project.animation(clip.id);
    return animation ? animation->name : clip.name;
}

Project withPuppet(Project project, PuppetEntry entry, const QString& name) {
    if (!project.character(entry.character) || project.puppets->ofCharacter(entry.character)) {
        entry.character = newId();
        // A colour lock has no drift to take back.
        const Character made{entry.character, freeCharacterName(project, name), {}, {.stillFrom = entry.source}};
        project = withCharacter(std::move(project), made);
    }
    return withPuppets(std::move(project), [&](QList<PuppetEntry>& entries) { entries.append(entry); });
}

Project withPuppetRecipe(Project project, const QString& id, const PuppetRecipe& recipe) {
    return withEachPuppet(std::move(project), [&](PuppetEntry& entry) {
        if (entry.id == id) entry.recipe = recipe;
    });
}

Project withPuppetGrid(Project project, const QString& id, bool seeksGrid, int gridHeight) {
    if (!project.puppets->find(id)) return project;
    const PuppetEntry puppet = *project.puppets->find(id);
    const auto isOthers = [&](const AnimationEntry& each) {
        return each.character == puppet.character && each.isShipped && !puppet.clip(each.id);
    };
    if (std::ranges::none_of(project.animations, isOthers) && (seeksGrid || !project.bible.style.isPixelArt))
        project = withCharacterHeight(std::move(project), puppet.character, seeksGrid ? gridHeight : Recipe().height);
    return withEachPuppet(std::move(project), [&](PuppetEntry& entry) {
        if (entry.id == id) entry.seeksGrid = seeksGrid;
    });
}

Project withoutPuppet(Project project, const QString& id) {
    return withPuppets(std::move(project), [&](QList<PuppetEntry>& entries) {
        entries.removeIf([&](const PuppetEntry& entry) { return entry.id == id; });
    });
}

Project withPuppetClips(Project project, const QString& id, const QList<PuppetClip>& clips) {
    return withEachPuppet(std::move(project), [&](PuppetEntry& entry) {
        for (const PuppetClip& clip : clips)
            if (entry.id == id && !entry.clip(clip.id)) entry.clips.append(clip);
    });
}

Project withPuppetClipChanged(Project project, const PuppetClip& clip) {
    return withEachPuppet(std::move(project), [&](PuppetEntry& entry) {
        for (PuppetClip& each : entry.clips)
            if (each.id == clip.id) each = clip;
    });
}

Project withoutPuppetClip(Project project, const QString& clipId) {
    if (!project.puppets->ofAnimation(clipId)) return project;
    return withEachPuppet(withoutAnimation(std::move(project), clipId), [&](PuppetEntry& entry) {
        entry.clips.removeIf([&](const PuppetClip& clip) { return clip.id == clipId; });
    });
}

JointKeys withoutKeysAt(JointKeys keys, double share) {
    for (const QString& joint : keys.keys()) keys = withoutJointKey(std::move(keys), joint, share);
    return keys;
}

Project withoutStrayPuppets(Project project) {
    const auto isStray = [&](const PuppetClip& clip) {
        return !clip.drawnFrom.isEmpty() && !project.animation(clip.id);
    };
    return withPuppets(project, [&](QList<PuppetEntry>& entries) {
        entries.removeIf([&](const PuppetEntry& entry) { return !project.character(entry.character); });
        for (PuppetEntry& entry : entries) entry.clips.removeIf(isStray);
    });
}

Project withPuppetCopy(Project project, const QString& id, const QString& copyId,
                       const QMap<QString, QString>& copies) {
    const PuppetEntry* original = project.puppets->ofCharacter(id);
    if (!original) return project;
    PuppetEntry copy{newId(), copyId, original->source, original->recipe, {}, original->seeksGrid};
    for (PuppetClip clip : original->clips) {
        if (!clip.drawnFrom.isEmpty() && !copies.contains(clip.id)) continue;  // it went to another character
        clip.id = copies.value(clip.id, newId());
        copy.clips.append(clip);
    }
    return withPuppets(std::move(project), [&](QList<PuppetEntry>& entries) { entries.append(copy); });
}

QString puppetClipToShow(const QList<PuppetClip>& before, const QList<PuppetClip>& after, const QString& current) {
    if (after.isEmpty()) return {};
    const auto differs = [&](const PuppetClip& clip) {
        const auto old = std::ranges::find(before, clip.id, &PuppetClip::id);
        return old == before.end() || old->move != clip.move || old->ghost != clip.ghost;
    };
    const auto shown = std::ranges::find(after, current, &PuppetClip::id);
    if (shown != after.end() && differs(*shown)) return current;
    if (const auto other = std::ranges::find_if(after, differs); other != after.end()) return other->id;
    if (shown != after.end()) return current;
    const qsizetype place = std::ranges::find(before, current, &PuppetClip::id) - before.begin();
    return after[std::min(place, after.size() - 1)].id;
}

}  // namespace cw
