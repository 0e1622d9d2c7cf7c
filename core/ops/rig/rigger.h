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

    /// Stands the mesh up and places its markers. Without `plan`, the shape tells.
    [[nodiscard]] RigRecipe propose(std::optional<BodyPlan> plan, const Job& job) const;
    [[nodiscard]] RiggedMesh evaluate(const RigRecipe& recipe, const Job& job) const;
    /// Translated sentences on why the result may be poor, and on a budget that could not be met.
    [[nodiscard]] QStringList doubts(const RigRecipe& recipe, const Job& job) const;

    [[nodiscard]] Solid solid(const RigRecipe& recipe, const Job& job) const;
    [[nodiscard]] WeightBrush brush(const RigRecipe& recipe, const Job& job) const;

private:
    struct Stages;

    const MeshFile m_file;
    const std::unique_ptr<Stages> m_stages;
};

}  // namespace cw
