#pragma once

#include "core/ops/board.h"

namespace cw {

/// What an exhibit was measured as.
struct Exhibited {
    Specimen specimen{};        ///< without traits if it could not be drawn
    QMap<int, Patch> frames{};  ///< by cell: all that a stray may point to, each of the size that was measured
    Specimen source{};          ///< of pixel art: its first frame before it was put in a palette
    Patch sourceFrame{};
};

/// Gives the board's exhibits their remarks. `measured` has one for each.
void addRemarks(StyleBoard& board, const QList<Exhibited>& measured, const StyleBible& bible, const Job& job);

}  // namespace cw
