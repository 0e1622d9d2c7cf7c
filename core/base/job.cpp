#include "core/base/job.h"

#include "core/base/error.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <mutex>

namespace cw {

struct Job::State {
    Listener listener;
    std::atomic<bool> cancelled = false;
    std::mutex mutex;
    double fraction = 0;
    QString stageKey, stageLabel;
    std::chrono::steady_clock::time_point since;
    QList<StageTime> times;

    void chargeRunningStage() {
        const auto now = std::chrono::steady_clock::now();
        const double seconds = std::chrono::duration<double>(now - since).count();
        since = now;
        if (stageKey.isEmpty()) return;
        const auto known = std::find_if(times.begin(), times.end(), [&](auto& time) { return time.key == stageKey; });
        if (known == times.end())
            times.append({stageKey, seconds});
        else
            known->seconds += seconds;
    }
};

Job::Job(Listener listener) : m_state(std::make_shared<State>()) {
    m_state->listener = std::move(listener);
}

void Job::cancel() const {
    m_state->cancelled = true;
}

void Job::checkpoint(double fraction) const {
    if (m_state->cancelled) throw Cancelled();
    if (!m_state->listener) return;
    const std::scoped_lock lock(m_state->mutex);
    m_state->fraction = std::max(m_state->fraction, std::lerp(m_from, m_to, fraction));
    m_state->listener(m_state->fraction, m_state->stageLabel);
}

Job Job::part(double from, double to) const {
    Job inner = *this;
    inner.m_from = std::lerp(m_from, m_to, from);
    inner.m_to = std::lerp(m_from, m_to, to);
    return inner;
}

void Job::beginStage(const QString& key, const QString& label) const {
    {
        const std::scoped_lock lock(m_state->mutex);
        m_state->chargeRunningStage();
        m_state->stageKey = key;
        m_state->stageLabel = label;
    }
    checkpoint(0);
}

QList<StageTime> Job::stageTimes() const {
    const std::scoped_lock lock(m_state->mutex);
    m_state->chargeRunningStage();
    return m_state->times;
}

}  // namespace cw
