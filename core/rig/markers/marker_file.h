#pragma once

#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"

namespace cw {

/// Reads a JSON object that gives any of the markers as [x, y, z] in the rig's space, or as [x, y] in a front view:
/// shares of the height, from the middle of the box's floor. "elbow" stands for the left elbow and its mirror image.
/// `solid` is that of the mesh once it stands. Throws Error.
[[nodiscard]] Markers readMarkerFile(const QString& path, const Solid& solid);
/// Where a marker's two or three numbers put it, or its mirror image if `side` is -1. It may throw Error.
using MarkerPlacer = std::function<QVector3D(const QString& name, const QList<float>& numbers, float side)>;
/// The same file for a space that is no mesh's. `remedy` says which numbers that takes.
[[nodiscard]] Markers readMarkerFile(const QString& path, const QString& remedy, const MarkerPlacer& place);
/// What readMarkerFile() reads, one marker to a line.
[[nodiscard]] QByteArray markerFileOf(const Markers& markers);

}  // namespace cw
