#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command bakeCommand();

}  // namespace cw::cli
