#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] std::vector<Command> generateVerbs();

}  // namespace cw::ops
