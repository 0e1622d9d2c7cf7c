#pragma once

#include "core/formats/engine.h"
#include "core/sprite/resample.h"

namespace cw {

/// The normals of an animation's source frames, about the pivot and before any mirror copy. Those that it lacks are
/// flat.
using NormalsOf = std::function<QList<Patch>(const Animation& animation)>;

/// For each page NAME.png, an opaque NAME_n.png that has each cell's normals where the page has its colours.
[[nodiscard]] QList<OutputFile> normalPages(const Shipment& shipment, const NormalsOf& normalsOf);

}  // namespace cw
