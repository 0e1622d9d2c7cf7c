#include "core/sprite/hints/walls.h"

namespace cw {
namespace {

constexpr float sameColour = 36;  // levels

}  // namespace

Walls::Walls(const Closeup& closeup, const Region& patch, const cv::Mat1b& like, float figureSize) {
    constexpr float pastTheInk = 0.02F;  // of the figure
    constexpr size_t mostColours = 6;
    m_width = 3 + int(pastTheInk * figureSize);
    const std::vector<Ycc> colours = coloursRound(closeup, patch, like);
    m_colours = mainColours(colours, sameColour, mostColours);
    m_shares = sharesOf(colours);
}

float Walls::likenessOf(const Closeup& closeup, const Region& patch, const cv::Mat1b& like) const {
    if (m_colours.empty()) return 1;
    const std::vector<float> shares = sharesOf(coloursRound(closeup, patch, like));
    float common = 0;
    for (size_t index = 0; index < shares.size(); ++index) common += std::min(shares[index], m_shares[index]);
    return common;
}

std::vector<Ycc> Walls::coloursRound(const Closeup& closeup, const Region& patch, const cv::Mat1b& like) const {
    const cv::Rect around = padded(patch.box, m_width) & cv::Rect({}, like.size());
    return closeup.coloursIn(regionOf(grown(patch.maskOf(around), m_width) & ~grown(like(around), 1), around.tl()));
}

std::vector<float> Walls::sharesOf(const std::vector<Ycc>& colours) const {
    std::vector<float> shares(m_colours.size());
    for (const Ycc colour : colours) {
        const auto missOf = [&](Ycc known) { return (colour - known).length(); };
        const auto nearest = std::ranges::min_element(m_colours, {}, missOf);
        if (missOf(*nearest) <= sameColour) shares[size_t(nearest - m_colours.begin())] += 1 / float(colours.size());
    }
    return shares;
}

}  // namespace cw
