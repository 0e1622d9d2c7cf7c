#pragma once

#include <opencv2/core/mat.hpp>

#include <optional>

namespace cw {

/// The checkerboard that a model paints when it is asked for transparency.
struct Checker {
    cv::Vec4b light, dark;
    int square = 0;     ///< px, as a rule
    int tolerance = 0;  ///< levels by which bare checkerboard strays from its colours
    cv::Mat1b isLight;  ///< for each pixel, what is or would be there; empty if the squares keep to no rows and columns

    [[nodiscard]] int contrast() const;
    /// Shading and the board's own flaws make steps as large as those between its squares.
    [[nodiscard]] bool isFaint() const;
    [[nodiscard]] cv::Vec4b middle() const { return (cv::Vec4i(light) + cv::Vec4i(dark)) / 2; }
    /// The part `area` with nothing in front of it; all of the middle colour if that is not known.
    [[nodiscard]] cv::Mat4b painted(const cv::Rect& area) const;
    /// Levels from each pixel to the nearest mix of the two colours.
    [[nodiscard]] cv::Mat1b distanceOf(const cv::Mat4b& picture) const;
};

/// `sheet` is solid BGRA.
[[nodiscard]] std::optional<Checker> findChecker(const cv::Mat4b& sheet);

}  // namespace cw
