#pragma once

#include "core/media/media_time.h"
#include "core/sprite/direction.h"
#include "core/sprite/marks.h"

#include <QImage>
#include <QStringList>

#include <optional>

namespace cw {

/// Source frames from `first` up to but not including `end`.
struct FrameRange {
    int first = 0;
    int end = 0;

    [[nodiscard]] int length() const { return end - first; }
    [[nodiscard]] bool contains(int frame) const { return frame >= first && frame < end; }
    bool operator==(const FrameRange&) const = default;
};

struct Cell {
    QImage picture;  ///< straight-alpha Format_ARGB32
    Time duration{};
    int sourceFrame = 0;
    Marks marks{};
    int pick = 0;            ///< its place among the recipe's picks
    bool isCutOff = false;   ///< the figure ran off the edge of its source
    bool overflows = false;  ///< a fixed cell has cut some of it off

    bool operator==(const Cell&) const = default;
};

/// Where every road to a sprite ends: cells of one size, in playing order, about one pivot.
struct Animation {
    QString name{};
    QList<Cell> cells{};
    QPoint pivot{};  ///< px from a cell's top left corner to the ground between the feet
    bool loops = false;
    FrameRange sourceRange{};
    std::optional<double> strideSpeed{};  ///< px a second at which a walk or run covers ground

    // Its place in a move set.
    QString id{};      ///< of the project's animation that it shows, or is the mirror copy of
    QString action{};  ///< such as "walk"
    std::optional<Direction> facing{};
    bool isFacingGuessed = false;  ///< neither the artist nor its name has said
    bool isMirrorCopy = false;

    bool isPixelArt = false;  ///< it is written with indexed colours, and scaled only by whole numbers
    QList<QRgb> palette{};    ///< of pixel art, in the artist's order; paint may add colours that it lacks

    [[nodiscard]] Time length() const {
        Time total{};
        for (const Cell& cell : cells) total += cell.duration;
        return total;
    }
    bool operator==(const Animation&) const = default;
};

/// One character's animations, each with at least one cell. All have one cell size and one pivot, and their names
/// differ in any letter case.
using MoveSet = QList<Animation>;

}  // namespace cw
