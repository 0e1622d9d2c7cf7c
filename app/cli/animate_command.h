#pragma once

#include "app/cli/command.h"

namespace cw {
struct MotionClip;
}

namespace cw::cli {

[[nodiscard]] Command animateCommand();
/// Its name, its length and whether it loops.
[[nodiscard]] QString lineOn(const MotionClip& clip);

}  // namespace cw::cli
