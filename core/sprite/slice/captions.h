#pragma once

#include "core/sprite/slice/shape.h"

namespace cw {

/// Takes titles, captions, frame numbers, dashed lines and loose shadows out of `pieces`, and leaves the sparks.
void dropCaptions(const Page& page, const std::vector<Shape>& bodies, std::vector<Shape>& pieces);

}  // namespace cw
