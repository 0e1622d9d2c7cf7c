#pragma once

#include "core/media/aseprite/document.h"

#include <QImage>

namespace cw::ase {

/// The visible layers of one frame, read from the file, as straight-alpha Format_ARGB32 with zero in clear pixels.
/// Any thread may call it. Throws Error on damage.
[[nodiscard]] QImage flattened(const Document& document, int frame);

/// A picture's pixels as an RGBA cel holds them.
[[nodiscard]] QByteArray packedPixels(const QImage& picture);
/// The same for those of any cel, such as indices.
[[nodiscard]] QByteArray packedPixels(std::span<const uchar> bytes);

}  // namespace cw::ase
