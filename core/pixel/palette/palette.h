#pragma once

#include <QList>
#include <QMap>
#include <QRgb>
#include <QString>

namespace cw {

/// What an indexed picture can hold.
constexpr int largestPalette = 256;

/// Opaque and distinct, and no more than largestPalette.
using Colours = QList<QRgb>;

struct Palette {
    Colours colours{};
    Colours locked{};  ///< those of `colours` that stay when it is made anew

    bool operator==(const Palette&) const = default;
};

/// The same pixel art in other colours, such as a second player's.
struct Variant {
    QString name{};
    QMap<QRgb, QRgb> swaps{};  ///< from a colour of the palette to any opaque one

    bool operator==(const Variant&) const = default;
};

}  // namespace cw
