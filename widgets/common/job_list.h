#pragma once

#include "core/base/job_queue.h"

#include <QFrame>
#include <QScrollArea>

class QBoxLayout;
class QLabel;
class QProgressBar;
class QToolButton;

namespace cw {

/// One job: its title, how far it is or how it ended, and a button that cancels it or tries it again.
class JobRow : public QFrame {
    Q_OBJECT
public:
    enum class Shape : std::uint8_t { Card, Line };

    JobRow(JobQueue& jobs, Shape shape);
    /// `others` is the number of further jobs that the row stands for.
    void showJob(const JobQueue::Entry& job, qsizetype others = 0);

private:
    QLabel *m_title, *m_stage, *m_problem;
    QProgressBar* m_bar;
    QToolButton *m_cancel, *m_retry;
    int m_id = 0;
};

/// Every job of a queue, the newest first.
class JobList : public QScrollArea {
    Q_OBJECT
public:
    explicit JobList(JobQueue& jobs);
    [[nodiscard]] QAction* clearAction() const { return m_clear; }

private:
    void refresh();

    JobQueue& m_jobs;
    QBoxLayout* m_column;
    QLabel* m_none;
    QAction* m_clear;
    QMap<int, JobRow*> m_rows;  // by the job's id
};

/// The job that is running, as a row that hides itself when there is none.
class RunningJob : public JobRow {
    Q_OBJECT
public:
    RunningJob(JobQueue& jobs, Shape shape);
};

}  // namespace cw
