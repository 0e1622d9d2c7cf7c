#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] Command storyCommand();
/// Those of `generate` that are about the storyboard.
[[nodiscard]] std::vector<Command> storyVerbs();

}  // namespace cw::ops
