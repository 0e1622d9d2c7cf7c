#pragma once

#include <opencv2/core/mat.hpp>

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace cw::lifting {

/// Triangles that cover a silhouette, in its px with y down. No edge crosses from rim to rim, so two copies that are
/// sewn together along the rim make a closed surface.
struct Membrane {
    std::vector<cv::Point2f> points{};
    std::vector<bool> isRim{};
    std::vector<std::array<int, 3>> triangles{};  ///< clockwise on the screen
};

/// Its outline is as smooth as it can be while it still covers `mask`, whose border must be clear. `depth` is each
/// pixel's distance from the outside, and `spacing` the px between points.
[[nodiscard]] Membrane membraneOf(const cv::Mat1b& mask, const cv::Mat1f& depth, float spacing);

/// Asks `pointOn` once about each edge, in either direction, and splits the edge at the point that it gives, if any.
/// New points are appended in the order of the answers, and are not of the rim.
void splitEdges(Membrane& membrane, const std::function<std::optional<cv::Point2f>(int from, int to)>& pointOn);

/// The value of the pixel that holds `point`, or of the nearest one.
[[nodiscard]] float valueAt(const cv::Mat1f& plane, cv::Point2f point);

}  // namespace cw::lifting
