#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command animateCommand();

}  // namespace cw::cli
