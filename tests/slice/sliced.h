#pragma once

#include "core/ops/slice.h"
#include "tests/slice/ragged_sheet.h"
#include "tests/support/catch.h"

namespace cw::test {

/// What the studio would cut from `sheet`. It must give at least one frame.
[[nodiscard]] std::shared_ptr<const Cutouts> cutoutsOf(const QImage& sheet);

struct Leeway {
    double outline = 0.03;  ///< the share of a pose's area that may be missing or added
    int slide = 6;          ///< px by which the poses' origins may differ from side to side
};

/// Checks that the sheet's frames show `poses` in order, whole, alone, on one ground line and on one spot.
void checkSlices(const QList<Patch>& poses, const Plan& plan, const Leeway& leeway = {});

}  // namespace cw::test
