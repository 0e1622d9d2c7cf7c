#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command pixelateCommand();

}  // namespace cw::cli
