#pragma once

#include "core/media/refusal.h"

/// What an artist can be told about a 3D file that cannot be read, besides what holds for any file.
namespace cw::refusal {

[[nodiscard]] Error notAMesh(const QString& path);
/// `detail` says where, in a few words.
[[nodiscard]] Error damagedMesh(const QString& path, const QString& detail);
[[nodiscard]] Error noFaces(const QString& path);
[[nodiscard]] Error notNumbers(const QString& path);
[[nodiscard]] Error missingCompanion(const QString& path, const QString& name);
/// `what` is a name, such as "glTF 1.0".
[[nodiscard]] Error unknownMeshFeature(const QString& path, const QString& what);

/// Throws if `triangles` is over the limit.
void checkTriangles(const QString& path, qint64 triangles);

}  // namespace cw::refusal
