#pragma once

#include <QFrame>

namespace cw {

class JobQueue;

/// Stands in for the workspaces while the first clip of a project is on its way.
class WaitingPage : public QFrame {
    Q_OBJECT
public:
    explicit WaitingPage(JobQueue& jobs);
};

}  // namespace cw
