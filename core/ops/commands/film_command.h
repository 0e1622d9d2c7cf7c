#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] Command filmCommand();

}  // namespace cw::ops
