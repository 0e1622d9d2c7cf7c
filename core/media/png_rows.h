#pragma once

#include "core/media/colour_table.h"
#include "core/media/png.h"

#include <QByteArray>
#include <QImage>

#include <algorithm>
#include <vector>

/// The pixels of a Format_ARGB32 picture, as a PNG stores them.
namespace cw::png {

/// The first byte of each row says what its other bytes are differences from.
enum Filter : uchar { None, Sub, Up, Average, Paeth };

/// In bytes throughout, so that sixteen go at once. Of `left` and `above`, the one further from `corner` is the guess,
/// unless `corner` lies near the middle between them.
[[nodiscard]] inline uchar paethGuess(uchar left, uchar above, uchar corner) {
    const auto apart = [](uchar one, uchar other) {
        const uchar low = one < other ? one : other, high = one < other ? other : one;
        return uchar(high - low);
    };
    const auto maskIf = [](bool isSo) { return uchar(-int(isSo)); };
    const auto either = [](uchar mask, uchar one, uchar other) { return uchar(other ^ ((one ^ other) & mask)); };
    const uchar fromLeft = apart(above, corner), fromAbove = apart(left, corner);
    const auto fromCorner = uchar(apart(fromLeft, fromAbove) | ~(maskIf(left < corner) ^ maskIf(above < corner)));
    const uchar better = either(maskIf(fromAbove <= fromCorner), above, corner);
    return either(maskIf(fromLeft <= fromAbove) & maskIf(fromLeft <= fromCorner), left, better);
}

/// `count` rows from `first` on, or as many as there are.
[[nodiscard]] std::vector<uchar> filteredRows(const QImage& argb, Filter filter, int first, int count);

// The zlib stream of a clear canvas with `part` on it at `place`.

[[nodiscard]] QByteArray compressFast(const QImage& part, QPoint place, QSize canvas);
[[nodiscard]] QByteArray compressSmall(const QImage& part, QPoint place, QSize canvas);

/// The zlib stream of a picture that `table` was made for.
[[nodiscard]] QByteArray compressIndexed(const QImage& argb, const ColourTable& table, PngEffort effort);

}  // namespace cw::png
