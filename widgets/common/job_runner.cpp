#include "widgets/common/job_runner.h"

namespace cw {

JobRunner::JobRunner(AtExit atExit) : m_atExit(atExit) {
    m_pool.setMaxThreadCount(1);  // a superseded job gives up its memory before the next one starts
}

JobRunner::~JobRunner() {
    if (m_atExit == AtExit::Cancel) cancel();
    m_pool.waitForDone();
}

void JobRunner::cancel() {
    if (m_job) m_job->cancel();
}

void JobRunner::post(int ticket, std::function<void()> news) {
    const auto deliver = [this, ticket, news = std::move(news)] {
        if (ticket == m_ticket) news();
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
}

void JobRunner::launch(const QString& subject, std::function<Ending(const Job&)> work) {
    cancel();
    const int ticket = ++m_ticket;
    m_job.emplace([this, ticket, told = std::pair(-1, QString())](double fraction, const QString& stage) mutable {
        const std::pair now(int(fraction * 100), stage);
        if (std::exchange(told, now) != now) post(ticket, [this, now] { emit progressed(now.first, now.second); });
    });
    emit started(subject);
    m_pool.start([this, ticket, subject, job = *m_job, work = std::move(work)] {
        const auto failure = [this](const Error& error) -> Ending { return [this, error] { emit failed(error); }; };
        Ending ending;
        try {
            job.checkpoint(0);
            ending = work(job);
        } catch (const Cancelled&) {
            ending = [] {};
        } catch (const Error& error) {
            ending = failure(error);
        } catch (const std::exception& fault) {
            ending = failure({subject, tr("An unexpected fault stopped the work (%1).").arg(fault.what()),
                              tr("Try again with a smaller clip or size.")});
        }
        post(ticket, [this, ending] {
            m_job.reset();
            ending();
            emit finished();
        });
    });
}

}  // namespace cw
