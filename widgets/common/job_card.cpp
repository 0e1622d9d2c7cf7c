#include "widgets/common/job_card.h"

#include "widgets/common/job_runner.h"

#include <QFileInfo>

namespace cw {

using Entry = JobQueue::Entry;

JobCard::JobCard(JobRunner& runner) : JobRow(Shape::Card) {
    const auto job = std::make_shared<Entry>();
    connect(this, &JobRow::cancelWanted, &runner, &JobRunner::cancel);
    connect(&runner, &JobRunner::started, this, [this, job](const QString& subject) {
        *job = {.title = QFileInfo(subject).fileName(), .state = Entry::State::Running};
        showJob(*job);
        setBusy(true);
    });
    connect(&runner, &JobRunner::progressed, this, [this, job](int percent, const QString& stage) {
        job->fraction = percent / 100.0;
        if (!stage.isEmpty()) job->stage = stage;
        showJob(*job);
    });
    connect(&runner, &JobRunner::finished, this, [this, &runner] { setBusy(runner.isBusy()); });
    hide();
}

JobCard::JobCard(JobQueue& jobs, Shape shape) : JobRow(shape) {
    connect(this, &JobRow::cancelWanted, &jobs, &JobQueue::cancel);
    const auto follow = [this, &jobs] {
        QList<Entry> open = jobs.entries();
        open.removeIf(std::mem_fn(&Entry::hasEnded));
        setBusy(!open.isEmpty());
        if (open.isEmpty()) return;
        const auto running = std::ranges::find(open, Entry::State::Running, &Entry::state);
        showJob(running == open.end() ? open.first() : *running, open.size() - 1);
    };
    connect(&jobs, &JobQueue::changed, this, follow);
    hide();
    follow();
}

}  // namespace cw
