#include "core/base/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace cw {

int workerCount() {
    constexpr int mostWorkers = 8;  // each holds a frame's scratch pictures, and one decoder cannot feed more
    const int asked = qEnvironmentVariableIntValue("CYCLEWRIGHT_THREADS");
    return asked > 0 ? asked : std::clamp(QThread::idealThreadCount(), 1, mostWorkers);
}

void parallelFor(int count, const Job& job, const std::function<void(int)>& work) {
    std::atomic<int> next = 0, done = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    int failedIndex = count;
    const auto drain = [&] {
        for (int index = next++; index < count; index = next++) {
            try {
                work(index);
                job.checkpoint(double(++done) / count);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(failureMutex);
                if (index > failedIndex) continue;
                failedIndex = index;
                failure = std::current_exception();
            }
        }
    };
    std::vector<std::thread> helpers(std::max(0, std::min(workerCount(), count) - 1));
    for (auto& helper : helpers) helper = std::thread(drain);
    drain();
    for (auto& helper : helpers) helper.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace cw
