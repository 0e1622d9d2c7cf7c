#pragma once

#include "core/ops/rig/rigger.h"
#include "core/project/store.h"

namespace cw {

struct SortedFiles {
    QStringList meshes, others;
};

/// Parts files that were given together. Materials, buffers and pictures that come with a mesh which can refer to them
/// are its own, and are in neither list: its import finds them.
[[nodiscard]] SortedFiles sortOutMeshes(const QStringList& paths);

struct ImportedMesh {
    Asset asset{};
    std::optional<RigEntry> entry{};         ///< for withRig(); none if the import only mended an asset that was lost
    std::shared_ptr<const Rigger> rigger{};  ///< of the asset
    QStringList notes{};                     ///< translated sentences on what was left out, such as a missing texture
};

/// Copies the mesh in and proposes a recipe, which keeps a rig that the file has. A mesh that is spread over several
/// files is stored as one GLB. A bad file is refused before it is copied, and a failed or cancelled import leaves no
/// asset behind.
[[nodiscard]] ImportedMesh importMesh(Store& store, const Project& project, const QString& path, Asset::Origin origin,
                                      const Job& job);
/// Imports the file that a character came from once more, as it now is. The entry has the character's id and name. It
/// keeps the recipe too, unless the mesh no longer fills much the same box as `before`, which is in the file's space.
[[nodiscard]] ImportedMesh reloadMesh(Store& store, const Project& project, const RigEntry& entry, const Bounds& before,
                                      const Job& job);
/// As importMesh(), for a mesh that the project has, such as the result of an order.
[[nodiscard]] ImportedMesh importMeshAgain(const AssetShelf& assets, const QString& id, const Job& job);

/// Reads the project's copy. Throws Error, with the name that the artist knows.
[[nodiscard]] std::shared_ptr<const Rigger> openRigger(const AssetShelf& assets, const QString& id, const Job& job);

}  // namespace cw
