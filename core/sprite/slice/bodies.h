#pragma once

#include "core/sprite/slice/shape.h"

/// Which shapes are poses. In all of these, shapes come largest first.
namespace cw {

/// Makes one shape of a head and a body that a neck of the backdrop's colour leaves apart.
void joinBroken(const Page& page, std::vector<Shape>& shapes);

/// Moves out of `shapes` those that look like the sheet's character. Empty if there is nothing but specks.
[[nodiscard]] std::vector<Shape> takeBodies(const Page& page, std::vector<Shape>& shapes);

/// Moves to `bodies` the pieces that have a pose's place to themselves, such as the first spark of an explosion.
void takeStragglers(const Page& page, std::vector<Shape>& pieces, std::vector<Shape>& bodies);

/// px
[[nodiscard]] int usualHeight(const std::vector<Shape>& bodies);

/// The smallest cell that holds the shape's middle.
[[nodiscard]] cv::Rect cellOf(const Page& page, const Shape& shape);

}  // namespace cw
