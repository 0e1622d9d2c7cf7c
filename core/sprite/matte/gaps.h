#pragma once

#include "core/sprite/matte/masks.h"
#include "core/sprite/matte/plate.h"

#include <functional>

namespace cw {

/// Whether a frame near this one shows the points `inside` clear while most of the points `around` stay covered.
/// A gap opens like that; a white shirt never does, and a white shoe that moves away takes its surroundings with it.
using OpensNearby = std::function<bool(const std::vector<cv::Point>& inside, const std::vector<cv::Point>& around)>;

/// Decides, on a neutral backdrop, whether an enclosed patch of the backdrop's colour is a gap or part of the figure.
class GapJudge {
public:
    /// `outside` is the backdrop around the figure. `opensNearby` may be empty.
    GapJudge(const Plate& plate, float figureHeight, const cv::Mat1b& outside, OpensNearby opensNearby);

    [[nodiscard]] bool isGap(const Region& patch) const;

private:
    [[nodiscard]] float missOf(const Region& patch) const;
    [[nodiscard]] bool isPartOfFacet(const Region& patch) const;
    [[nodiscard]] bool isFlatAndTinted(const Region& patch) const;
    [[nodiscard]] bool isDetail(const Region& patch) const;
    [[nodiscard]] bool isOutlinedOnly(const Region& patch) const;
    [[nodiscard]] bool liesDeep(const Region& patch) const;
    [[nodiscard]] bool holdsMiddle(const Region& patch) const;
    [[nodiscard]] bool opens(const Region& patch) const;

    const Plate& m_plate;
    float m_figureHeight;
    cv::Mat1b m_shaded;
    OpensNearby m_opensNearby;
    std::vector<Region> m_facets;  // on grey: the parts of the figure that are nearly its colour
    cv::Mat1b m_depth;             // px from the outside
    double m_greatestDepth = 0;
    int m_solesRow = 0, m_middleColumn = 0;
};

}  // namespace cw
