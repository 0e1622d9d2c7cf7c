#pragma once

#include "core/rig/mesh.h"
#include "core/rig/skeleton.h"

namespace cw {

/// The bones that move one vertex, strongest first. The shares sum to one, and a place that is not used holds zeros.
struct Influence {
    static constexpr int most = 4;  // as many as every engine takes

    std::array<std::uint16_t, most> bones{};
    std::array<float, most> shares{};

    [[nodiscard]] float shareOf(int bone) const {
        for (int place = 0; place < most; ++place)
            if (bones[place] == bone) return shares[place];
        return 0;
    }
    bool operator==(const Influence&) const = default;
};

/// One for each of a mesh's positions.
using Skin = QList<Influence>;

/// Linear blend skinning of positions and normals, as engines do it. `moves` come from movesOf().
[[nodiscard]] Mesh deformed(Mesh mesh, const Skin& skin, const QList<QMatrix4x4>& moves);

}  // namespace cw
