#pragma once

#include "core/sprite/slice/shape.h"

namespace cw {

/// The poses that touch to make `shape`, parted where they are thinnest; or the shape alone, if its parts do not
/// look like each other.
[[nodiscard]] std::vector<Shape> partTouching(const Page& page, const Shape& shape);

/// Makes one shape of a head and a body that a neck of the backdrop's colour leaves apart. Shapes come largest first.
void joinBroken(const Page& page, std::vector<Shape>& shapes);

}  // namespace cw
