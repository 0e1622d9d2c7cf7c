#pragma once

#include "core/base/job.h"
#include "core/sprite/matte/matte.h"
#include "core/sprite/resample.h"

#include <memory>
#include <optional>
#include <span>

namespace cw {

struct Study;

/// A clip's frames cut out at full size, each on its frame's canvas. Those used lately are kept. It costs next to
/// nothing to make, a frame's cut-out never depends on which others were asked for, and any thread may call it.
class Cutouts {
public:
    Cutouts(std::shared_ptr<const Study> study, const Matte& matte);
    ~Cutouts();
    Q_DISABLE_COPY_MOVE(Cutouts)

    [[nodiscard]] const Study& study() const;
    [[nodiscard]] const Matte& matte() const;
    /// The same clip with another matte, at once. Null if the study does not suit it.
    [[nodiscard]] std::shared_ptr<const Cutouts> withMatte(const Matte& other) const;

    [[nodiscard]] Patch at(int frame, const Job& job) const;
    /// The cut-out if it is at hand. Never waits for work.
    [[nodiscard]] std::optional<Patch> ready(int frame) const;
    /// Runs `work` in parallel on the cut-outs of `frames`, which rise. `place` indexes `frames`.
    void forEach(std::span<const int> frames, const Job& job,
                 const std::function<void(int place, const Patch& cutout)>& work) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
