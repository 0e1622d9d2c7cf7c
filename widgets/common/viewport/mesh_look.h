#pragma once

#include <QColor>

#include <cstdint>

namespace cw {

enum class MeshLook : std::uint8_t {
    Textured,
    Clay,
    Wire,
    XRay,
    Weights,     ///< the chosen bone's share, as a heat ramp
    AllWeights,  ///< each bone in its own colour
};

/// Of MeshLook::Weights: from blue at a share of 0, through green and yellow, to red at 1.
[[nodiscard]] QColor heatColour(float share);
/// Of MeshLook::AllWeights. Bones that follow each other differ most.
[[nodiscard]] QColor boneColour(int bone);
/// 0, 1 and 2 are X, Y and Z.
[[nodiscard]] QColor axisColour(int axis);

}  // namespace cw
