#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command puppetCommand();

}  // namespace cw::cli
