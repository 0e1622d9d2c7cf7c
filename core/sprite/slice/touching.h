#pragma once

#include "core/sprite/slice/shape.h"

namespace cw {

/// The poses that touch to make `shape`, parted where they are thinnest; or the shape alone, if its parts do not
/// look like each other.
[[nodiscard]] std::vector<Shape> partTouching(const Page& page, const Shape& shape);

}  // namespace cw
