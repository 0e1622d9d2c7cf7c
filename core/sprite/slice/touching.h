#pragma once

#include "core/base/job.h"
#include "core/sprite/slice/shape.h"

namespace cw {

/// `shapes`, with those that are several poses in touch parted where they are thinnest. A shape whose parts do not
/// look like each other stays whole.
[[nodiscard]] std::vector<Shape> partTouching(const Page& page, const std::vector<Shape>& shapes, const Job& job);

}  // namespace cw
