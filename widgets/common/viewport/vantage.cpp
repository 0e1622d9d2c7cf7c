#include "widgets/common/viewport/vantage.h"

#include <QtMath>

#include <algorithm>

namespace cw {
namespace {

/// The view's height over its distance: a long lens (28 degrees), which keeps a character's proportions.
constexpr float lensOpening = 0.5F;
/// Of the distance to the target. Nothing nearer to the eye shows.
constexpr float nearShare = 0.02F;

QPointF middleOf(QSizeF size) {
    return {size.width() / 2, size.height() / 2};
}

/// Exact at right angles, so that a drag in the front view leaves a marker's depth as it was.
float sine(float degrees) {
    const double value = std::sin(qDegreesToRadians(double(degrees)));
    return qFuzzyIsNull(value) ? 0 : float(value);
}

float cosine(float degrees) {
    return sine(degrees + 90);
}

}  // namespace

QVector3D Vantage::right() const {
    return {cosine(yaw), 0, -sine(yaw)};
}

QVector3D Vantage::up() const {
    return QVector3D::crossProduct(right(), forward());
}

QVector3D Vantage::forward() const {
    return -QVector3D(sine(yaw) * cosine(pitch), sine(pitch), cosine(yaw) * cosine(pitch));
}

float Vantage::distance() const {
    return span / lensOpening;
}

float Vantage::depthOf(QVector3D point) const {
    return QVector3D::dotProduct(point - target, forward());
}

float Vantage::pixelAt(QVector3D point) const {
    return span / float(size.height()) * (isPerspective ? 1 + depthOf(point) / distance() : 1);
}

std::optional<QPointF> Vantage::placeOf(QVector3D point) const {
    if (isPerspective && 1 + depthOf(point) / distance() < nearShare) return {};
    const QVector3D reach = (point - target) / pixelAt(point);
    return middleOf(size) + QPointF(QVector3D::dotProduct(reach, right()), -QVector3D::dotProduct(reach, up()));
}

QVector3D Vantage::pointAt(QPointF place, QVector3D beside) const {
    const QPointF reach = (place - middleOf(size)) * pixelAt(beside);
    return target + forward() * depthOf(beside) + right() * float(reach.x()) - up() * float(reach.y());
}

QVector3D Vantage::sightThrough(QVector3D point) const {
    return isPerspective ? ((point - target) / distance() + forward()).normalized() : forward();
}

QMatrix4x4 Vantage::toEye() const {
    QMatrix4x4 matrix;
    matrix.setRow(0, {right(), 0});
    matrix.setRow(1, {up(), 0});
    matrix.setRow(2, {-forward(), -distance()});
    matrix.translate(-target);
    return matrix;
}

QMatrix4x4 Vantage::toClip(float reach) const {
    const float high = span / 2, wide = high * float(size.width() / size.height());
    QMatrix4x4 matrix;
    if (isPerspective)
        matrix.frustum(-wide * nearShare, wide * nearShare, -high * nearShare, high * nearShare, distance() * nearShare,
                       distance() + reach);
    else
        matrix.ortho(-wide, wide, -high, high, distance() - reach, distance() + reach);
    return matrix;
}

Vantage Vantage::framing(const Bounds& bounds) const {
    constexpr float filled = 0.88F;  // of the view, which leaves room for markers and their labels
    const auto aspect = float(size.width() / size.height());
    Vantage framed = *this;
    framed.target = bounds.middle();
    float needed = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const auto sign = [corner](int axis) { return corner >> axis & 1 ? 0.5F : -0.5F; };
        const QVector3D reach = bounds.size() * QVector3D(sign(0), sign(1), sign(2));
        const float across = std::max(std::abs(QVector3D::dotProduct(reach, up())),
                                      std::abs(QVector3D::dotProduct(reach, right())) / aspect);
        const float nearer = isPerspective ? -QVector3D::dotProduct(reach, forward()) : 0;
        needed = std::max(needed, 2 * across / filled + nearer * lensOpening);
    }
    if (needed > 0) framed.span = needed;
    return framed;
}

Vantage Vantage::panned(QPointF drag) const {
    Vantage moved = *this;
    moved.target = pointAt(middleOf(size) - drag, target);
    return moved;
}

Vantage Vantage::zoomed(float factor, QPointF place) const {
    const QVector3D still = pointAt(place, target);
    Vantage moved = *this;
    moved.span = span / factor;
    moved.target = still + (target - still) / factor;
    return moved;
}

Vantage Vantage::orbited(QPointF degrees) const {
    Vantage moved = *this;
    moved.yaw = std::remainder(yaw + float(degrees.x()), 360.F);
    moved.pitch = std::clamp(pitch + float(degrees.y()), -90.F, 90.F);
    return moved;
}

}  // namespace cw
