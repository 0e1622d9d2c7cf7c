#pragma once

#include "core/render/puppet/figure/figure_study.h"

#include <opencv2/core/mat.hpp>

#include <vector>

namespace cw::lifting {

/// A figure at the size at which it is worked on, with a clear border.
struct Drawn {
    cv::Mat4b picture{};
    cv::Mat1b mask{};
    cv::Mat1b parts{};      ///< a PuppetPart for each pixel; only those of `mask` are not Nothing
    PuppetRecipe recipe{};  ///< in these px. With no free limb, its markers mean nothing
    float height = 0;       ///< px

    [[nodiscard]] bool isFromSide() const { return recipe.view != PuppetRecipe::View::Front; }
    [[nodiscard]] cv::Point2f at(const QString& marker) const;
};

/// What becomes one closed surface. Its planes are of the drawing's size.
struct Piece {
    PuppetPart part = PuppetPart::Body;  ///< a limb, a prop, Loose, or Body for all that is in one with the trunk
    cv::Mat1b mask{};                    ///< with what nearer pieces hide
    cv::Mat1b seen{};                    ///< where `picture` shows it
    cv::Mat4b picture{};
    float radius = 0;  ///< of a limb, in px
};

/// The marker names of a limb's root, middle and end. Empty for any other part.
[[nodiscard]] QStringList jointsOf(PuppetPart limb);
/// 1 for a left limb, and -1 for a right one.
[[nodiscard]] float sideOf(PuppetPart limb);
/// The arm that holds it, or Nothing if it is no prop.
[[nodiscard]] PuppetPart holderOf(PuppetPart prop);
[[nodiscard]] bool isLeg(PuppetPart part);

/// Gives the body what the part map has for a limb's but lies far from its bones, since that would be torn out of it.
void trimLimbs(Drawn& drawn);

/// The trunk comes first. A limb that stands clear stays in one with it; one that lies against something else becomes a
/// piece of its own, so that it can move away. Together they cover exactly the drawing's mask.
[[nodiscard]] std::vector<Piece> piecesOf(const Drawn& drawn);

/// For inflated().
[[nodiscard]] cv::Mat1f plumpnessOf(const Drawn& drawn, const Piece& piece);

}  // namespace cw::lifting
