#pragma once

#include "core/sprite/body/portrait.h"

/// Finding a round piece of one picture of a character, such as its head, in another.
namespace cw {

struct BodyPart {
    const Portrait* portrait = nullptr;
    int rung = 0;  ///< on which its radius is Portrait::partRadius
    cv::Point2d centre;

    [[nodiscard]] double radius() const { return Portrait::partRadius / Portrait::scaleOf(rung); }
};

/// Where a part shows in another portrait.
struct PartSighting {
    BodyPart part;
    const Portrait* portrait = nullptr;
    cv::Point2d centre;
    cv::Matx22d shape;  ///< takes a step from the part's centre to the same step in `portrait`
    double misfit = 0;  ///< 0 for a perfect likeness; the scale depends on who measured it
    /// The share by which its size is out for each px that its edges are. A corner, which fits at any size, has much.
    double slack = 0;

    [[nodiscard]] bool isMirrored() const { return cv::determinant(shape) < 0; }
    [[nodiscard]] double size() const { return std::sqrt(std::abs(cv::determinant(shape))); }
    /// Radians, from 0 to pi, by which it has turned either way.
    [[nodiscard]] double tilt() const { return std::abs(std::atan2(shape(0, 1), shape(1, 1))); }
    [[nodiscard]] cv::Point2d placeOf(cv::Point2d place) const { return centre + shape * (place - part.centre); }
    /// The same likeness, seen from the other portrait.
    [[nodiscard]] PartSighting reversed() const {
        return {{portrait, part.rung, centre}, part.portrait, part.centre, shape.inv(), misfit, slack};
    }
};

/// Up to `count` parts with the most to see in them, well apart.
[[nodiscard]] std::vector<BodyPart> partsOf(const Portrait& portrait, int rung, int count);

/// How a part may differ where it is looked for.
struct PartSearch {
    int rungsSmaller = 0;
    int rungsLarger = 0;
    double mostTilt = CV_PI;
};

/// For each part, roughly where it is most like something in `portrait`: as it is, and then mirrored. The misfit is
/// the difference as a share of the part's own contrast. A part that is like nothing there is left out.
[[nodiscard]] std::vector<PartSighting> sightingsOf(const std::vector<BodyPart>& parts, const Portrait& portrait,
                                                    const PartSearch& search);

}  // namespace cw
