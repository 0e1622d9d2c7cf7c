#pragma once

#include "core/ops/commands/command.h"

namespace cw {
struct MotionClip;
}

namespace cw::ops {

[[nodiscard]] Command animateCommand();
/// Its name, its length and whether it loops.
[[nodiscard]] QString lineOn(const MotionClip& clip);

}  // namespace cw::ops
