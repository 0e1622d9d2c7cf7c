#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"

#include <QMap>
#include <QStringList>

namespace cw {

[[nodiscard]] QByteArray glbOf(const RiggedMesh& content, const Job& job);
/// `notes` tell what was left out on the way here, and reading the file gives them back.
[[nodiscard]] QByteArray notedGlbOf(const RiggedMesh& content, const QStringList& notes, const Job& job);
/// For a mesh that is in the rig's space but for `turn`. That and `markers`, which may be none, come back in MeshFile.
[[nodiscard]] QByteArray standingGlbOf(const Mesh& mesh, const QMap<QString, QVector3D>& markers, float turn,
                                       const Job& job);
/// JSON text that holds its buffer and pictures.
[[nodiscard]] QByteArray gltfOf(const RiggedMesh& content, const Job& job);

}  // namespace cw
