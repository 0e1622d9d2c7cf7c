#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] Command styleCommand();

}  // namespace cw::ops
