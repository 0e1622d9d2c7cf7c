#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command storyCommand();
/// Those of `generate` that are about the storyboard.
[[nodiscard]] std::vector<Command> storyVerbs();

}  // namespace cw::cli
