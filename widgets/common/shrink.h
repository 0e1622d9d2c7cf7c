#pragma once

#include <QImage>

namespace cw {

/// A smooth, smaller copy for the screen only, at a cost that follows `size` however large the picture is.
[[nodiscard]] inline QImage shrinkForScreen(const QImage& picture, QSize size) {
    size = size.expandedTo({1, 1});
    const QImage sampled = picture.width() > 2 * size.width() ? picture.scaled(2 * size) : picture;
    return sampled.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace cw
