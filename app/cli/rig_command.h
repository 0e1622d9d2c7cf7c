#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command rigCommand();

}  // namespace cw::cli
