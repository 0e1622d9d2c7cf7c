#pragma once

#include "core/base/job.h"
#include "core/ops/set_plan.h"
#include "core/sprite/resample.h"

#include <memory>

namespace cw {

class Cutouts;
class Studies;

/// Evaluates animations, and keeps the results in memory and in their projects' caches, so that a move set is put
/// together again without reading its clips. Any thread may call it; calls that need a clip take turns.
class Renderer {
public:
    /// A clip that `shared` holds is borrowed. Any other is read apart, so that `shared` keeps what it has.
    explicit Renderer(std::shared_ptr<Studies> shared = {});
    ~Renderer();
    Q_DISABLE_COPY_MOVE(Renderer)

    /// What evaluate() gives for the item, which has picks, with the character at `height` px, or at its recipe's own.
    [[nodiscard]] Animation draw(const SheetItem& item, const Job& job, std::optional<int> height = {});
    /// Its picks on the sheet, before their style and paint.
    [[nodiscard]] QList<Patch> unstyledPicks(const SheetItem& item, const Job& job);
    [[nodiscard]] std::shared_ptr<const Cutouts> cutouts(const SheetItem& item, const Job& job);
    /// Takes a clip that has been studied already as the one in hand.
    void adopt(const QString& path, std::shared_ptr<const Cutouts> cutouts);
    /// Lets go of the clip in hand and its file. The results stay.
    void rest();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
