#include "core/sprite/stance.h"

#include "core/media/mat_view.h"
#include "core/sprite/matte/masks.h"

namespace cw {

std::optional<Stance> stanceOf(const Patch& cutout) {
    constexpr int strandsInHeight = 250;  // anything thinner than this part of the height is hair
    constexpr int feetInHeight = 7;       // the lowest seventh holds both feet, also when one is lifted
    constexpr int leastPartShare = 12;    // a head or a boot may be parted from the body by an invisible line
    if (cutout.picture.isNull()) return {};
    const cv::Mat1b alpha = alphaOf(matView(cutout.picture));
    double densest = 0;
    cv::minMaxLoc(alpha, nullptr, &densest);
    const cv::Mat1b solid = alpha > densest / 2;
    const int strand = alpha.rows / strandsInHeight;
    std::vector<Region> parts = regionsOf(grown(shrunk(solid, strand), strand), Joins::SidesAndCorners);
    if (parts.empty()) parts = regionsOf(solid, Joins::SidesAndCorners);
    if (parts.empty()) return {};
    const int largest = std::ranges::max_element(parts, {}, &Region::area)->area;
    std::erase_if(parts, [&](const Region& part) { return part.area * leastPartShare < largest; });

    cv::Rect body;
    for (const Region& part : parts) body |= part.box;
    int left = body.br().x, right = body.x;
    for (const Region& part : parts)
        for (const Run& run : part.runs)
            if (run.y >= body.br().y - 1 - body.height / feetInHeight) {
                left = std::min(left, run.left);
                right = std::max(right, run.right);
            }
    return Stance{double(cutout.place.y() + body.y), double(cutout.place.y() + body.br().y),
                  cutout.place.x() + (left + right) / 2.0};
}

}  // namespace cw
