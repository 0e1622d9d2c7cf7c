#pragma once

#include "core/ops/rig/rigger.h"
#include "core/rig/bones/test_poses.h"

namespace cw {

/// All that is needed to show one recipe, and to edit it without waiting.
struct SolvedRig {
    RigRecipe recipe{};
    RiggedMesh content{};
    Bounds bounds{};
    QList<TestPose> poses{};
    QStringList doubts{};
    std::optional<Solid> solid{};        ///< unless the file's skeleton is kept
    std::optional<WeightBrush> brush{};  ///< if it was asked for
};

[[nodiscard]] SolvedRig solveRig(const Rigger& rigger, const RigRecipe& recipe, bool needsBrush, const Job& job);

/// Whether they give the same mesh, with bones from the same source.
[[nodiscard]] bool haveSameShape(const RigRecipe& one, const RigRecipe& other);

/// The names of those that can have weight, in the skeleton's order.
[[nodiscard]] QStringList paintableBones(const Skeleton& skeleton);

/// Such a mesh is worth reducing for a game.
[[nodiscard]] bool isHeavyMesh(qsizetype triangles);
/// A first budget for a mesh of so many triangles.
[[nodiscard]] int usualBudgetFor(qsizetype triangles);

/// With a new anatomy. The hips stay out if the artist has left them out.
[[nodiscard]] RigRecipe placedAgain(const Rigger& rigger, const RigRecipe& recipe, const Job& job);
/// With a new anatomy of that plan. Unless the artist has turned the mesh, it is also stood up as such a body stands: a
/// spider that was taken for a humanoid gets back on its legs.
[[nodiscard]] RigRecipe withBodyPlan(const Rigger& rigger, RigRecipe recipe, BodyPlan plan, const Job& job);
/// Lays a chain anew, along the part that ends at `tip`. With `isMirrored` its twin follows. It keeps its place among
/// the chains.
[[nodiscard]] Anatomy withChainTip(Anatomy anatomy, int chain, QVector3D tip, const Solid& solid, bool isMirrored);

}  // namespace cw
