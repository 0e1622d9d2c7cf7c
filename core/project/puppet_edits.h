#pragma once

#include "core/project/project.h"
#include "core/project/puppet_entry.h"

/// Edits of the puppets. As in edits.h, each returns the next project, which is the same for an unknown id. None
/// draws: core/ops/puppet/project makes the animations follow.
namespace cw {

/// With a new id, and a name such as "sit_down".
[[nodiscard]] PuppetClip newPuppetClip(const PuppetMove& move);
/// The same motion of a file, under the same id.
[[nodiscard]] PuppetClip puppetClipOf(const RigClip& clip);
/// That of its animation, once it has one.
[[nodiscard]] QString puppetClipName(const Project& project, const PuppetClip& clip);

/// It goes to `entry.character`. If the project lacks that one, or it has a puppet, a new one is made under `name`.
[[nodiscard]] Project withPuppet(Project project, PuppetEntry entry, const QString& name);
[[nodiscard]] Project withPuppetRecipe(Project project, const QString& id, const PuppetRecipe& recipe);
/// If they are its character's only ones, its animations go to the height that suits: `gridHeight`, or the usual one.
[[nodiscard]] Project withPuppetGrid(Project project, const QString& id, bool seeksGrid, int gridHeight);
/// Its animations stay as they are, and follow nothing from now on.
[[nodiscard]] Project withoutPuppet(Project project, const QString& id);

/// Adds them last. To take one away is to delete its animation.
[[nodiscard]] Project withPuppetClips(Project project, const QString& id, const QList<PuppetClip>& clips);
/// In place of the one that has its id.
[[nodiscard]] Project withPuppetClipChanged(Project project, const PuppetClip& clip);
/// With its animation.
[[nodiscard]] Project withoutPuppetClip(Project project, const QString& clipId);

/// Those of all joints.
[[nodiscard]] JointKeys withoutKeysAt(JointKeys keys, double share);

/// Drops the puppets of characters that are gone, and the motions of animations that are.
[[nodiscard]] Project withoutStrayPuppets(Project project);
/// Gives `copyId` a puppet like that of the character `id`. `copies` has the new id of each animation, by its old one.
[[nodiscard]] Project withPuppetCopy(Project project, const QString& id, const QString& copyId,
                                     const QMap<QString, QString>& copies);

/// Which motion to show once a puppet's have gone from `before` to `after`: one that is new or was edited, `current`
/// first, or else the one that has taken its place.
[[nodiscard]] QString puppetClipToShow(const QList<PuppetClip>& before, const QList<PuppetClip>& after,
                                       const QString& current);

}  // namespace cw
