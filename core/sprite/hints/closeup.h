#pragma once

#include "core/sprite/glimpse.h"
#include "core/sprite/matte/plate.h"

namespace cw {

/// One frame, with what the survey found in it.
struct SurveyedFrame {
    int number = 0;
    Frame frame;
    const Scene& scene;
    const Silhouette& silhouette;
    cv::Point2d centre;  ///< source px, of the body
};

/// Which pixels have a patch's colour.
struct Likeness {
    std::vector<Ycc> colours{};  ///< none: the backdrop's, whatever that is in the frame
    int tolerance = 0;           ///< levels
    bool shunsBackdrop = false;  ///< leaves out pixels that are nearer to the backdrop's colour
    int neck = 0;                ///< px of radius; a patch ends where it is thinner than this
};

/// The full-size part of a frame in which a patch is sought. Masks and regions are in its own coordinates.
class Closeup {
public:
    /// `wanted` is in source px, and overlaps the picture.
    Closeup(const SurveyedFrame& seen, const cv::Rect& wanted);

    [[nodiscard]] const cv::Rect& box() const { return m_box; }
    [[nodiscard]] const Plate& plate() const { return m_plate; }

    [[nodiscard]] cv::Mat1b pixelsLike(const Likeness& likeness) const;
    /// The part of `like` that runs out into the open, through no opening narrower than a square of radius `seal`.
    [[nodiscard]] cv::Mat1b outside(const cv::Mat1b& like, int seal) const;
    /// Levels by which the purest part of `patch` is off the backdrop's colour.
    [[nodiscard]] int missOf(const Region& patch) const;
    /// A few hundred at most, spread evenly.
    [[nodiscard]] std::vector<Ycc> coloursIn(const Region& region) const;

private:
    cv::Rect m_box;
    QImage m_picture;
    Plate m_plate;
    bool m_hasAlpha;
    cv::Mat1b m_exits;  // pixels on the border beyond which there is no figure
};

/// The separate patches in `like`, without the parts of them that are thinner than `neck`.
[[nodiscard]] std::vector<Region> patchesIn(const cv::Mat1b& like, int neck);
/// The mask `patches` with its corners and tips back.
[[nodiscard]] cv::Mat1b withTips(const cv::Mat1b& patches, const cv::Mat1b& like, int neck);

/// Up to `most` of `colours`, the commonest first, that have nearly all others within `tolerance` levels of them.
[[nodiscard]] std::vector<Ycc> mainColours(std::vector<Ycc> colours, float tolerance, size_t most);

}  // namespace cw
