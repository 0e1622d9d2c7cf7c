#include "widgets/common/job_row.h"

#include "widgets/common/controls.h"
#include "widgets/common/notice.h"

#include <QGridLayout>
#include <QProgressBar>
#include <QTimer>

namespace cw {
namespace {

using State = JobQueue::Entry::State;
constexpr int quietTime = 150;  // ms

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

JobRow::JobRow(Shape shape)
    : m_title(makeShortLabel({}, shape == Shape::Line ? "muted" : "", Qt::ElideMiddle)),
      m_stage(makeShortLabel({}, "muted")), m_problem(makeLabel({}, "danger")), m_bar(new QProgressBar),
      m_cancel(makeToolButton(makeAction("", tr("Cancel"), "close", {}, this))),
      m_retry(makeToolButton(makeAction("", tr("Try again"), "retry", {}, this))), m_delay(new QTimer(this)) {
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    m_problem->setWordWrap(true);
    m_delay->setSingleShot(true);
    connect(m_delay, &QTimer::timeout, this, &QWidget::show);
    connect(m_cancel, &QToolButton::triggered, this, [this] { emit cancelWanted(m_id); });
    connect(m_retry, &QToolButton::triggered, this, [this] { emit retryWanted(m_id); });

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(4);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_title, 0, 0);
    grid->addWidget(m_stage, 1, 0);
    grid->addWidget(m_bar, 2, 0);
    grid->addWidget(m_problem, 3, 0, 1, 2);
    for (QToolButton* button : {m_cancel, m_retry}) {
        button->setIconSize({16, 16});
        grid->addWidget(button, 0, 1, 3, 1);
    }
    if (shape != Shape::Line) setProperty("role", "card");
    switch (shape) {
    case Shape::Card:
        setFixedWidth(cardWidth);
        grid->setContentsMargins(14, 10, 12, 12);
        grid->setHorizontalSpacing(14);
        m_cancel->setToolButtonStyle(Qt::ToolButtonTextOnly);
        m_cancel->setProperty("role", "toggle");
        break;
    case Shape::Listed:
        grid->setContentsMargins(9, 7, 4, 8);
        break;
    case Shape::Line:
        grid->setContentsMargins({});
        grid->setVerticalSpacing(1);
        m_title->setContentsMargins(0, 2, 0, 0);
        m_stage->hide();
        break;
    }
}

void JobRow::showJob(const JobQueue::Entry& job, qsizetype others) {
    m_id = job.id;
    m_title->setText(others > 0 ? tr("%1, and %2 more").arg(job.title, QString::number(others)) : job.title);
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

void JobRow::setBusy(bool isBusy) {
    if (!isBusy) {
        m_delay->stop();
        hide();
    } else if (isHidden() && !m_delay->isActive()) {
        m_delay->start(quietTime);
    }
}

}  // namespace cw
