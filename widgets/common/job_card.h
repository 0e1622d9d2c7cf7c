#pragma once

#include <QFrame>

namespace cw {

class JobRunner;

/// Shows a runner's job with its progress and a Cancel button, and hides itself when there is none.
class JobCard : public QFrame {
    Q_OBJECT
public:
    explicit JobCard(JobRunner& runner);
};

}  // namespace cw
