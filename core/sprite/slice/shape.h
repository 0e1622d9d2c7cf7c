#pragma once

#include "core/sprite/slice/page.h"
#include "core/sprite/slice/planes.h"

namespace cw {

/// A connected piece of ink with all that it encloses.
struct Shape {
    static constexpr int tonesPerChannel = 5;

    Shape(const Page& page, Region pixels);

    Region region;
    cv::Point2d centre;
    int inkArea = 0;                                                                           ///< px
    cv::Vec4b colour;                                                                          ///< of its strongest ink
    std::array<float, size_t(tonesPerChannel) * tonesPerChannel * tonesPerChannel> palette{};  ///< shares of its ink

    [[nodiscard]] const cv::Rect& box() const { return region.box; }
};

[[nodiscard]] bool isGrey(const cv::Vec4b& colour);

/// The share of their colours that two shapes have in common.
[[nodiscard]] double sharedColours(const Shape& one, const Shape& other);

/// Whether two shapes could be one character in two poses, going by size and colours.
[[nodiscard]] bool areAlike(const Shape& one, const Shape& other);

/// How well the same colours lie in the same places, from about 0 for a head against a body to 1 for a copy.
[[nodiscard]] double resemblance(const Page& page, const Shape& one, const Shape& other);

/// px between the nearest pixels of two shapes.
[[nodiscard]] double distanceBetween(const Shape& one, const Shape& other);

}  // namespace cw
