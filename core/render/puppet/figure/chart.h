#pragma once

#include <QImage>

#include <opencv2/core.hpp>

#include <vector>

namespace cw::figure {

/// In a chart's px, where whole numbers are the middles of pixels.
using Spot = cv::Point2f;
/// Lightness from 0 to 100, and two differences of colour on a like scale.
using Tone = cv::Vec3f;

[[nodiscard]] inline float lengthOf(Spot way) {
    return std::sqrt(way.dot(way));
}

/// Straight down for a way of no length.
[[nodiscard]] inline Spot unitOf(Spot way) {
    const float length = lengthOf(way);
    return length < 1e-4F ? Spot(0, 1) : way / length;
}

[[nodiscard]] inline Spot acrossOf(Spot way) {
    return {way.y, -way.x};
}

[[nodiscard]] inline Spot between(Spot from, Spot to, float share) {
    return from + (to - from) * share;
}

[[nodiscard]] float distanceToLine(Spot spot, Spot from, Spot to);
[[nodiscard]] Tone toneOf(const cv::Vec4b& pixel);

[[nodiscard]] inline float differenceOf(const Tone& one, const Tone& other) {
    const Tone apart = one - other;
    return std::sqrt(apart.dot(apart));
}

/// A staff, spear or sword, or a limb like one: long, straight, narrow, and in part clear of the figure.
struct Pole {
    Spot from, to;
    float radius = 0;
};

/// A cut-out at one working size, with a clear margin.
struct Chart {
    explicit Chart(const QImage& cutout);

    cv::Rect source;   ///< the cut-out's px that hold all it shows
    Spot scale{1, 1};  ///< the chart's px to one of the cut-out's
    cv::Mat4b picture;
    cv::Mat3f tones;
    cv::Mat1b shown;     ///< wherever anything shows
    cv::Mat1b solid;     ///< the figure without haze, and without pieces that stand apart
    cv::Mat1f depth;     ///< px to the nearest pixel that is not solid
    cv::Mat3f slopes;    ///< the structure tensor of the tones: xx, xy, yy
    cv::Rect box;        ///< of what is solid
    float thickest = 0;  ///< the greatest depth
    cv::Mat1b stout;     ///< what is solid, but for what is as thin as a plait
    std::vector<Pole> poles;
    static constexpr int margin = 4;

    [[nodiscard]] float height() const { return float(box.height); }
    [[nodiscard]] float floor() const { return float(box.br().y - 1); }
    /// The nearest pixel that the chart has.
    [[nodiscard]] cv::Point pixelAt(Spot spot) const {
        return {std::clamp(cvRound(spot.x), 0, solid.cols - 1), std::clamp(cvRound(spot.y), 0, solid.rows - 1)};
    }
    [[nodiscard]] bool isSolid(Spot spot) const { return solid(pixelAt(spot)) != 0; }
    [[nodiscard]] float depthAt(Spot spot) const { return depth(pixelAt(spot)); }
    [[nodiscard]] const Tone& toneAt(Spot spot) const { return tones(pixelAt(spot)); }
    /// From 0 to 1: how plainly a step along the unit vector `way` crosses a line or a change of colour.
    [[nodiscard]] float edgeAt(Spot spot, Spot way) const;
    /// How far the figure goes on from `spot` along the unit vector `way`, up to `most`.
    [[nodiscard]] float runFrom(Spot spot, Spot way, float most) const;

    [[nodiscard]] Spot spotOf(QPointF place) const;
    [[nodiscard]] QPointF placeOf(Spot spot) const;
};

/// `mask` without the parts that a disc of `radius` does not fit into.
[[nodiscard]] cv::Mat1b roundedOff(const cv::Mat1b& mask, float radius);
/// For each pixel, the px to the nearest one of `mask`.
[[nodiscard]] cv::Mat1f distancesTo(const cv::Mat1b& mask);

}  // namespace cw::figure
