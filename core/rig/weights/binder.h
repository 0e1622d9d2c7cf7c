#pragma once

#include "core/base/job.h"
#include "core/rig/skin.h"

#include <memory>

namespace cw {

/// Solves skin weights by heat equilibrium. What depends on the mesh alone is worked out once, so that weights can
/// follow a marker live. Copies share their data, and any thread may ask.
class Binder {
public:
    Binder(const Mesh& mesh, const Job& job);

    /// Every vertex gets weight, and vertices that share a place get the same. At least one bone deforms.
    [[nodiscard]] Skin solve(const Skeleton& skeleton, const Job& job) const;

private:
    struct Prepared;
    std::shared_ptr<const Prepared> m_prepared;
};

}  // namespace cw
