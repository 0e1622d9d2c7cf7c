#pragma once

#include "core/project/project.h"

/// Edits of a 3D character's clips. Each returns the next project, which is the same for an unknown id.
namespace cw {

/// With a new id, and the source's name in words, such as "Sit down".
[[nodiscard]] RigClip newClip(const MotionSource& source);

/// Adds them last. A name that another has already gets a number.
[[nodiscard]] Project withClips(Project project, const QString& rig, const QList<RigClip>& clips);
/// Adds the first clip of a motion asset that the project has, such as an order's result. `name`, such as "A person
/// walks", also hints at whether it repeats.
[[nodiscard]] Project withClipFromAsset(Project project, const QString& rig, const QString& assetId,
                                        const QString& name);
/// In place of the one that has its id. An empty name leaves the old one.
[[nodiscard]] Project withClipChanged(Project project, const QString& rig, RigClip clip);
/// The copy follows the original.
[[nodiscard]] Project withClipCopy(Project project, const QString& rig, const QString& id, const QString& copyId);
[[nodiscard]] Project withClipMoved(Project project, const QString& rig, const QString& id, qsizetype place);
[[nodiscard]] Project withoutClip(Project project, const QString& rig, const QString& id);

/// See RigEntry::bones.
[[nodiscard]] Project withRigBones(Project project, const QString& rig, const QString& corrections);
[[nodiscard]] Project withRigBake(Project project, const QString& rig, const RigBake& bake);

/// Which to show once a character's clips have gone from `before` to `after`, as with rigToShow().
[[nodiscard]] QString clipToShow(const QList<RigClip>& before, const QList<RigClip>& after, const QString& current);

}  // namespace cw
