#pragma once

#include "core/sprite/action/candidates.h"

namespace cw {

/// An opened clip with all that analysis found in it. Slow to make; cutting it again is quick.
struct Study {
    Study(const QString& path, const Job& job);
    Q_DISABLE_COPY_MOVE(Study)
    ~Study() = default;

    Clip clip;
    Survey survey;
    Footage footage;
    Candidates candidates;
};

}  // namespace cw
