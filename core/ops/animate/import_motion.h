#pragma once

#include "core/motion/rigged_mesh.h"
#include "core/project/store.h"

namespace cw {

struct ImportedMotion {
    Asset asset{};
    QList<RigClip> clips{};  ///< for withClips(): one for each in the file, or none if a lost asset was only mended
};

/// In lower case, without the dot.
[[nodiscard]] QStringList motionSuffixes();
[[nodiscard]] bool mayHoldMotion(const QString& path);

/// Copies the file in. One with no motion is refused before that; one whose skeleton is no person's is not, since the
/// artist may correct its bone map. Throws Error.
[[nodiscard]] ImportedMotion importMotion(Store& store, const Project& project, const QString& path, const Job& job);

/// A new clip for each in a motion asset.
[[nodiscard]] QList<RigClip> clipsIn(const RiggedMesh& motion, const QString& assetId);

/// Reads the project's copy. Throws Error, with the name that the artist knows.
[[nodiscard]] RiggedMesh openMotion(const AssetShelf& assets, const QString& id, const Job& job);

}  // namespace cw
