#pragma once

#include <QMap>
#include <QScrollArea>

class QBoxLayout;
class QLabel;

namespace cw {

class JobQueue;
class JobRow;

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

}  // namespace cw
