#pragma once

#include "core/media/colour_table.h"
#include "core/media/png.h"

#include <QByteArray>
#include <QImage>

#include <vector>

/// The pixels of a Format_ARGB32 picture, as a PNG stores them.
namespace cw::png {

/// The first byte of each row says what its other bytes are differences from.
enum Filter : uchar { None, Sub, Up, Average, Paeth };

/// `count` rows from `first` on, or as many as there are.
[[nodiscard]] std::vector<uchar> filteredRows(const QImage& argb, Filter filter, int first, int count);

// The zlib stream of a clear canvas with `part` on it at `place`.

[[nodiscard]] QByteArray compressFast(const QImage& part, QPoint place, QSize canvas);
[[nodiscard]] QByteArray compressSmall(const QImage& part, QPoint place, QSize canvas);

/// The zlib stream of a picture that `table` was made for.
[[nodiscard]] QByteArray compressIndexed(const QImage& argb, const ColourTable& table, PngEffort effort);

}  // namespace cw::png
