#pragma once

#include "core/media/media_time.h"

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

struct HitBox {
    QString name;
    QRect box;

    bool operator==(const HitBox&) const = default;
};

struct Attachment {
    QString name;
    QPoint point;

    bool operator==(const Attachment&) const = default;
};

/// What a cell tells the game. Places are in sheet px from the pivot, as the cell is shown.
struct Marks {
    QStringList events{};
    QList<HitBox> boxes{};
    QList<Attachment> attachments{};

    bool operator==(const Marks&) const = default;
};

struct Cell {
    QImage picture;  ///< straight-alpha Format_ARGB32
    Time duration{};
    int sourceFrame = 0;
    Marks marks{};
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
