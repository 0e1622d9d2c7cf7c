#pragma once

#include <opencv2/core.hpp>

#include <array>
#include <vector>

/// Small tools for masks, whose pixels are 0 or 255.
namespace cw {

inline const std::array<cv::Point, 4> sideSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

[[nodiscard]] inline cv::Rect padded(const cv::Rect& box, int margin) {
    return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

[[nodiscard]] inline cv::Rect scaled(const cv::Rect& box, int factor) {
    return {box.tl() * factor, box.size() * factor};
}

[[nodiscard]] cv::Mat1b alphaOf(const cv::Mat4b& picture);

/// The greatest and the least value within `radius` px, in a square.
[[nodiscard]] cv::Mat1b grown(const cv::Mat1b& plane, int radius);
[[nodiscard]] cv::Mat1b shrunk(const cv::Mat1b& plane, int radius);
/// `mask` without the parts that a square of `radius` does not fit into.
[[nodiscard]] cv::Mat1b opened(const cv::Mat1b& mask, int radius);

/// `mask` as alpha, with an edge as soft as a filmed one.
[[nodiscard]] cv::Mat1b feathered(const cv::Mat1b& mask);

/// `seeds` grown by `steps` px without leaving `within`.
[[nodiscard]] cv::Mat1b grownWithin(const cv::Mat1b& seeds, const cv::Mat1b& within, int steps);

/// For each pixel, the steps up, down or sideways to the nearest one outside `mask`, counted up to `most`.
[[nodiscard]] cv::Mat1b depthIn(const cv::Mat1b& mask, uchar most);

/// Pixels `left` up to but not including `right` of row `y`.
struct Run {
    int y = 0, left = 0, right = 0;
};

/// A connected part of a mask. Held as runs, since masks have few of those and many pixels.
struct Region {
    std::vector<Run> runs;
    cv::Rect box;
    int area = 0;

    template <class Visit> void forEachPixel(Visit visit) const {
        for (const Run& run : runs)
            for (int x = run.left; x < run.right; ++x) visit(cv::Point(x, run.y));
    }
    void paint(cv::Mat1b& plane, uchar value) const;
    /// For a `plane` that shows only the part `shown` of the region's coordinates.
    void paintWithin(const cv::Rect& shown, cv::Mat1b& plane, uchar value) const;
    [[nodiscard]] cv::Mat1b maskOf(const cv::Rect& shown) const;
    /// How many of its pixels are set in `mask`.
    [[nodiscard]] int overlap(const cv::Mat1b& mask) const;
    [[nodiscard]] bool touchesBorderOf(cv::Size size) const;
};

enum class Joins : uchar { Sides, SidesAndCorners };

/// The parts of `mask`, in the order of their first pixels.
[[nodiscard]] std::vector<Region> regionsOf(const cv::Mat1b& mask, Joins joins = Joins::Sides);

/// All of `mask` as one region, connected or not, moved by `origin`.
[[nodiscard]] Region regionOf(const cv::Mat1b& mask, cv::Point origin = {});

/// The runs of set pixels, row by row.
[[nodiscard]] std::vector<Run> runsOf(const cv::Mat1b& mask);

template <class Visit> void forEachSetPixel(const cv::Mat1b& mask, Visit visit) {
    Region{runsOf(mask), {}, 0}.forEachPixel(visit);
}

}  // namespace cw
