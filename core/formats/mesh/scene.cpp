#include "core/formats/mesh/scene.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace cw::scene {

QMatrix4x4 matrixOf(const BonePose& pose) {
    QMatrix4x4 matrix;
    matrix.translate(pose.translation);
    matrix.rotate(pose.rotation);
    matrix.scale(pose.scale);
    return matrix;
}

BonePose poseOf(const QMatrix4x4& matrix) {
    BonePose pose{.translation = matrix.column(3).toVector3D()};
    std::array<QVector3D, 3> axes;
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = matrix.column(axis).toVector3D();
        pose.scale[axis] = axes[axis].length();
        if (pose.scale[axis] > 0) axes[axis] /= pose.scale[axis];
    }
    const float volume = QVector3D::dotProduct(axes[0], QVector3D::crossProduct(axes[1], axes[2]));
    constexpr float flat = 1e-6F;  // a bone that is scaled to nothing has no rotation to find
    if (!(std::abs(volume) > flat)) return pose;
    if (volume < 0) pose.scale[0] *= -1;
    // Y stays as it is, since it runs along most bones.
    const QVector3D x = QVector3D::crossProduct(axes[1], axes[2]).normalized();
    pose.rotation = unit(QQuaternion::fromAxes(x, axes[1], QVector3D::crossProduct(x, axes[1])));
    return pose;
}

QQuaternion unit(const QQuaternion& rotation) {
    constexpr float rounding = 1e-6F;
    const float length = rotation.length();
    if (!(length > 0) || !std::isfinite(length)) return {};
    return std::abs(length - 1) > rounding ? rotation / length : rotation;
}

bool isFinite(const QMatrix4x4& matrix) {
    return std::ranges::all_of(std::span(matrix.constData(), 16), [](float value) { return std::isfinite(value); });
}

void addShare(Influence& influence, int bone, float share) {
    if (!(share > 0) || !std::isfinite(share)) return;
    int place = 0;
    while (place < Influence::most - 1 && influence.shares[place] > 0 && influence.bones[place] != bone) ++place;
    if (influence.bones[place] == bone) share += influence.shares[place];
    if (share <= influence.shares[place]) return;
    for (; place > 0 && influence.shares[place - 1] < share; --place) {
        influence.bones[place] = influence.bones[place - 1];
        influence.shares[place] = influence.shares[place - 1];
    }
    influence.bones[place] = std::uint16_t(bone);
    influence.shares[place] = share;
}

std::array<float, Influence::most> summingToOne(std::array<float, Influence::most> shares) {
    constexpr double rounding = 1.5e-7;  // Khronos's validator allows 2e-7 for each share
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (std::abs(sum - 1) > rounding)
        for (float& share : shares) share = float(share / sum);
    return shares;
}

}  // namespace cw::scene
