#pragma once

#include "core/formats/engine.h"
#include "core/media/png.h"

/// What sets a sheet of pixel art apart in every format.
namespace cw {

/// Whether all of its animations are.
[[nodiscard]] bool holdsPixelArt(const Sheet& sheet);

/// The first animation's palette as it is, and then what those of the others add.
[[nodiscard]] QList<QRgb> paletteOfSheet(const Sheet& sheet);

/// Whether the engine is told to blend pixels, which it never is for pixel art.
[[nodiscard]] bool isFiltered(const Shipment& shipment);

/// Of a page, or of a picture made from the pages. For pixel art it is indexed.
[[nodiscard]] QByteArray pngFor(const Sheet& sheet, const QImage& picture, PngEffort effort);

/// Translated sentences on what was asked for, or is usual for pixel art, and was not done.
[[nodiscard]] QStringList pixelArtNotes(const Shipment& shipment);

}  // namespace cw
