#pragma once

#include <QRgb>

#include <cmath>
#include <span>
#include <vector>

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

/// Each coordinate lies apart, so that a loop works on several colours at once.
struct OklabList {
    std::vector<float> l{}, a{}, b{};

    [[nodiscard]] size_t size() const { return l.size(); }
    [[nodiscard]] Oklab operator[](size_t index) const { return {l[index], a[index], b[index]}; }
    void append(const Oklab& colour) {
        l.push_back(colour.l);
        a.push_back(colour.a);
        b.push_back(colour.b);
    }
};

/// Alpha is ignored.
[[nodiscard]] Oklab toOklab(QRgb colour);
/// The same values for many, several times as fast.
[[nodiscard]] OklabList toOklab(std::span<const QRgb> colours);
/// Opaque, and clipped to sRGB.
[[nodiscard]] QRgb toRgb(const Oklab& colour);

}  // namespace cw
