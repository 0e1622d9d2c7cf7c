#pragma once

#include "core/base/job.h"

#include <QImage>

#include <cstdint>

namespace cw {

enum class LoneFigure : std::uint8_t {
    Take,
    Leave,  ///< unless it is on a painted checkerboard, which only slicing can remove
};

/// Finds the poses of a sheet, and gives each a frame in which it stands on the same spot. Empty if there is none.
[[nodiscard]] QList<QImage> framesOfSheet(const QImage& sheet, LoneFigure lone, const Job& job);

}  // namespace cw
