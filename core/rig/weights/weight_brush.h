#pragma once

#include "core/base/job.h"
#include "core/rig/rig_recipe.h"
#include "core/rig/skin.h"

#include <memory>

namespace cw {

/// Lays weight paint on one mesh. Copies share their data, and any thread may ask.
class WeightBrush {
public:
    WeightBrush(const Mesh& mesh, const Job& job);

    /// Paints the stroke's path from its point number `from` on, and returns the vertices that changed. A stroke that
    /// is laid piece by piece as it grows gives the same skin as one laid whole. One whose bone is gone does nothing.
    QList<int> lay(Skin& skin, const Skeleton& skeleton, const WeightStroke& stroke, int from = 0) const;

private:
    struct Prepared;
    std::shared_ptr<const Prepared> m_prepared;
};

}  // namespace cw
