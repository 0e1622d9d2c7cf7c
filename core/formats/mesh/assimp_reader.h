#pragma once

#include "core/formats/mesh/companions.h"
#include "core/formats/mesh/mesh_outline.h"
#include "core/formats/mesh/scene.h"

#include <memory>

struct aiScene;  // NOLINT(readability-identifier-naming): the name is Assimp's

namespace cw::scene {

/// Assimp's reading of `bytes`, with no post-processing. Throws Error.
[[nodiscard]] std::shared_ptr<const aiScene> imported(const QString& path, Format format, const QByteArray& bytes,
                                                      Companions& companions, const Job& job);

/// The scene's materials that `used` names, in that order.
[[nodiscard]] QList<Material> materialsOf(const aiScene& source, const QList<unsigned>& used, Format format,
                                          Companions& companions);

[[nodiscard]] Scene sceneOf(const aiScene& source, const QString& path, Format format, MeshNeed need,
                            Companions& companions, const Job& job);

}  // namespace cw::scene
