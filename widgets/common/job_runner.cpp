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

void JobRunner::abandon() {
    if (!m_job) return;
    std::exchange(m_job, std::nullopt)->cancel();
    post(++m_ticket, [this] { emit finished(); });
}

void JobRunner::post(int ticket, std::function<void()> news) {
    const auto deliver = [this, ticket, news = std::move(news)] {
        if (ticket == m_ticket) news();
    };
    QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
}

void JobRunner::launch(const QString& subject, Task task) {
    cancel();
    const int ticket = ++m_ticket;
    m_job.emplace(byPercent([this, ticket](int percent, const QString& stage) {
        post(ticket, [this, percent, stage] { emit progressed(percent, stage); });
    }));
    emit started(subject);
    m_pool.start([this, ticket, subject, job = *m_job, task = std::move(task)] {
        post(ticket, [this, ending = attempt(subject, task, job)] {
            m_job.reset();
            if (ending.delivery) ending.delivery();
            if (ending.error) emit failed(*ending.error);
            emit finished();
        });
    });
}

}  // namespace cw
