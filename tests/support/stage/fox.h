#pragma once

#include "tests/support/stage/shot.h"

namespace cw::test {

struct FoxOptions {
    double height = 400;  ///< px at which the parts are rasterised: about the size at which they will be painted
    bool glow = false;
    bool cape = false;
};

/// The fox warrior of the bundled sample.
[[nodiscard]] Figure foxFigure(const FoxOptions& options);

}  // namespace cw::test
