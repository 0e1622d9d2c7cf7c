#pragma once

#include "core/sprite/matte/backdrop.h"

namespace cw {

using Planes = std::array<cv::Mat1b, 3>;  ///< luma, Cr, Cb

[[nodiscard]] inline Ycc colourAt(const Planes& planes, cv::Point at) {
    return {float(planes[0](at)), float(planes[1](at)) - chromaZero, float(planes[2](at)) - chromaZero};
}

/// The distance in levels between two sets of planes, pixel by pixel, held at 255.
[[nodiscard]] cv::Mat1b distanceBetween(const Planes& one, const Planes& other);

/// The pixels of `picture`, a small BGRA copy of the field's whole area, that are plainly not the backdrop.
[[nodiscard]] cv::Mat1b standingOut(const cv::Mat4b& picture, const Backdrop& field);

/// The part of a frame that is being cut out, beside the backdrop that would be there without the character.
struct Plate {
    /// `picture` is BGRA and shows the source rectangle `part`, at full size or smaller.
    Plate(const cv::Mat4b& picture, const cv::Rect& part, const Backdrop& field);

    Planes colour, backdrop;
    Planes smooth;             ///< `colour` without its grain
    cv::Mat1b distance;        ///< of `colour` from `backdrop`
    cv::Mat1b smoothDistance;  ///< of `smooth` from `backdrop`
    cv::Mat1b slope;           ///< levels by which `smooth` changes across 2 px
    int noise = 0;             ///< the `distance` that bare backdrop stays within
    int smoothNoise = 0;       ///< the same for `smoothDistance`
    BackdropKind kind;

    [[nodiscard]] cv::Size size() const { return distance.size(); }
    [[nodiscard]] Ycc deltaAt(cv::Point at) const { return colourAt(colour, at) - colourAt(backdrop, at); }
    [[nodiscard]] Ycc smoothDeltaAt(cv::Point at) const { return colourAt(smooth, at) - colourAt(backdrop, at); }
    /// Brings the distances up to date after `backdrop` has changed in `area`.
    void remeasure(const cv::Rect& area);
    /// Makes the backdrop what the picture shows at `taken`, and carries the colours at `known`, which holds that,
    /// `carry` px (at most 7) under the edges beside it. The masks are of `area`.
    void takeAsBackdrop(const cv::Rect& area, const cv::Mat1b& taken, const cv::Mat1b& known, int carry);
};

}  // namespace cw
