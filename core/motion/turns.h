#pragma once

#include <QQuaternion>
#include <QtMath>

#include <algorithm>
#include <cmath>

/// The parts of retargeting. Angles are in degrees.
namespace cw::mocap {

constexpr QVector3D leftward(1, 0, 0), upward(0, 1, 0), forward(0, 0, 1);

inline float dot(QVector3D one, QVector3D other) {
    return QVector3D::dotProduct(one, other);
}
inline QVector3D cross(QVector3D one, QVector3D other) {
    return QVector3D::crossProduct(one, other);
}
/// Without its height.
inline QVector3D level(QVector3D point) {
    return {point.x(), 0, point.z()};
}
/// The part of `vector` at right angles to `axis`, which is of unit length.
inline QVector3D across(QVector3D vector, QVector3D axis) {
    return vector - axis * dot(vector, axis);
}
inline QVector3D mirrored(QVector3D point) {
    return {-point.x(), point.y(), point.z()};
}
inline QQuaternion mirrored(const QQuaternion& turn) {
    return {turn.scalar(), turn.x(), -turn.y(), -turn.z()};
}
inline QQuaternion about(QVector3D axis, float degrees) {
    return QQuaternion::fromAxisAndAngle(axis, degrees);
}

inline float angleBetween(QVector3D one, QVector3D other) {
    return qRadiansToDegrees(std::atan2(cross(one, other).length(), dot(one, other)));
}

/// From +Z towards +X.
inline float bearingOf(QVector3D way) {
    return qRadiansToDegrees(std::atan2(way.x(), way.z()));
}
/// Read off the sideways axis, so that it holds for a body that bends over or a foot on tiptoe.
inline float headingOf(const QQuaternion& turn) {
    return bearingOf(cross(turn * leftward, upward));
}
/// From -180 to 180.
inline float wrapped(float degrees) {
    return std::remainder(degrees, 360.0F);
}

/// The axis times the angle, the short way round.
inline QVector3D vectorOf(const QQuaternion& turn) {
    const float sine = turn.vector().length();
    if (sine == 0) return {};
    return turn.vector() *
           (std::copysign(2.0F, turn.scalar()) * qRadiansToDegrees(std::atan2(sine, std::abs(turn.scalar()))) / sine);
}

inline QQuaternion turnOf(QVector3D vector) {
    const float angle = vector.length(), half = qDegreesToRadians(angle) / 2;
    return angle == 0 ? QQuaternion() : QQuaternion(std::cos(half), vector * (std::sin(half) / angle));
}

inline QVector3D turnBetween(const QQuaternion& from, const QQuaternion& to) {
    return vectorOf(to * from.conjugated());
}

/// `turn`, swung the shortest way so that its `axis` points along `way`.
inline QQuaternion aimed(const QQuaternion& turn, QVector3D axis, QVector3D way) {
    return way.isNull() ? turn : QQuaternion::rotationTo(turn * axis, way) * turn;
}

/// The turn that takes +Y to `up`, and +X as near to `left` as it can.
inline QQuaternion standing(QVector3D up, QVector3D left) {
    up.normalize();
    left = across(left, up).normalized();
    return left.isNull() ? aimed({}, upward, up) : QQuaternion::fromAxes(left, up, cross(left, up)).normalized();
}

/// The nearest of the six directions along an axis, if it is within `degrees`; else `way` at unit length.
inline QVector3D snapped(QVector3D way, float degrees) {
    for (const QVector3D axis : {upward, -upward, forward, -forward, leftward, -leftward})
        if (angleBetween(way, axis) <= degrees) return axis;
    return way.normalized();
}

/// From 0 to 1 as `share` is, with a standstill at both ends.
inline float eased(float share) {
    share = std::clamp(share, 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

}  // namespace cw::mocap
