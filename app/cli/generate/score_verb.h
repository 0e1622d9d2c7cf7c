#pragma once

#include "app/cli/command.h"

namespace cw::cli {

[[nodiscard]] Command scoreVerb();

}  // namespace cw::cli
