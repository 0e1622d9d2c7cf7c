#include "core/base/task.h"

namespace cw {

Ending attempt(const QString& subject, const Task& task, const Job& job) {
    try {
        job.checkpoint(0);
        return {.delivery = task(job)};
    } catch (const Cancelled&) {
        return {};
    } catch (const Error& error) {
        return {.error = error};
    } catch (const std::exception& fault) {
        return {.error = Error(subject, QObject::tr("An unexpected fault stopped the work (%1).").arg(fault.what()),
                               QObject::tr("Try again with a smaller clip or size."))};
    }
}

Job::Listener byPercent(std::function<void(int, const QString&)> tell) {
    return [tell = std::move(tell), told = std::pair(-1, QString())](double fraction, const QString& stage) mutable {
        const std::pair now(int(fraction * 100), stage);
        if (std::exchange(told, now) != now) tell(now.first, now.second);
    };
}

}  // namespace cw
