#pragma once

#include "core/base/job.h"
#include "core/pixel/palette/palette.h"
#include "core/story/pixel_scene.h"

#include <QImage>

#include <optional>

namespace cw {

class Store;
struct Asset;
struct Project;

/// New layers for a pixel scene, whose pictures are in the project already.
struct NewScenery {
    QList<SceneLayer> layers{};  ///< from the back to the front, without ids
    std::optional<QRgb> backdrop{};
    QStringList notes{};  ///< translated sentences on what was changed or left out
};

// These throw Error.

/// A picture, which becomes one layer, or a Tiled map (.tmx, .tmj, .json), which becomes one for each of its own.
[[nodiscard]] NewScenery importScenery(const QString& path, Store& store, const Project& project, const Job& job);
/// The same for a picture that the project has, such as a generated one.
[[nodiscard]] NewScenery sceneryOfAsset(const QString& asset, Store& store, const Project& project, const Job& job);
/// A font file for Storyboard::font.
[[nodiscard]] Asset importFont(const QString& path, Store& store, const Job& job);

/// In front of the scene's other scenery, and behind the sprites that were in front of that.
[[nodiscard]] PixelScene withScenery(PixelScene scene, const NewScenery& scenery);

/// The id of the animation with which the character of `animation` walks: that one if it covers ground, or if the
/// character has no other that does.
[[nodiscard]] QString walkOf(const Project& project, const QString& animation);

/// Pixel art keeps its pixels, at 1x. Any other picture is brought down to just cover the screen, or to fit it if it is
/// a cut-out, with hard edges and in `palette` or a few colours of its own.
[[nodiscard]] QImage atNativeSize(const QImage& picture, QSize screen, const Colours& palette, const Job& job);

}  // namespace cw
