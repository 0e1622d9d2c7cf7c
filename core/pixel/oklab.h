#pragma once

#include <QRgb>

#include <cmath>

namespace cw {

/// A colour in Björn Ottosson's space, where equal distances look about equally different. Lightness runs from 0 to 1,
/// and 0.02 is about the least that shows.
struct Oklab {
    float l = 0, a = 0, b = 0;

    [[nodiscard]] float squaredLength() const { return l * l + a * a + b * b; }
    [[nodiscard]] float length() const { return std::sqrt(squaredLength()); }
    Oklab& operator+=(const Oklab& other) { return *this = *this + other; }
    friend Oklab operator+(const Oklab& one, const Oklab& other) {
        return {one.l + other.l, one.a + other.a, one.b + other.b};
    }
    friend Oklab operator-(const Oklab& one, const Oklab& other) {
        return {one.l - other.l, one.a - other.a, one.b - other.b};
    }
    friend Oklab operator*(float times, const Oklab& one) { return {times * one.l, times * one.a, times * one.b}; }
};

/// Alpha is ignored.
[[nodiscard]] Oklab toOklab(QRgb colour);
/// Opaque, and clipped to sRGB.
[[nodiscard]] QRgb toRgb(const Oklab& colour);

}  // namespace cw
