#pragma once

#include <QImage>

namespace cw::png {

/// The common kinds, which are 8-bit RGB and RGBA without interlacing, in under half of libpng's time. They come as
/// Format_RGB32 and Format_ARGB32. Null for any other kind and for any flaw, which are left to the full reader.
[[nodiscard]] QImage decodedQuickly(QByteArrayView file);

}  // namespace cw::png
