#pragma once

#include "core/ops/commands/command.h"

namespace cw::ops {

[[nodiscard]] Report runJobs(const Request& request, const Job& job);
[[nodiscard]] Report runResume(const Request& request, const Job& job);
[[nodiscard]] Report runCancel(const Request& request, const Job& job);
[[nodiscard]] Report runModels(const Request& request, const Job& job);

}  // namespace cw::ops
