#include "app/studio/waiting_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/job_card.h"

#include <QBoxLayout>

namespace cw {

WaitingPage::WaitingPage(JobQueue& jobs) {
    setProperty("role", "well");
    setFocusPolicy(Qt::ClickFocus);
    QLabel* headline = makeLabel(tr("Making your first animation"));
    enlarge(*headline);
    auto* job = new JobCard(jobs, JobRow::Shape::Card);
    QSizePolicy steady = job->sizePolicy();
    steady.setRetainSizeWhenHidden(true);
    job->setSizePolicy(steady);

    auto* column = new QVBoxLayout(this);
    column->setSpacing(20);
    column->addStretch();
    for (QWidget* part : std::initializer_list<QWidget*>{makeEmblem("app", 72), headline, job})
        column->addWidget(part, 0, Qt::AlignHCenter);
    column->addStretch();
}

}  // namespace cw
