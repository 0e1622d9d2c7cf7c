#pragma once

#include "core/project/project.h"

namespace cw::test {

/// A valid project with every stored member in use. Equal seeds give equal projects. Its sources do not exist.
[[nodiscard]] Project madeUpProject(unsigned seed, int animationCount = 3);

}  // namespace cw::test
