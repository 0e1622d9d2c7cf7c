#pragma once

#include "core/rig/mesh.h"

#include <QMatrix4x4>
#include <QSizeF>

#include <optional>

namespace cw {

/// Where a 3D view looks from. Places on the screen are in logical px from the view's top left corner.
struct Vantage {
    QVector3D target{};  ///< in the middle of the view; an orbit goes round it
    float yaw = 0;       ///< degrees: 0 looks from +Z, and 90 from +X
    float pitch = 0;     ///< degrees: 90 looks from above
    float span = 2;      ///< m that the view's height covers at the target
    bool isPerspective = false;
    QSizeF size{1, 1};

    [[nodiscard]] QVector3D right() const;
    [[nodiscard]] QVector3D up() const;
    [[nodiscard]] QVector3D forward() const;
    /// m from the eye to the target, in perspective.
    [[nodiscard]] float distance() const;
    /// How far beyond the target `point` lies, in m.
    [[nodiscard]] float depthOf(QVector3D point) const;
    /// The m that one px covers at `point`.
    [[nodiscard]] float pixelAt(QVector3D point) const;

    /// None if it is behind the eye.
    [[nodiscard]] std::optional<QPointF> placeOf(QVector3D point) const;
    /// The point that shows at `place` and is as deep as `beside`.
    [[nodiscard]] QVector3D pointAt(QPointF place, QVector3D beside) const;
    /// The line of sight through `point`, of unit length.
    [[nodiscard]] QVector3D sightThrough(QVector3D point) const;

    /// To the eye's space: x right, y up, looking along -z.
    [[nodiscard]] QMatrix4x4 toEye() const;
    /// From the eye's space to OpenGL's clip space, with depth enough for all within `reach` m of the target.
    [[nodiscard]] QMatrix4x4 toClip(float reach) const;

    /// The same direction, with all of `bounds` in view.
    [[nodiscard]] Vantage framing(const Bounds& bounds) const;
    /// What is at the target's depth moves by `drag` px.
    [[nodiscard]] Vantage panned(QPointF drag) const;
    /// Enlarged by `factor`, with what is at `place` staying there.
    [[nodiscard]] Vantage zoomed(float factor, QPointF place) const;
    /// Turned like a turntable, by degrees of yaw and pitch.
    [[nodiscard]] Vantage orbited(QPointF degrees) const;

    bool operator==(const Vantage&) const = default;
};

}  // namespace cw
