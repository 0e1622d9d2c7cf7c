#pragma once

#include "core/base/job.h"
#include "core/motion/rigged_mesh.h"
#include "core/ops/rig/rig_options.h"

#include <QStringList>

namespace cw {

struct RigResult {
    RigRecipe recipe{};
    RiggedMesh content{};  ///< as written
    QStringList notes{};   ///< translated sentences on what was left out, and on why the rig may be poor
};

/// The whole way from a mesh file to a rigged one, which replaces any file of its name but its own sources. Throws
/// Error.
RigResult rigFile(const QString& input, const QString& out, const RigOptions& options, const Job& job);

}  // namespace cw
