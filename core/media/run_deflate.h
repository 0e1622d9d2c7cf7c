#pragma once

#include <QByteArray>

#include <span>

namespace cw {

/// One block of a raw deflate stream, which ends on a whole byte so that the next can be made apart. It looks for no
/// repeat but runs of zeros: on filtered rows of shaded art that packs as well as zlib's Z_RLE, several times faster.
[[nodiscard]] QByteArray deflateZeroRuns(std::span<const uchar> bytes, bool isLast);

}  // namespace cw
