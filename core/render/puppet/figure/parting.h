#pragma once

#include "core/render/puppet/figure/joints.h"

namespace cw::figure {

/// A recipe's markers on the chart. Pairs are the figure's right, then its left, which is the picture's order too.
struct Armature {
    Spot chin, neck, pelvis;
    std::array<LimbLine, 2> arms, legs;
    PuppetRecipe::View view = PuppetRecipe::View::Front;
    bool areLegsFree = false;
    std::array<bool, 2> isArmFree{};
};

/// A PuppetPart for each pixel that the chart shows.
[[nodiscard]] cv::Mat1b partsOnChart(const Chart& chart, const Armature& armature);

}  // namespace cw::figure
