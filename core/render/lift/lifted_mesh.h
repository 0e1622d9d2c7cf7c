#pragma once

#include "core/base/job.h"
#include "core/render/puppet/puppet_recipe.h"
#include "core/rig/mesh.h"

#include <QImage>
#include <QTransform>

#include <optional>

namespace cw {

/// Cut-outs have straight alpha.
struct LiftSource {
    QImage cutout{};
    QImage back{};  ///< the figure from behind, at any size; or null. With one, `cutout` is taken for the front
    std::optional<PuppetRecipe::View> view{};  ///< if it is not to be found out
    float height = 1.8F;                       ///< m
    QString name{};                            ///< for errors
};

struct LiftedMesh {
    Mesh mesh{};        ///< closed surfaces that stand on y = 0, and look like the picture from +Z
    Markers markers{};  ///< a humanoid's; none if no limb could be made out
    PuppetRecipe::View view = PuppetRecipe::View::Front;
    float turn = 0;            ///< degrees about Y that make the figure face +Z
    QTransform fromPicture{};  ///< from the cut-out's px to the mesh's x and y
};

/// Blows a drawing up like a soft toy. Its mesh is empty if nothing in the cut-out is solid. Throws Error for noise.
[[nodiscard]] LiftedMesh liftedMeshOf(const LiftSource& source, const Job& job);

struct FrontAndBack {
    QImage front, back;
};

/// For a cut-out that shows one figure from several sides, among them the front and then the back.
[[nodiscard]] std::optional<FrontAndBack> turnaroundIn(const QImage& cutout);

}  // namespace cw
