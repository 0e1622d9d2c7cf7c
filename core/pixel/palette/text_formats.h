#pragma once

#include "core/pixel/palette/palette.h"

namespace cw::palettes {

/// GIMP, JASC, Paint.NET or a list of hex codes, known by content. Colours may repeat. Throws Error about `path`, which
/// names the line.
[[nodiscard]] QList<QRgb> coloursInText(const QString& text, const QString& path);

[[nodiscard]] QByteArray asGimp(const Colours& colours, const QString& name);
[[nodiscard]] QByteArray asJasc(const Colours& colours);
[[nodiscard]] QByteArray asHex(const Colours& colours);
[[nodiscard]] QByteArray asPaintNet(const Colours& colours);

/// Six digits, without a sign.
[[nodiscard]] QByteArray hexOf(QRgb colour);

}  // namespace cw::palettes
