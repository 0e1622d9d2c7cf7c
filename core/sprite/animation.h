#pragma once

#include "core/media/media_time.h"

#include <QImage>
#include <QList>

#include <optional>

namespace cw {

/// Source frames from `first` up to but not including `end`.
struct FrameRange {
    int first = 0;
    int end = 0;

    [[nodiscard]] int length() const { return end - first; }
    bool operator==(const FrameRange&) const = default;
};

struct Cell {
    QImage picture;  ///< straight-alpha Format_ARGB32
    Time duration{};
    int sourceFrame = 0;
};

/// Where every road to a sprite ends: cells of one size, in playing order, about one pivot.
struct Animation {
    QString name{};
    QList<Cell> cells{};
    QPoint pivot{};  ///< px from a cell's top left corner to the ground between the feet
    bool loops = false;
    FrameRange sourceRange{};
    std::optional<double> strideSpeed{};  ///< px a second at which a walk or run covers ground

    [[nodiscard]] Time length() const {
        Time total{};
        for (const Cell& cell : cells) total += cell.duration;
        return total;
    }
};

}  // namespace cw
