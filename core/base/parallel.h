#pragma once

#include "core/base/job.h"

#include <functional>

namespace cw {

/// Threads that work may use: CYCLEWRIGHT_THREADS if set, else one for each core up to a bound on memory.
[[nodiscard]] int workerCount();

/// Calls `work` for 0 to count - 1, started in that order on workerCount() threads, with a checkpoint after each.
/// If calls throw, the exception of the lowest index is rethrown here once all threads have stopped.
void parallelFor(int count, const Job& job, const std::function<void(int index)>& work);

}  // namespace cw
