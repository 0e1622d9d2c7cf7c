#pragma once

#include "core/base/job.h"

#include <functional>
#include <memory>

namespace cw::weights {

/// Threads that stand by through one solve. Its steps take a few tenths of a millisecond each, which is about what
/// parallelFor() takes to start a thread and wake its core. Only the thread that made a crew may give it work.
class Crew {
public:
    /// Of as many threads as are worth starting for so many triangles.
    explicit Crew(qsizetype triangles);
    ~Crew();
    Q_DISABLE_COPY_MOVE(Crew)

    /// With the caller, who is hand 0.
    [[nodiscard]] int size() const;

    /// Calls `work` for the tasks 0 to count - 1, started in that order, with a checkpoint after each.
    void run(int count, const Job& job, const std::function<void(int task, int hand)>& work);
    /// Calls `work` for runs that together cover the nodes, and that do not depend on the crew's size. One hand first
    /// does what is `beside` them, if anything is.
    void forRuns(int nodes, const Job& job, const std::function<void(int first, int end)>& work,
                 const std::function<void()>& beside = {});
    void both(const Job& job, const std::function<void()>& one, const std::function<void()>& other);

private:
    struct Shared;
    const std::unique_ptr<Shared> m_shared;
};

}  // namespace cw::weights
