#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Report runJobs(const Request& request, const Job& job);
[[nodiscard]] Report runResume(const Request& request, const Job& job);
[[nodiscard]] Report runCancel(const Request& request, const Job& job);
[[nodiscard]] Report runModels(const Request& request, const Job& job);

}  // namespace cw::cli
