#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] std::vector<Command> generateVerbs();

}  // namespace cw::cli
