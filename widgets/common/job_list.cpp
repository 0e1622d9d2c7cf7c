#include "widgets/common/job_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/job_row.h"

#include <QBoxLayout>

namespace cw {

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
        if (!row) {
            row = new JobRow(JobRow::Shape::Listed);
            connect(row, &JobRow::cancelWanted, &m_jobs, &JobQueue::cancel);
            connect(row, &JobRow::retryWanted, &m_jobs, &JobQueue::retry);
            m_column->insertWidget(0, row);
        }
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

}  // namespace cw
