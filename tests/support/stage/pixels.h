#pragma once

#include <QImage>

#include <opencv2/core/mat.hpp>

namespace cw::test {

/// A view of a 32-bit picture. The stage shares no code with the layers that it is used to judge.
[[nodiscard]] inline cv::Mat4b pixelsOf(QImage& picture) {
    return {picture.height(), picture.width(), reinterpret_cast<cv::Vec4b*>(picture.bits())};
}

}  // namespace cw::test
