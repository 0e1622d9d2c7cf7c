#pragma once

#include <QColor>
#include <QList>
#include <QPoint>
#include <QSize>
#include <QString>

#include <cstdint>

/// A shot that is composed. Places are whole px at the board's native size, and times are frames from the shot's start.
namespace cw {

/// From one key to the next the place moves evenly, in whole px; all else holds until the next.
struct SceneKey {
    int frame = 0;
    QPoint place{};  ///< of a sprite's pivot, of scenery's top left corner, or of the camera's
    bool isFlipped = false;
    int quarterTurns = 0;  ///< clockwise
    bool isShown = true;
    QString animation{};  ///< a sprite's, by its id in the project; it starts anew at a key that changes or shows it

    bool operator==(const SceneKey&) const = default;
};

/// A grid painted with the tiles that a picture is cut into.
struct TileGrid {
    QSize tile{16, 16};
    int columns = 0;
    QList<int> cells{};  ///< row by row; a tile's place in the picture, counted the same way, or -1 for none

    bool operator==(const TileGrid&) const = default;
};

struct SceneLayer {
    enum class Kind : std::uint8_t { Picture, Tiles, Sprite };

    QString id{};
    QString name{};
    Kind kind = Kind::Picture;
    QString asset{};  ///< of scenery
    TileGrid grid{};
    bool repeats = false;      ///< scenery, sideways
    double parallax = 1;       ///< the share of the camera's move that it shows: 0 for the sky
    bool isLevel = false;      ///< parallax holds only sideways: it shows all of a move up or down
    double dimming = 0;        ///< 0 to 1, towards the backdrop's colour
    QList<SceneKey> keys{{}};  ///< at least one, in the order of their frames

    bool operator==(const SceneLayer&) const = default;
};

struct PixelScene {
    QRgb backdrop = 0xff000000;
    QList<SceneLayer> layers{};  ///< from the back to the front
    QList<SceneKey> camera{{}};  ///< as a layer's keys; only frames and places count

    bool operator==(const PixelScene&) const = default;
};

}  // namespace cw
