#pragma once

#include "core/sprite/matte/ycc.h"

#include <opencv2/core/mat.hpp>

#include <array>
#include <cstdint>

namespace cw {

/// What can pass for the backdrop differs with its colour: outlines on black, eyes and shirts on white.
enum class BackdropKind : std::uint8_t { Black, Grey, White, Coloured };

/// One frame's backdrop as a smooth field of colour, which follows gradients and vignettes.
struct Backdrop {
    static constexpr int termCount = 9;

    cv::Rect area;  ///< source px inside the bars
    std::array<Ycc, termCount> terms{};
    float plainShare = 0;  ///< of the area's rim, the share that the field explains

    [[nodiscard]] Ycc at(cv::Point2f source) const;
    [[nodiscard]] Ycc middle() const { return terms[0]; }
    [[nodiscard]] BackdropKind kind() const;
    /// Luma, Cr and Cb planes of `size` px that cover the source rectangle `part`.
    [[nodiscard]] std::array<cv::Mat1b, 3> planes(const cv::Rect& part, cv::Size size) const;
};

/// Fits the field to `picture`, a small BGRA copy of the source rectangle `area`.
[[nodiscard]] Backdrop fitBackdrop(const cv::Mat4b& picture, const cv::Rect& area);

}  // namespace cw
