#pragma once

#include "core/sprite/check/palette.h"
#include "core/sprite/resample.h"

namespace cw {

/// What scoring needs of one cut-out figure, with its place and size taken out.
struct Semblance {
    check::Palette palette{};  ///< empty if there is no figure
    double height = 0;         ///< source px
    double stoutness = 0;      ///< its area over the square of its height
    double hollowness = 0;     ///< the share of its convex hull that it leaves clear, as between limbs
    double intricacy = 0;      ///< the share of its area that rounding off ears, fingers and creases would change
    double contrast = 0;       ///< the mean step between neighbouring px inside it, over the spread of its colours
    double crop = 0;           ///< the length along which the picture's edge cuts it, over the root of its area

    [[nodiscard]] bool isEmpty() const { return palette.empty(); }
};

/// `shown` is the part of the cut-out's canvas that was filmed.
[[nodiscard]] Semblance semblanceOf(const Patch& cutout, const cv::Rect& shown);

}  // namespace cw
