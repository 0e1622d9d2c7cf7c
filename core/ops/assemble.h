#pragma once

#include "core/ops/renderer.h"

namespace cw {

/// Gives each animation that has no facing a guessed one, and marks it so.
void settleFacings(QList<Animation>& animations, const Job& job);

/// One animation, turned to start at its phase.
[[nodiscard]] Animation drawInStep(const SheetItem& item, Renderer& renderer, const Job& job,
                                   std::optional<int> height = {});

/// Draws the plan's animations that have picks, as they are, and makes a move set of them: in step, with their facings,
/// locked feet, mirror copies, cell and names. Each mirror copy follows its original. Throws Error.
[[nodiscard]] MoveSet assemble(const SetPlan& plan, Renderer& renderer, const Job& job);

/// The set that assemble() gave for the plan, at exactly twice the size: painted art drawn anew from the sources,
/// and pixel art with each pixel doubled.
[[nodiscard]] MoveSet doubled(const MoveSet& set, const SetPlan& plan, Renderer& renderer, const Job& job);

/// The greatest height of the character at which no cell of the plan overflows its fixed cell.
[[nodiscard]] int heightForCell(const SetPlan& plan, Renderer& renderer, const Job& job);
/// Lowered to that height if it is taller. Finished art keeps its pixels.
[[nodiscard]] SetPlan heldInCell(SetPlan plan, Renderer& renderer, const Job& job);

}  // namespace cw
