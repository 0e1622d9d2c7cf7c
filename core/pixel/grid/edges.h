#pragma once

#include "core/base/job.h"

#include <QImage>

#include <array>
#include <vector>

namespace cw {

/// A short piece of a colour edge that lies across one axis.
struct EdgeMark {
    float at = 0;     ///< px of the picture, on that axis
    float along = 0;  ///< px on the other axis
    float weight = 0;
    bool rises = false;  ///< towards the lighter or more solid side
};

/// The marks of a strip of picture that runs along the axis and is a few cells thick.
using EdgeStrip = std::vector<EdgeMark>;

/// The edges that show when pictures are shrunk by a power of two, which sharpens blurred cells and calms grain.
struct EdgeLevel {
    int shrink = 1;
    std::array<std::vector<EdgeStrip>, 2> strips{};  ///< of edges between columns, then of those between rows
};

/// Levels shrunk 1, 2, 4... times, at least one. Clear pixels count as one colour, whatever they hide.
[[nodiscard]] std::vector<EdgeLevel> findEdgeLevels(const QList<QImage>& pictures, const Job& job);

}  // namespace cw
