#pragma once

#include <QImage>

#include <optional>

namespace cw {

/// Pixel art at its native size without its plain backdrop. Each pixel is kept as it is, or cleared. `holes` says which
/// enclosed areas of the backdrop's colour go too: "all", "none", or with "auto" all but those that look like eyes or
/// clothes on white or black. None if there is no plain backdrop. Both are straight-alpha Format_ARGB32.
[[nodiscard]] std::optional<QImage> withoutBackdrop(const QImage& native, const QString& holes);

}  // namespace cw
