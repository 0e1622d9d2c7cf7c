#pragma once

#include "core/sprite/hints/closeup.h"

namespace cw {

/// The colours that stand round a patch. They tell the gap under an arm from a button of the same white.
class Walls {
public:
    Walls() = default;
    /// `like` is the close-up's pixels that have the patch's colour.
    Walls(const Closeup& closeup, const Region& patch, const cv::Mat1b& like, float figureSize);

    /// From 0 to 1, how much of the walls round `patch` is made up as these are. 1 if none are known.
    [[nodiscard]] float likenessOf(const Closeup& closeup, const Region& patch, const cv::Mat1b& like) const;

private:
    [[nodiscard]] std::vector<Ycc> coloursRound(const Closeup& closeup, const Region& patch,
                                                const cv::Mat1b& like) const;
    [[nodiscard]] std::vector<float> sharesOf(const std::vector<Ycc>& colours) const;

    int m_width = 0;  // px
    std::vector<Ycc> m_colours;
    std::vector<float> m_shares;
};

}  // namespace cw
