#pragma once

#include "core/sprite/matte/masks.h"
#include "core/sprite/matte/plate.h"

namespace cw {

/// What a hint comes to in one frame.
struct Ruling {
    enum class Kind : std::uint8_t {
        Keep,
        Gap,    ///< backdrop that was taken for the figure
        Thing,  ///< something of another colour that is to go
    };
    Kind kind = Kind::Keep;
    Region region;  ///< source px
};

/// A frame's rulings laid over each other, the later on top, in the source rectangle that is being cut out.
class Rulings {
public:
    Rulings(const std::vector<Ruling>& rulings, const cv::Rect& extent, float figureHeight);

    /// Corrects `bare`, and makes the things that go a part of the plate's backdrop, so that edges are found against
    /// them as against any other. Copies of the plate are left as they are.
    void correct(Plate& plate, cv::Mat1b& bare);
    /// Takes back whatever the stages after correct() have decided against the rulings. `picture` is the source.
    void uphold(const Plate& plate, const cv::Mat1b& bare, const cv::Mat4b& picture, cv::Mat4b& cutout) const;
    /// For a cut-out that was not made from a mask of bare backdrop.
    void blendIn(const cv::Mat4b& picture, cv::Mat4b& cutout) const;

private:
    cv::Mat1b m_kept, m_gaps, m_things;
    cv::Rect m_box;  // holds all that the rulings can change
    int m_thickestRim = 0;
};

}  // namespace cw
