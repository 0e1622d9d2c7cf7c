#pragma once

#include "core/base/job.h"
#include "core/render/raster/mip_map.h"
#include "core/rig/mesh.h"

#include <QStringList>

#include <memory>

namespace cw::raster {

/// A material that is ready to draw with. A map that it lacks is null.
struct Coat {
    Material material{};  ///< opaque unless something in it is not
    std::shared_ptr<const MipMap> colourMap{}, glowMap{}, normalMap{};
    float gloss = 0;  ///< the brightness of a highlight
};

/// The materials of one mesh, in any pose.
struct Coats {
    Coats(const Mesh& mesh, const Job& job);

    [[nodiscard]] const Coat& on(int triangle) const { return all[ofTriangle[triangle]]; }

    std::vector<Coat> all;  ///< the last is for triangles that have none
    std::vector<int> ofTriangle;
    std::vector<std::uint8_t> showsBack;  ///< by triangle: it is two-sided, and its back can come into view
    QStringList notes;                    ///< translated sentences on textures that could not be read
};

}  // namespace cw::raster
