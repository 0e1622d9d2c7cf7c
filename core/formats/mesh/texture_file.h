#pragma once

#include <QByteArray>

namespace cw::scene {

[[nodiscard]] bool isJpeg(const QByteArray& file);

/// A whole PNG or JPEG as it is, and any other picture as a PNG. Empty if it cannot be read.
[[nodiscard]] QByteArray asPngOrJpeg(const QByteArray& file);

}  // namespace cw::scene
