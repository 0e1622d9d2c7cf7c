#pragma once

#include "core/base/job.h"

#include <QImage>

#include <cstdint>
#include <vector>

/// The cells that enlarged or generated pixel art is made of. Pictures are straight-alpha Format_ARGB32.
namespace cw {

struct Grid {
    QSizeF pitch{};  ///< px of a usual cell
    std::vector<double>
        columns{};  ///< the cuts in px, rising, from the left of the first cell to the right of the last
    std::vector<double> rows{};
    /// Where the grid is bent: for each cell, row by row, the px from its place between the cuts. Empty if straight.
    std::vector<QPointF> shifts{};
    /// Every cell is of exactly one colour, so there is no noise to merge.
    bool isCrisp = false;

    /// Of the native picture.
    [[nodiscard]] QSize size() const { return {int(columns.size()) - 1, int(rows.size()) - 1}; }
};

struct GridSearch {
    enum class Outcome : std::uint8_t {
        Found,
        Native,  ///< it is pixel art at 1x already
        None,    ///< a painting or a photograph
    };
    Outcome outcome = Outcome::None;
    QList<Grid> grids{};  ///< the best, then runners-up of other sizes; without a find, these are mere guesses
};

/// `cells` equal cells across the whole of a picture.
[[nodiscard]] Grid evenGrid(QSize whole, QSize cells);

/// One grid for pictures of one size, at least one, such as some frames of a shot.
[[nodiscard]] GridSearch findGrid(const QList<QImage>& pictures, const Job& job);

/// The best cuts for a size that the artist has typed. A side of 0 follows from the other; with none, or one past
/// the limit on pictures, it throws UsageError.
[[nodiscard]] Grid gridOfSize(const QList<QImage>& pictures, QSize size, const Job& job);

/// Px of a cell, for cut-outs of one figure, which may differ in size and place and whose parts move off the grid.
/// The best first. Empty if they show no grid.
[[nodiscard]] QList<double> findPitches(const QList<QImage>& cutouts, const Job& job);

/// One pixel for each cell, from its middle. Alpha is 0 or 255.
[[nodiscard]] QImage sampleCells(const QImage& picture, const Grid& grid);

/// Makes one colour of those that differ only by the picture's noise, and keeps rare shades.
[[nodiscard]] QImage withNoiseMerged(const QImage& native);

}  // namespace cw
