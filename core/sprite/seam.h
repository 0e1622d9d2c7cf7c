#pragma once

#include "core/sprite/animation.h"

namespace cw {

/// Morphs the later cells by rising amounts towards the first, so that a movement that never comes back still loops.
/// Pixel art is moved by whole pixels, and never blended.
void closeSeam(Animation& animation);

}  // namespace cw
