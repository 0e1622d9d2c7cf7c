#pragma once

#include "core/base/job.h"
#include "core/story/pixel_scene.h"

#include <QImage>

#include <optional>

namespace cw {

/// A map of the Tiled editor, as the layers of a pixel scene.
struct TiledMap {
    struct Plane {
        SceneLayer layer{};  ///< without its id and asset
        QImage picture{};    ///< for the asset
    };

    QList<Plane> planes{};  ///< from the back to the front
    std::optional<QRgb> backdrop{};
    QStringList notes{};  ///< translated sentences on what was left out
};

/// By its ending.
[[nodiscard]] bool isTiledMap(const QString& path);

/// Reads XML or JSON, with the tilesets, templates and pictures that it names. Planes lie as Tiled shows them on a
/// `screen` of that size. Throws Error.
[[nodiscard]] TiledMap readTiledMap(const QString& path, QSize screen, const Job& job);

}  // namespace cw
