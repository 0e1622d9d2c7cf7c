#pragma once

#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"

namespace cw {

/// Reads a JSON object that gives any of the markers as [x, y, z] in the rig's space, or as [x, y] in a front view:
/// shares of the height, from the middle of the box's floor. "elbow" stands for the left elbow and its mirror image.
/// `solid` is that of the mesh once it stands. Throws Error.
[[nodiscard]] Markers readMarkerFile(const QString& path, const Solid& solid);
/// What readMarkerFile() reads, one marker to a line.
[[nodiscard]] QByteArray markerFileOf(const Markers& markers);

}  // namespace cw
