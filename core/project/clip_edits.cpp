#include "core/project/clip_edits.h"

#include "core/base/names.h"
#include "core/project/edits.h"

namespace cw {
namespace {

template <class Edit> Project edited(Project project, const QString& rig, Edit edit) {
    for (RigEntry& entry : project.rigs)
        if (entry.id == rig) edit(entry);
    return project;
}

/// -1 if there is none.
qsizetype placeOf(const QList<RigClip>& clips, const QString& id) {
    const auto found = std::ranges::find(clips, id, &RigClip::id);
    return found == clips.end() ? -1 : found - clips.begin();
}

RigClip namedApart(RigClip clip, const QList<RigClip>& others) {
    QStringList taken;
    for (const RigClip& other : others)
        if (other.id != clip.id) taken.append(other.name);
    clip.name = distinctName(clip.name.trimmed(), taken);
    return clip;
}

}  // namespace

RigClip newClip(const MotionSource& source) {
    QString name = source.name.trimmed();
    if (source.kind == MotionSource::Kind::Preset || source.kind == MotionSource::Kind::Gait)
        name = name.left(1).toUpper() + name.mid(1).replace('-', ' ');
    RigClip clip{newId(), name.isEmpty() ? QObject::tr("Clip") : name, source};
    clip.recipe.hasRootMotion = source.kind == MotionSource::Kind::Own;  // it stays as its maker left it
    return clip;
}

Project withClips(Project project, const QString& rig, const QList<RigClip>& clips) {
    return edited(std::move(project), rig, [&](RigEntry& entry) {
        for (const RigClip& clip : clips)
            if (!entry.clip(clip.id)) entry.clips.append(namedApart(clip, entry.clips));
    });
}

Project withClipFromAsset(Project project, const QString& rig, const QString& assetId, const QString& name) {
    return withClips(std::move(project), rig, {newClip({MotionSource::Kind::File, name, assetId})});
}

Project withClipChanged(Project project, const QString& rig, RigClip clip) {
    return edited(std::move(project), rig, [&](RigEntry& entry) {
        const qsizetype place = placeOf(entry.clips, clip.id);
        if (place < 0) return;
        if (clip.name.trimmed().isEmpty()) clip.name = entry.clips.at(place).name;
        clip = namedApart(clip, entry.clips);
        entry.clips[place] = clip;
    });
}

Project withClipCopy(Project project, const QString& rig, const QString& id, const QString& copyId) {
    return edited(std::move(project), rig, [&](RigEntry& entry) {
        const qsizetype place = placeOf(entry.clips, id);
        if (place < 0) return;
        RigClip copy = entry.clips.at(place);
        copy.id = copyId;
        entry.clips.insert(place + 1, namedApart(copy, entry.clips));
    });
}

Project withClipMoved(Project project, const QString& rig, const QString& id, qsizetype place) {
    return edited(std::move(project), rig, [&](RigEntry& entry) {
        if (const qsizetype from = placeOf(entry.clips, id); from >= 0)
            entry.clips.move(from, std::clamp<qsizetype>(place, 0, entry.clips.size() - 1));
    });
}

Project withoutClip(Project project, const QString& rig, const QString& id) {
    return edited(std::move(project), rig,
                  [&](RigEntry& entry) { entry.clips.removeIf([&](const RigClip& clip) { return clip.id == id; }); });
}

Project withRigBones(Project project, const QString& rig, const QString& corrections) {
    return edited(std::move(project), rig, [&](RigEntry& entry) { entry.bones = corrections; });
}

Project withRigBake(Project project, const QString& rig, const RigBake& bake) {
    return edited(std::move(project), rig, [&](RigEntry& entry) { entry.bake = bake; });
}

QString clipToShow(const QList<RigClip>& before, const QList<RigClip>& after, const QString& current) {
    if (after.isEmpty()) return {};
    const auto differs = [&](const RigClip& clip) { return !before.contains(clip); };
    const qsizetype shown = placeOf(after, current);
    if (shown >= 0 && differs(after[shown])) return current;
    if (const auto other = std::ranges::find_if(after, differs); other != after.end()) return other->id;
    if (shown >= 0) return current;
    return after[std::clamp<qsizetype>(placeOf(before, current), 0, after.size() - 1)].id;
}

}  // namespace cw
