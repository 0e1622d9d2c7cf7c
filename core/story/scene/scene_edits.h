#pragma once

#include "core/story/scene/scene_view.h"

/// Each returns the next scene. One that names a layer or a key which the scene lacks returns it unchanged.
namespace cw {

/// Stands for the camera wherever keys are edited.
inline const QString cameraOfScene;

constexpr int mostGridCells = 1 << 20;  // in one layer

/// Null if there is none. They last until the scene changes.
[[nodiscard]] const SceneLayer* findLayer(const PixelScene& scene, const QString& id);
[[nodiscard]] const QList<SceneKey>* findKeys(const PixelScene& scene, const QString& id);

/// The id that the next layer gets, if it brings none that is free.
[[nodiscard]] QString nextLayerId(const PixelScene& scene);
/// At `index` from the back, or in front of all.
[[nodiscard]] PixelScene withLayer(PixelScene scene, SceneLayer layer, int index = -1);
/// In place of the one with its id.
[[nodiscard]] PixelScene withLayerChanged(PixelScene scene, const SceneLayer& layer);
[[nodiscard]] PixelScene withoutLayer(PixelScene scene, const QString& id);
/// So that it ends up at `index` from the back.
[[nodiscard]] PixelScene withLayerMoved(PixelScene scene, const QString& id, int index);
/// With all its keys moved by `shift` px.
[[nodiscard]] PixelScene withLayerShifted(PixelScene scene, const QString& id, QPoint shift);

/// In place of any at its frame. Start from what keyAt() gives.
[[nodiscard]] PixelScene withSceneKey(PixelScene scene, const QString& id, const SceneKey& key);
/// The key that an edit at `frame` changes: one at that frame, or the only one of scenery that stands still.
[[nodiscard]] SceneKey keyToEdit(const PixelScene& scene, const QString& id, int frame);
/// With that key moved by `shift` px.
[[nodiscard]] PixelScene withMoveAt(PixelScene scene, const QString& id, int frame, QPoint shift);
/// From one frame to another, in place of any there.
[[nodiscard]] PixelScene withSceneKeyMoved(PixelScene scene, const QString& id, int from, int to);
/// The only key stays.
[[nodiscard]] PixelScene withoutSceneKey(PixelScene scene, const QString& id, int frame);

/// A new sprite in front of all, standing low in the middle of what the camera shows at `frame`.
[[nodiscard]] PixelScene withSprite(PixelScene scene, const QString& name, const QString& animation, int frame,
                                    QSize screen);
/// A scene that begins as this one stands at `frame`, with nothing moving.
[[nodiscard]] PixelScene carriedOn(PixelScene scene, int frame);

/// Frames in which `walk` covers a way without sliding, at least one.
[[nodiscard]] int framesToWalk(QPoint way, const Animation& walk, int rate);
/// The sprite sets out at `frame`, facing the way that it goes, and on arrival takes up what it played before. Keys on
/// the way go.
[[nodiscard]] PixelScene withWalk(PixelScene scene, const QString& id, int frame, QPoint goal, const Animation& walk,
                                  int rate);
/// From `first` to `last` the camera keeps the layer where it is on the screen at `first`.
[[nodiscard]] PixelScene withCameraFollowing(PixelScene scene, const QString& id, int first, int last);

/// The layer, whose picture has that size, as a grid of tiles that looks the same.
[[nodiscard]] SceneLayer cutIntoTiles(SceneLayer layer, QSize picture, QSize tile);
/// The layer as an empty grid that covers the screen, to be painted with its picture's tiles.
[[nodiscard]] SceneLayer asTileSet(SceneLayer layer, QSize screen, QSize tile);
/// Paints the cells on the line between two, as cellAt() gave them for this scene; -1 erases. The grid grows to hold
/// them, up to mostGridCells, and what it showed stays in place.
[[nodiscard]] PixelScene withTilesPainted(PixelScene scene, const QString& id, QPoint from, QPoint to, int tile);
/// The same along a line on the screen at `frame`, which may cross from one copy of a repeating layer to the next.
[[nodiscard]] PixelScene withTileStroke(PixelScene scene, const QString& id, int frame, QLine stroke, int tile);
/// Paints a cell of the grid and all like it that touch it.
[[nodiscard]] PixelScene withTilesFilled(PixelScene scene, const QString& id, QPoint cell, int tile);
/// -1 for none.
[[nodiscard]] int tileOfCell(const TileGrid& grid, QPoint cell);

}  // namespace cw
