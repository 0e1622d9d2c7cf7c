#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command styleCommand();

}  // namespace cw::cli
