#pragma once

#include <QPointF>

#include <algorithm>
#include <complex>
#include <numbers>

/// The parts of a puppet. Angles are in radians, and clockwise, since y is down.
namespace cw::puppet {

/// A product with turnBy() turns it.
using Point = std::complex<float>;

constexpr float halfTurn = std::numbers::pi_v<float>, degree = halfTurn / 180;

inline Point pointOf(QPointF point) {
    return {float(point.x()), float(point.y())};
}
inline Point turnBy(float angle) {
    return {std::cos(angle), std::sin(angle)};
}
inline float lengthOf(Point way) {
    return std::sqrt(way.real() * way.real() + way.imag() * way.imag());
}
/// A way of no length points down.
inline Point unitOf(Point way) {
    const float length = lengthOf(way);
    return length > 1e-6F ? way / length : Point(0, 1);
}
inline float along(Point way, Point axis) {
    return way.real() * axis.real() + way.imag() * axis.imag();
}
/// The same turn, the short way round.
inline float shortest(float angle) {
    return std::remainder(angle, 2 * halfTurn);
}
inline float turnFrom(Point from, Point to) {
    return std::arg(to * std::conj(from));
}
inline Point mixed(Point from, Point to, float share) {
    return from + (to - from) * share;
}
inline Point rounded(Point point) {
    return {std::round(point.real()), std::round(point.imag())};
}
/// 0 up to `from` and 1 beyond `to`, eased between.
inline float ramp(float value, float from, float to) {
    const float share = std::clamp((value - from) / (to - from), 0.F, 1.F);
    return share * share * (3 - 2 * share);
}
/// `value` while it is small, and never more than `most` either way.
inline float saturated(float value, float most) {
    return most * std::tanh(value / most);
}
inline float distanceTo(Point point, Point from, Point to) {
    const Point way = to - from;
    return lengthOf(point - from - way * std::clamp(along(point - from, way) / (along(way, way) + 1e-9F), 0.F, 1.F));
}

}  // namespace cw::puppet
