#include "widgets/common/job_card.h"

#include "widgets/common/controls.h"
#include "widgets/common/job_runner.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QProgressBar>
#include <QTimer>

namespace cw {
namespace {

constexpr int quietTime = 150;  // ms; a quicker job would only make the card blink
constexpr int textWidth = 210;

}  // namespace

JobCard::JobCard(JobRunner& runner) {
    setProperty("role", "card");
    setFixedWidth(cardWidth);
    QLabel* title = makeLabel({}, "strong");
    QLabel* stage = makeLabel({}, "muted");
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(tr("Progress"));
    QAction* cancel = makeAction("", tr("Cancel"), {}, {}, this);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 10, 12, 12);
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->addWidget(title, 0, 0);
    grid->addWidget(stage, 1, 0);
    grid->addWidget(bar, 2, 0);
    grid->addWidget(makeButton(cancel), 0, 1, 3, 1);
    hide();

    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(delay, &QTimer::timeout, this, &QWidget::show);
    connect(cancel, &QAction::triggered, &runner, &JobRunner::cancel);
    connect(&runner, &JobRunner::started, this, [=](const QString& subject) {
        title->setText(title->fontMetrics().elidedText(QFileInfo(subject).fileName(), Qt::ElideMiddle, textWidth));
        stage->setText(tr("Starting"));
        bar->setValue(0);
        if (!delay->isActive()) delay->start(quietTime);
    });
    connect(&runner, &JobRunner::progressed, this, [=](int percent, const QString& label) {
        bar->setValue(percent);
        if (!label.isEmpty()) stage->setText(label);
    });
    connect(&runner, &JobRunner::finished, this, [this, delay] {
        delay->stop();
        hide();
    });
}

}  // namespace cw
