#include "widgets/common/job_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/notice.h"

#include <QGridLayout>
#include <QProgressBar>
#include <QTimer>

namespace cw {
namespace {

using State = JobQueue::Entry::State;
constexpr int quietTime = 150;  // ms; a quicker job would only make the row blink

QString stageOf(const JobQueue::Entry& job) {
    switch (job.state) {
    case State::Waiting:
        return JobRow::tr("Waiting");
    case State::Running:
        return job.stage.isEmpty() ? JobRow::tr("Starting") : job.stage;
    case State::Done:
        return JobRow::tr("Done");
    case State::Failed:
        return JobRow::tr("Failed");
    case State::Cancelled:
        return JobRow::tr("Cancelled");
    }
    return {};
}

}  // namespace

JobRow::JobRow(JobQueue& jobs, Shape shape)
    : m_title(makeShortLabel({}, shape == Shape::Card ? "" : "muted", Qt::ElideMiddle)),
      m_stage(makeShortLabel({}, "muted")), m_problem(makeLabel({}, "danger")), m_bar(new QProgressBar),
      m_cancel(makeToolButton(makeAction("", tr("Cancel"), "close", {}, this))),
      m_retry(makeToolButton(makeAction("", tr("Try again"), "retry", {}, this))) {
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    m_problem->setWordWrap(true);
    for (QToolButton* button : {m_cancel, m_retry}) button->setIconSize({16, 16});
    connect(m_cancel, &QToolButton::triggered, &jobs, [this, &jobs] { jobs.cancel(m_id); });
    connect(m_retry, &QToolButton::triggered, &jobs, [this, &jobs] { jobs.retry(m_id); });

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_title, 0, 0);
    grid->addWidget(m_stage, 1, 0);
    grid->addWidget(m_bar, 2, 0);
    grid->addWidget(m_problem, 3, 0, 1, 2);
    for (QToolButton* button : {m_cancel, m_retry}) grid->addWidget(button, 0, 1, 3, 1);
    if (shape == Shape::Card) {
        setProperty("role", "card");
        grid->setContentsMargins(9, 7, 4, 8);
    } else {
        grid->setContentsMargins({});
        m_stage->hide();
    }
}

void JobRow::showJob(const JobQueue::Entry& job, qsizetype others) {
    m_id = job.id;
    m_title->setText(others > 0 ? tr("%1, and %2 more").arg(job.title).arg(others) : job.title);
    m_stage->setText(stageOf(job));
    setToolTip(plainTip(job.title + '\n' + stageOf(job)));
    setAccessibleName(job.title);
    m_bar->setValue(qRound(job.fraction * m_bar->maximum()));
    m_bar->setVisible(!job.hasEnded());
    m_cancel->setVisible(!job.hasEnded());
    m_retry->setVisible(job.state == State::Failed || job.state == State::Cancelled);
    m_problem->setVisible(job.error.has_value());
    if (job.error) m_problem->setText(breakable(job.error->cause + ' ' + job.error->remedy));
}

JobList::JobList(JobQueue& jobs)
    : m_jobs(jobs), m_column(new QVBoxLayout),
      m_none(makeLabel(tr("Imports and exports show here while you go on working."), "muted")),
      m_clear(makeAction("jobs.clear", tr("Clear ended jobs"), "clear-jobs", {}, this)) {
    setAccessibleName(tr("Jobs"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    m_none->setWordWrap(true);
    m_none->setAlignment(Qt::AlignHCenter);
    m_none->setMargin(12);
    m_column->setContentsMargins(6, 0, 6, 6);
    m_column->setSpacing(6);
    m_column->addWidget(m_none);
    m_column->addStretch();
    auto* rows = new QWidget;
    rows->setLayout(m_column);
    rows->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setWidget(rows);
    connect(m_clear, &QAction::triggered, &jobs, &JobQueue::clearEnded);
    connect(&jobs, &JobQueue::changed, this, &JobList::refresh);
    refresh();
}

void JobList::refresh() {
    const QList<JobQueue::Entry> entries = m_jobs.entries();
    QMap<int, JobRow*> gone = std::exchange(m_rows, {});
    for (const JobQueue::Entry& job : entries) {
        JobRow* row = gone.take(job.id);
        if (!row) m_column->insertWidget(0, row = new JobRow(m_jobs, JobRow::Shape::Card));
        row->showJob(job);
        m_rows.insert(job.id, row);
    }
    for (JobRow* row : std::as_const(gone)) {
        row->hide();
        row->deleteLater();
    }
    m_none->setVisible(entries.isEmpty());
    m_clear->setEnabled(std::ranges::any_of(entries, &JobQueue::Entry::hasEnded));
}

RunningJob::RunningJob(JobQueue& jobs, Shape shape) : JobRow(jobs, shape) {
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, this, &QWidget::show);
    connect(&jobs, &JobQueue::changed, this, [this, &jobs, delay] {
        QList<JobQueue::Entry> open = jobs.entries();
        open.removeIf(std::mem_fn(&JobQueue::Entry::hasEnded));
        if (open.isEmpty()) {
            delay->stop();
            return hide();
        }
        const auto running = std::ranges::find(open, State::Running, &JobQueue::Entry::state);
        showJob(running == open.end() ? open.first() : *running, open.size() - 1);
        if (isHidden() && !delay->isActive()) delay->start(quietTime);
    });
    hide();
}

}  // namespace cw
