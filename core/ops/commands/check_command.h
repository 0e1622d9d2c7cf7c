#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] Report runCheck(const Request& request, const Job& job);

}  // namespace cw::ops
