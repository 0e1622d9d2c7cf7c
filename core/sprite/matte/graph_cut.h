#pragma once

#include <opencv2/core.hpp>

/// The two halves of a GrabCut. Odds are the natural log of how much likelier a pixel is figure than backdrop.
namespace cw {

/// How common each colour is on one side of the cut. Counted and not fitted, so there is no chance in it.
class ColourShares {
public:
    ColourShares();

    /// Adds the pixels of `mask`, which together count for `weight`.
    void add(const cv::Mat4b& picture, const cv::Mat1b& mask, float weight);

    /// By colour alone, for each pixel of `picture`.
    friend cv::Mat1f colourOdds(const cv::Mat4b& picture, const ColourShares& figure, const ColourShares& backdrop);

private:
    [[nodiscard]] cv::Mat1f logShares() const;

    std::vector<float> m_counts;
};

/// The figure's mask that best fits `odds` with a short outline along the edges of `picture`. Only the pixels of
/// `open` are decided; the others stay as in `settled`. An outline through flat colour costs `stiffness` a pixel.
[[nodiscard]] cv::Mat1b cutGraph(const cv::Mat4b& picture, const cv::Mat1f& odds, const cv::Mat1b& open,
                                 const cv::Mat1b& settled, float stiffness);

}  // namespace cw
