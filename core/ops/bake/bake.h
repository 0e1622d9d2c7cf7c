#pragma once

#include "core/motion/rigged_mesh.h"
#include "core/ops/spritify.h"
#include "core/render/bake/compass.h"

namespace cw {

struct BakeResult {
    SpritifyResult sheet;
    double pixelsPerMetre = 0;
    QStringList clips{};              ///< the names of all that the model has
    QMap<QString, QString> clipOf{};  ///< by Animation::id; empty for a still
    QStringList parts{};              ///< the names of all that the model has, hidden or not
};

/// Writes one sheet of the model's clips, with an animation for each clip and direction. `input` is the file that it
/// came from, which names the sheet and any Error, and is never replaced.
BakeResult bake(const RiggedMesh& model, const QString& input, const QString& folder, const BakeOptions& options,
                const SpritifyOptions& sheet, const Job& job);
/// The same, and reads the file.
BakeResult bake(const QString& input, const QString& folder, const BakeOptions& options, const SpritifyOptions& sheet,
                const Job& job);

}  // namespace cw
