#pragma once

/// Inputs past these are refused before any pixel is decoded.
namespace cw::limits {

constexpr int clipSide = 4096;  // px
constexpr int clipFrames = 20'000;
constexpr int pictureSide = 16'384;  // px; also the largest texture that graphics cards commonly take
constexpr int meshTriangles = 5'000'000;

}  // namespace cw::limits
