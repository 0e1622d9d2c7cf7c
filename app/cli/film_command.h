#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command filmCommand();

}  // namespace cw::cli
