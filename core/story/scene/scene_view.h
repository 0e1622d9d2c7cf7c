#pragma once

#include "core/pixel/palette/palette.h"
#include "core/sprite/animation.h"
#include "core/story/sounding.h"

#include <memory>

/// What a pixel scene shows at a frame. Screen places are native px from the screen's top left corner.
namespace cw {

/// All that a scene needs of its project. Film::art() gives it.
struct SceneArt {
    QSize size{320, 180};
    int rate = 24;
    Colours palette{};  ///< that dimmed colours keep to; empty for none
    /// Straight-alpha Format_ARGB32. Throws Error.
    std::function<QImage(const QString& asset)> picture{};
    /// Null for one that has gone, which is then not drawn. Throws Error.
    std::function<std::shared_ptr<const Animation>(const QString& id)> animation{};
};

/// The key that `frame` has, or would have if one were set there. Before the first key, that one holds.
[[nodiscard]] SceneKey keyAt(const QList<SceneKey>& keys, int frame);

/// How far the camera has moved the layer: a place in its keys plus this is a place on the screen.
[[nodiscard]] QPoint cameraShift(const PixelScene& scene, const SceneLayer& layer, int frame);

/// Opaque Format_ARGB32, at the native size.
[[nodiscard]] QImage drawScene(const PixelScene& scene, int frame, const SceneArt& art);
/// The same for any part of the screen's plane, so that an editor can show what lies beyond the edges.
[[nodiscard]] QImage drawScene(const PixelScene& scene, int frame, const SceneArt& art, const QRect& area);

/// Where the layer lies on the screen, shown or not; of one that repeats, the copy at its key's place.
[[nodiscard]] QRect boxOfLayer(const PixelScene& scene, const SceneLayer& layer, int frame, const SceneArt& art);
/// The id of the frontmost layer that shows a pixel there; empty for the backdrop.
[[nodiscard]] QString layerAt(const PixelScene& scene, int frame, QPoint screen, const SceneArt& art);
/// The column and row of a layer of tiles that lie there, which may be outside its grid.
[[nodiscard]] QPoint cellAt(const PixelScene& scene, const SceneLayer& layer, int frame, QPoint screen);
/// Where that cell lies on the screen.
[[nodiscard]] QRect boxOfCell(const PixelScene& scene, const SceneLayer& layer, int frame, QPoint cell);

/// Columns and rows.
[[nodiscard]] QSize extentOf(const TileGrid& grid);
/// The part of a picture that is the tile `number`; null if it has no such tile. Part tiles at the edges count.
[[nodiscard]] QRect tileArea(QSize picture, QSize tile, int number);

/// The events that shown sprites reach in the frames from `first` up to `end`, in order, by the scene's own frames.
[[nodiscard]] QList<FilmEvent> eventsOfScene(const PixelScene& scene, int first, int end, const SceneArt& art);

}  // namespace cw
