#pragma once

#include "core/sprite/survey.h"

namespace cw {

/// The matte takes a short, hard shadow only once another frame has shown it clear of the feet, and a still has no
/// other. Here it goes if what would go with it is as flat as only a shadow is. `cutout` is of the frame's size.
void dropHardShadow(const Frame& frame, const Survey& survey, QImage& cutout);

}  // namespace cw
