#pragma once

#include "core/sprite/action/candidates.h"
#include "core/sprite/hints/hint_tracker.h"

namespace cw {

/// An opened clip with all that analysis found in it. Slow to make; cutting it again is quick.
struct Study {
    /// Throws BusyScene, or Error if the clip shows no character.
    Study(std::shared_ptr<const Clip> opened, const Matte& matte, const Job& job);
    Q_DISABLE_COPY_MOVE(Study)
    ~Study() = default;

    /// Whether a study made with `matte` would be this one.
    [[nodiscard]] bool suits(const Matte& matte) const;

    std::shared_ptr<const Clip> sharedClip;
    const Clip& clip;
    Survey survey;
    Footage footage;
    Candidates candidates;
    HintTracker hints;

private:
    QList<Hint> m_seeds;
};

}  // namespace cw
