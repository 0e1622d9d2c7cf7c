#pragma once

#include "core/formats/mesh/mesh_reader.h"
#include "core/rig/markers/solid.h"
#include "core/rig/rig_recipe.h"
#include "core/rig/weights/weight_brush.h"

#include <memory>
#include <optional>

namespace cw {

/// One mesh file, and the stages that lead from it to a rigged character. It keeps the last result of each stage, so
/// an edit pays only for what it changes. Any thread may ask, and every member that takes a job may be slow.
class Rigger {
public:
    explicit Rigger(MeshFile file);
    ~Rigger();
    Q_DISABLE_COPY_MOVE(Rigger)

    [[nodiscard]] const MeshFile& file() const { return m_file; }
    [[nodiscard]] bool hasOwnRig() const { return !m_file.content.skin.isEmpty(); }

    /// Without `plan`, the shape tells.
    [[nodiscard]] Upright upright(std::optional<BodyPlan> plan, const Job& job) const;
    /// Stands the mesh up and places its markers. Without `plan`, the shape tells.
    [[nodiscard]] RigRecipe propose(std::optional<BodyPlan> plan, const Job& job) const;
    /// With its anatomy found anew, around the markers that are `given`.
    [[nodiscard]] RigRecipe placed(RigRecipe recipe, std::optional<BodyPlan> plan, const Markers& given,
                                   const Job& job) const;
    /// Turned further, in the rig's space. The anatomy is found anew, and paint stays where it is on the mesh.
    [[nodiscard]] RigRecipe turned(RigRecipe recipe, const QQuaternion& by, const Job& job) const;
    /// Scaled to `height`, in m, with its markers, chains and paint.
    [[nodiscard]] RigRecipe resized(RigRecipe recipe, float height, const Job& job) const;

    /// A rig that is kept brings its clips.
    [[nodiscard]] RiggedMesh evaluate(const RigRecipe& recipe, const Job& job) const;
    /// Translated sentences on why the result may be poor, and on a budget that could not be met.
    [[nodiscard]] QStringList doubts(const RigRecipe& recipe, const Job& job) const;

    /// The mesh as evaluate() gives it, without waiting for weights.
    [[nodiscard]] Mesh mesh(const RigRecipe& recipe, const Job& job) const;
    /// The same for the skeleton.
    [[nodiscard]] Skeleton skeleton(const RigRecipe& recipe, const Job& job) const;
    [[nodiscard]] Solid solid(const RigRecipe& recipe, const Job& job) const;
    [[nodiscard]] WeightBrush brush(const RigRecipe& recipe, const Job& job) const;

private:
    struct Stages;

    [[nodiscard]] KeptRig keptBy(const RigRecipe& recipe) const { return hasOwnRig() ? recipe.kept : KeptRig::Nothing; }
    [[nodiscard]] RiggedMesh shaped(const RigRecipe& recipe, const Job& job) const;
    [[nodiscard]] Skin painted(const RigRecipe& recipe, const RiggedMesh& unpainted, const Job& job) const;

    const MeshFile m_file;
    const std::unique_ptr<Stages> m_stages;
};

}  // namespace cw
