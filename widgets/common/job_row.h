#pragma once

#include "core/base/job_queue.h"

#include <QFrame>

class QLabel;
class QProgressBar;
class QTimer;
class QToolButton;

namespace cw {

/// One job: its title, how far it is or how it ended, and a button that cancels it or tries it again.
class JobRow : public QFrame {
    Q_OBJECT
public:
    enum class Shape : std::uint8_t {
        Card,    ///< stands alone
        Listed,  ///< a narrow card among others
        Line,    ///< low enough for a bar
    };

    explicit JobRow(Shape shape);
    /// `others` is the number of further jobs that the row stands for.
    void showJob(const JobQueue::Entry& job, qsizetype others = 0);

signals:
    void cancelWanted(int id);
    void retryWanted(int id);

protected:
    /// Hides the row at once, or shows it after a moment, so that a quick job does not make it blink.
    void setBusy(bool isBusy);

private:
    QLabel *m_title, *m_stage, *m_problem;
    QProgressBar* m_bar;
    QToolButton *m_cancel, *m_retry;
    QTimer* m_delay;
    int m_id = 0;
};

}  // namespace cw
