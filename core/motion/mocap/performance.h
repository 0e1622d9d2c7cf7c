#pragma once

#include "core/motion/map/bone_map.h"
#include "core/motion/turns.h"

#include <vector>

namespace cw::mocap {

constexpr float easyGrip = 0.2F;

/// A body at one moment, whatever its skeleton. Lengths are in legs (thigh plus shin), and y is 0 at the ankle of a
/// foot that stands flat on the ground.
struct Moment {
    /// In the world, away from a T-pose that faces +Z with its left on +X, its palms down and its feet flat.
    ByRole<QQuaternion> turns{};
    QVector3D seat{};                                ///< midway between the hip joints
    std::array<QVector3D, 2> ankles{};               ///< from the seat
    std::array<float, 2> grips{easyGrip, easyGrip};  ///< 0 for a flat hand and 1 for a fist
};

/// Moments at a steady rate. Planted feet stand still, so a walk covers ground.
struct Performance {
    double fps = 30;
    std::vector<Moment> moments{};
    bool loops = false;  ///< the last is then the first again, a stride further on

    [[nodiscard]] int last() const { return int(moments.size()) - 1; }
    [[nodiscard]] double seconds() const { return last() / fps; }
    [[nodiscard]] int framesIn(double time) const { return std::max(qRound(time * fps), 1); }
    [[nodiscard]] QVector3D travel() const { return level(moments.back().seat - moments.front().seat); }
};

/// Where a limb's bone points in the T-pose.
[[nodiscard]] inline QVector3D armAxis(int side) {
    return side == 0 ? leftward : -leftward;
}
constexpr QVector3D legAxis(0, -1, 0);

/// The change from one moment to another: a rotation vector for each role, the seat's and the ankles' shifts,
/// and last both grips' growth.
using Change = std::array<QVector3D, boneRoleCount + 4>;

[[nodiscard]] Change changeBetween(const Moment& from, const Moment& to);
[[nodiscard]] Moment changed(Moment moment, const Change& change, float share);
/// At any place between frames. Past the end it carries on as it was going.
[[nodiscard]] Moment momentAt(const Performance& performance, double frame);
/// `steps` + 1 moments, from the frame `first` to the frame `last`, to be played at `fps`.
[[nodiscard]] Performance resampled(const Performance& performance, double first, double last, int steps, double fps);
/// Spreads the way from the last moment to `goal` over the whole.
void endAt(Performance& cycle, const Moment& goal);

/// Turned about the origin.
[[nodiscard]] Moment turned(Moment moment, const QQuaternion& turn);
/// In x = 0, with its sides swapped.
[[nodiscard]] Moment reflected(const Moment& moment);
/// The mean heading of hips and chest over these frames.
[[nodiscard]] float facingOf(const Performance& performance, int first, int last);

}  // namespace cw::mocap
