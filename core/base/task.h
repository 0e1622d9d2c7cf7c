#pragma once

#include "core/base/error.h"
#include "core/base/job.h"

#include <cstdint>
#include <optional>

namespace cw {

/// Hands a result over, on the thread that asked for it.
using Delivery = std::function<void()>;
/// Work for another thread.
using Task = std::function<Delivery(const Job&)>;

/// What becomes of work when its owner goes.
enum class AtExit : std::uint8_t { Cancel, Finish };

/// A task that calls `work(job)`, and whose delivery calls `done(result)`.
template <class Work, class Done> [[nodiscard]] Task makeTask(Work work, Done done) {
    return [work, done](const Job& job) -> Delivery {
        if constexpr (std::is_void_v<decltype(work(job))>) {
            work(job);
            return done;
        } else {
            return [done, result = work(job)] { done(result); };
        }
    };
}

/// A task that was cancelled has neither.
struct Ending {
    Delivery delivery{};
    std::optional<Error> error{};
};

/// Runs `task` on this thread and lets no exception out. An unexpected fault is put down to `subject`.
[[nodiscard]] Ending attempt(const QString& subject, const Task& task, const Job& job);

/// A listener that passes on only changes of the whole per cent or of the stage.
[[nodiscard]] Job::Listener byPercent(std::function<void(int percent, const QString& stage)> tell);

}  // namespace cw
