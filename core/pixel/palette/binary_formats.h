#pragma once

#include "core/pixel/palette/palette.h"

/// What is read may repeat colours. Reading throws Error about `path`.
namespace cw::palettes {

/// Adobe's swatch exchange, which starts with "ASEF".
[[nodiscard]] QList<QRgb> coloursInSwatches(const QByteArray& bytes, const QString& path);
/// Microsoft's, which starts with "RIFF".
[[nodiscard]] QList<QRgb> coloursInRiff(const QByteArray& bytes, const QString& path);
/// Adobe's colour table has no mark but its size.
[[nodiscard]] bool isSizeOfTable(qint64 bytes);
[[nodiscard]] QList<QRgb> coloursInTable(const QByteArray& bytes, const QString& path);

[[nodiscard]] QByteArray asSwatches(const Colours& colours);
[[nodiscard]] QByteArray asTable(const Colours& colours);

}  // namespace cw::palettes
