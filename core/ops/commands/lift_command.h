#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] Command liftCommand();

}  // namespace cw::ops
