#pragma once

#include "core/ops/commands/command.h"

#include <atomic>

namespace cw::cli {

/// `serve` and `mcp`, which run until `isInterrupted`.
[[nodiscard]] std::vector<ops::Command> services(const std::atomic<bool>& isInterrupted);

}  // namespace cw::cli
