#pragma once

#include "widgets/common/job_row.h"

namespace cw {

class JobRunner;

/// Shows the job that is running, with its progress and a Cancel button, and hides itself when there is none.
class JobCard : public JobRow {
    Q_OBJECT
public:
    explicit JobCard(JobRunner& runner);
    JobCard(JobQueue& jobs, Shape shape);
};

}  // namespace cw
