#pragma once

#include <opencv2/core/matx.hpp>
#include <opencv2/core/saturate.hpp>

#include <algorithm>
#include <cmath>

namespace cw {

/// A colour, or a difference of two, as luma (0 to 255) and chroma (0 for grey), in 8-bit levels. Mixing is linear
/// here as in RGB, and luma, which video stores sharply, is apart from chroma, which it blurs.
struct Ycc {
    float y = 0, cr = 0, cb = 0;

    friend Ycc operator+(Ycc a, Ycc b) { return {a.y + b.y, a.cr + b.cr, a.cb + b.cb}; }
    friend Ycc operator-(Ycc a, Ycc b) { return {a.y - b.y, a.cr - b.cr, a.cb - b.cb}; }
    friend Ycc operator*(Ycc a, float gain) { return {a.y * gain, a.cr * gain, a.cb * gain}; }

    [[nodiscard]] float dot(Ycc other) const { return y * other.y + cr * other.cr + cb * other.cb; }
    [[nodiscard]] float length() const { return std::sqrt(dot(*this)); }
    [[nodiscard]] Ycc chroma() const { return {0, cr, cb}; }
    /// With chroma counting for less, so that luma places an edge wherever it has contrast.
    [[nodiscard]] Ycc sharpened() const { return {y, 0.6F * cr, 0.6F * cb}; }
    [[nodiscard]] Ycc unit() const { return *this * (1 / std::max(length(), 1e-3F)); }
    /// How far this lies from the line along the unit vector `direction`.
    [[nodiscard]] float offLine(Ycc direction) const { return (*this - direction * dot(direction)).length(); }

    /// As OpenCV's COLOR_BGR2YCrCb.
    [[nodiscard]] static Ycc fromBgr(const cv::Vec4b& pixel) {
        const float blue = pixel[0], green = pixel[1], red = pixel[2];
        const float luma = 0.114F * blue + 0.587F * green + 0.299F * red;
        return {luma, 0.713F * (red - luma), 0.564F * (blue - luma)};
    }

    /// Not clamped.
    [[nodiscard]] cv::Vec3f bgr() const { return {y + 1.773F * cb, y - 0.714F * cr - 0.344F * cb, y + 1.403F * cr}; }

    [[nodiscard]] cv::Vec4b bgra(float alpha) const {
        const cv::Vec3b colour = bgr();
        return {colour[0], colour[1], colour[2], cv::saturate_cast<uchar>(255 * alpha)};
    }
};

constexpr float chromaZero = 128;  // the stored level of grey

/// How far one can go from `start` along the unit vector `direction` before a channel leaves `least` to `most`.
[[nodiscard]] inline float reachInGamut(Ycc start, Ycc direction, float least = 0, float most = 255) {
    constexpr float slack = 25;  // levels; a backdrop often lies at the limit, where noise must not end the line
    const cv::Vec3f from = start.bgr(), step = direction.bgr();
    float reach = 1e6F;
    for (int channel = 0; channel < 3; ++channel) {
        const float room = step[channel] > 0 ? most - from[channel] : from[channel] - least;
        reach = std::min(reach, std::max(room, slack) / std::max(std::abs(step[channel]), 1e-3F));
    }
    return reach;
}

}  // namespace cw
