#pragma once

#include "core/ops/bake/rig_baker.h"
#include "core/ops/set_plan.h"

/// How a bake comes into a project.
namespace cw {

class Renderer;

/// The character that has the 3D character's last bake; null if there is none.
[[nodiscard]] const Character* bakedCharacterOf(const Project& project, const RigEntry& entry);
/// The animations of that character which a new bake would replace.
[[nodiscard]] QList<AnimationEntry> bakedAnimationsOf(const Project& project, const RigEntry& entry,
                                                      const AssetShelf& assets);

/// The ids of the clips for which a new bake would add, change or remove animations. One that has gone is empty.
[[nodiscard]] QStringList clipsOutOfDate(const Project& project, const RigEntry& entry, const AssetShelf& assets);

/// Whether the plan is all baked pixel art, in the palette that was found for it. One that the artist has touched
/// outlasts a new bake, and this one should not.
[[nodiscard]] bool hasPaletteOfItsBake(const SetPlan& plan, Renderer& renderer, const Job& job);

struct BakeArrival {
    Project project{};
    QString first{};  ///< the id of the bake's first animation; empty if the 3D character has gone
    // Names of the older animations.
    QStringList carried{};  ///< whose hand edits the new frames have taken over
    QStringList spared{};   ///< whose hand edits do not fit them, and which stay as spare takes
    QStringList dropped{};  ///< which had no edits, and which this bake has nothing for
};

/// Puts the bake in place of the last one, or into a new character. If the character's palette is still `stale`, it is
/// left to be found anew.
[[nodiscard]] BakeArrival withBake(Project project, const StoredBake& bake, const AssetShelf& assets,
                                   const Palette& stale = {});

/// Turns the character's brief to the road that a clip drives. One that the project lacks is made, under `name`.
[[nodiscard]] Project withDrivingClip(Project project, const QString& characterId, const QString& name,
                                      const QString& assetId, const QString& clipName, Direction facing);

}  // namespace cw
