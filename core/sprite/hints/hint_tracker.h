#pragma once

#include "core/base/job.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/matte/rulings.h"

#include <memory>

namespace cw {

class Clip;
class Survey;

/// Carries hints through one clip. It follows each only as far as the frames that are asked for, and keeps a bounded
/// part of that work. No answer depends on what was asked before, and any thread may call it.
class HintTracker {
public:
    HintTracker(const Clip& clip, const Survey& survey);
    ~HintTracker();
    Q_DISABLE_COPY_MOVE(HintTracker)

    /// What `hints` come to in frame `number`, in their order. Nothing in a busy scene, whose survey has used them.
    [[nodiscard]] std::vector<Ruling> rulingsAt(int number, const QList<Hint>& hints, const Job& job) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
