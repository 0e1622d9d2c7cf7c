#pragma once

#include "core/formats/mesh/mesh_reader.h"

/// Makes a model ready to be drawn. `input` is the path of its file, which any Error is about.
namespace cw {

/// It may lack the clips that `animation` does not ask for. `allClips` gets the names of them all.
[[nodiscard]] MeshFile readSitter(const QString& input, const QString& animation, QStringList& allClips,
                                  const Job& job);

/// Each once, in the file's order.
[[nodiscard]] QStringList partNamesOf(const Mesh& mesh);
/// `hidden` is that of BakeOptions. Throws Error if a name matches no part, or if there is nothing left to see.
[[nodiscard]] RiggedMesh withoutParts(RiggedMesh model, const QString& hidden, const QString& input);

/// The turn that gives the model Y up and its front at +Z. `up` is that of BakeOptions.
[[nodiscard]] QQuaternion standOf(const RiggedMesh& model, const QString& input, const QString& up, const Job& job);

}  // namespace cw
