#pragma once

#include <QImage>

#include <opencv2/core/mat.hpp>

namespace cw {

/// The pixels of a 32-bit picture as blue, green, red, alpha. The view lives no longer than the picture.
[[nodiscard]] inline cv::Mat4b matView(QImage& picture) {
    return {picture.height(), picture.width(), reinterpret_cast<cv::Vec4b*>(picture.bits()),
            size_t(picture.bytesPerLine())};
}

/// For reading only: cv::Mat has no read-only form.
[[nodiscard]] inline cv::Mat4b matView(const QImage& picture) {
    return {picture.height(), picture.width(), reinterpret_cast<cv::Vec4b*>(const_cast<uchar*>(picture.constBits())),
            size_t(picture.bytesPerLine())};
}

[[nodiscard]] inline cv::Rect toCv(const QRect& area) {
    return {area.x(), area.y(), area.width(), area.height()};
}

[[nodiscard]] inline QRect toQt(const cv::Rect& area) {
    return {area.x, area.y, area.width, area.height};
}

}  // namespace cw
