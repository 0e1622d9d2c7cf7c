#pragma once

#include "core/base/task.h"

#include <QThreadPool>

#include <optional>

namespace cw {

/// Runs one job at a time off the window's thread. A newer job cancels the older, of which nothing more is heard.
/// All members and signals belong to the window's thread.
class JobRunner : public QObject {
    Q_OBJECT
public:
    /// What the destructor does with a running job. Either way it waits for the job's thread.
    using AtExit = cw::AtExit;

    explicit JobRunner(AtExit atExit = AtExit::Cancel);
    ~JobRunner() override;

    /// Calls `work(job)` on another thread, then `done(result)` on this one. `subject` names the file concerned.
    template <class Work, class Done> void start(const QString& subject, Work work, Done done) {
        launch(subject, makeTask(work, done));
    }

    /// Asks the job to stop. One that has passed its last checkpoint still ends with its result.
    void cancel();
    /// Stops the job and drops its result. finished() still follows, but not from within this call.
    void abandon();
    [[nodiscard]] bool isBusy() const { return m_job.has_value(); }

signals:
    void started(const QString& subject);
    void progressed(int percent, const QString& stage);
    void failed(const cw::Error& error);
    /// The job has ended, in whatever way, and its result or failure has been handed over.
    void finished();

private:
    void launch(const QString& subject, Task task);
    void post(int ticket, std::function<void()> news);

    AtExit m_atExit;
    std::optional<Job> m_job;
    int m_ticket = 0;  // of the newest job
    QThreadPool m_pool;
};

}  // namespace cw
