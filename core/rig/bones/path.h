#pragma once

#include <QList>
#include <QVector3D>

namespace cw::armature {

/// Points joined by straight lines. The functions here need at least one.
using Path = QList<QVector3D>;

constexpr QVector3D leftward{1, 0, 0}, upward{0, 1, 0}, forward{0, 0, 1};

[[nodiscard]] inline float dot(QVector3D a, QVector3D b) {
    return QVector3D::dotProduct(a, b);
}
[[nodiscard]] inline QVector3D cross(QVector3D a, QVector3D b) {
    return QVector3D::crossProduct(a, b);
}
[[nodiscard]] inline QVector3D between(QVector3D from, QVector3D to, float share) {
    return from + (to - from) * share;
}
/// On the other side of x = 0.
[[nodiscard]] inline QVector3D opposite(QVector3D point) {
    return {-point.x(), point.y(), point.z()};
}
[[nodiscard]] Path opposite(Path path);

/// `step` at unit length, or `otherwise` if it has none.
[[nodiscard]] QVector3D directionOf(QVector3D step, QVector3D otherwise);
[[nodiscard]] QVector3D nearestBetween(QVector3D from, QVector3D to, QVector3D point);
[[nodiscard]] QVector3D nearestOn(const Path& path, QVector3D point);

[[nodiscard]] float lengthOf(const Path& path);
/// The point `share` (0 to 1) of the way along.
[[nodiscard]] QVector3D pointAlong(const Path& path, float share);
/// The same course in `pieces` equal steps.
[[nodiscard]] Path dividedEvenly(const Path& path, int pieces);
/// The same course in `pieces` steps, which meet at its bends and are otherwise of like length. A bend of some 10
/// degrees outweighs the usual `evenness`.
[[nodiscard]] Path dividedAtBends(const Path& path, int pieces, float evenness = 0.01F);
/// A smooth curve through the same points.
[[nodiscard]] Path rounded(const Path& path);

}  // namespace cw::armature
