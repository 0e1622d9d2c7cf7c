#pragma once

#include "core/render/puppet/pose/build.h"

#include <opencv2/core.hpp>

namespace cw::puppet {

/// The alpha of a pixel of pixel art that has no place on an outline.
constexpr uchar innerAlpha = 254;

/// In Piece::seams, where the other part is a skirt. Any other seam has less.
constexpr uchar skirtSeam = 255;

/// The cut-out at the size at which it is moved, with the line that runs round it.
struct Canvas {
    /// `picture` has straight alpha, and its corner lies at `corner` from the pivot.
    Canvas(const QImage& picture, cv::Point corner, float figureHeight, bool hasGrid);

    cv::Mat4b pixels;  ///< premultiplied, with a clear margin
    cv::Point place;   ///< of its corner, from the pivot
    float height;
    bool isPixelArt;
    int lineWidth = 0;  ///< px; 0 if the art has no outline
    cv::Vec4b ink{};
    cv::Mat1b inked;                 ///< the pixels that are about as dark as the outline
    std::vector<cv::Vec4b> palette;  ///< of pixel art
};

/// One part, with a guess at what the parts before it hide of it. That lies only under solid pixels of theirs, so
/// at rest the pieces add up to the picture.
struct Piece {
    PuppetPart part = PuppetPart::Body;
    cv::Mat4b pixels{};  ///< premultiplied, with a clear rim
    cv::Mat1b seams{};   ///< where it touches the body or the head; of the body, any other part
    cv::Point place{};   ///< of its corner, from the pivot
    Member limb{};       ///< as it is drawn here
    float radius = 0;    ///< of that limb
};

/// From the back to the front. `parts` holds a PuppetPart for each of the canvas's pixels, and `drawn` is in its px.
/// Each of the `hidden` limbs is replaced by a shaded copy of its twin.
[[nodiscard]] std::vector<Piece> piecesOf(const Canvas& canvas, cv::Mat1b parts, const QList<PuppetPart>& backToFront,
                                          const Attitude& drawn, float facing, const QList<PuppetPart>& hidden);

/// Gives each pixel that is `wanted` the value of the nearest `known` one, by steps within those, and marks it known.
template <class Value> void spread(cv::Mat_<Value>& values, cv::Mat1b& known, const cv::Mat1b& wanted) {
    const auto forEachNeighbour = [&](cv::Point at, const auto& visit) {
        if (at.x > 0) visit(cv::Point(at.x - 1, at.y));
        if (at.x + 1 < values.cols) visit(cv::Point(at.x + 1, at.y));
        if (at.y > 0) visit(cv::Point(at.x, at.y - 1));
        if (at.y + 1 < values.rows) visit(cv::Point(at.x, at.y + 1));
    };
    std::vector<cv::Point> front;
    for (int y = 0; y < values.rows; ++y)
        for (int x = 0; x < values.cols; ++x)
            if (wanted(y, x) && !known(y, x))
                forEachNeighbour({x, y}, [&](cv::Point next) {
                    if (known(next)) front.push_back(next);
                });
    for (size_t index = 0; index < front.size(); ++index)
        forEachNeighbour(front[index], [&, from = front[index]](cv::Point next) {
            if (known(next) || !wanted(next)) return;
            known(next) = 255;
            values(next) = values(from);
            front.push_back(next);
        });
}

}  // namespace cw::puppet
