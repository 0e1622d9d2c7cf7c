#pragma once

#include "core/base/job.h"
#include "core/sprite/slice/shape.h"

namespace cw {

/// One pose on the sheet.
struct Drawing {
    Shape body;
    std::vector<Shape> loose{};  ///< sparks, projectiles, and parts of the body that do not touch it
    int row = 0;
};

/// The page's poses in reading order. Captions and specks belong to none.
[[nodiscard]] std::vector<Drawing> findDrawings(const Page& page, const Job& job);

}  // namespace cw
