#include "core/rig/weights/crew.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace cw::weights {
namespace {

/// Stays awake through a short wait, since a core that sleeps is slow to wake.
void waitWhile(const std::atomic<int>& counter, int value) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds patience(1);
    for (const auto end = Clock::now() + patience; counter == value && Clock::now() < end;) std::this_thread::yield();
    counter.wait(value);
}

/// The tasks of one call.
struct Shift {
    int count;
    const Job& job;
    const std::function<void(int, int)>& work;
    std::atomic<int> next = 0, done = 0;
    std::atomic<bool> hasFailed = false;
    std::exception_ptr failure{};

    void drain(int hand) {
        try {
            for (int task = next++; task < count; task = next++) {
                work(task, hand);
                job.checkpoint(double(++done) / count);
            }
        } catch (...) {
            next = count;
            if (!hasFailed.exchange(true)) failure = std::current_exception();
        }
    }
};

}  // namespace

struct Crew::Shared {
    std::atomic<Shift*> shift = nullptr;
    std::atomic<int> calls = 0;  ///< it goes up for each shift, and at the end
    std::atomic<int> busy = 0;   ///< hands that may be looking at the shift
    std::atomic<bool> isEnding = false;
    std::vector<std::thread> hands;
    std::mutex mutex;
    std::condition_variable arrival;
    int arrived = 0;  ///< guarded by the mutex

    Shared() = default;
    Q_DISABLE_COPY_MOVE(Shared)
    ~Shared() {
        isEnding = true;
        call();
        for (std::thread& hand : hands) hand.join();
    }

    void call() {
        ++calls;
        calls.notify_all();
    }

    void serve(int hand) {
        {
            const std::scoped_lock lock(mutex);
            ++arrived;
        }
        arrival.notify_one();
        for (int seen = calls; !isEnding; seen = calls) {
            ++busy;
            if (Shift* own = shift) own->drain(hand);
            --busy;
            busy.notify_one();
            waitWhile(calls, seen);
        }
    }
};

Crew::Crew(qsizetype triangles) : m_shared(std::make_unique<Shared>()) {
    constexpr qsizetype trianglesForHand = 2000;  // fewer are done before a thread has started
    const auto wanted = int(std::min<qsizetype>(triangles / trianglesForHand, workerCount()));
    for (int hand = 1; hand < wanted; ++hand) m_shared->hands.emplace_back(&Shared::serve, m_shared.get(), hand);
    // A new thread may be queued behind this one on its core. A sleep lets it start, and this one wakes on a free core.
    constexpr std::chrono::microseconds longest(200);
    std::unique_lock lock(m_shared->mutex);
    m_shared->arrival.wait_for(lock, longest, [this] { return m_shared->arrived == size() - 1; });
}

Crew::~Crew() = default;

int Crew::size() const {
    return int(m_shared->hands.size()) + 1;
}

void Crew::run(int count, const Job& job, const std::function<void(int, int)>& work) {
    Shift shift{count, job, work};
    m_shared->shift = &shift;
    m_shared->call();
    shift.drain(0);
    m_shared->shift = nullptr;
    while (const int busy = m_shared->busy) waitWhile(m_shared->busy, busy);
    if (shift.failure) std::rethrow_exception(shift.failure);
}

void Crew::forRuns(int nodes, const Job& job, const std::function<void(int, int)>& work,
                   const std::function<void()>& beside) {
    constexpr int shortestRun = 128, mostRuns = 64;
    const int length = std::max(shortestRun, nodes / mostRuns);
    run(1 + (nodes + length - 1) / length, job, [&](int task, int) {
        if (task > 0)
            work((task - 1) * length, std::min(nodes, task * length));
        else if (beside)
            beside();
    });
}

void Crew::both(const Job& job, const std::function<void()>& one, const std::function<void()>& other) {
    run(2, job, [&](int task, int) { (task == 0 ? one : other)(); });
}

}  // namespace cw::weights
