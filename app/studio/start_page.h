#pragma once

#include "widgets/common/job_runner.h"

#include <QFrame>

class QBoxLayout;

namespace cw {

class ImportCommands;
class ProjectCommands;

/// What the window shows while no project is open: the ways to begin, work to recover and recent projects.
class StartPage : public QFrame {
    Q_OBJECT
public:
    StartPage(ProjectCommands& projects, const ImportCommands& imports, const QList<QAction*>& otherWays);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Findings;

    QLayout* makeProjectColumn(const QList<QAction*>& otherWays);
    void lookForProjects();
    void list(const Findings& findings);

    ProjectCommands& m_projects;
    QBoxLayout* m_rows = nullptr;
    JobRunner m_finder;  // a recent project may be on a disk that is slow to answer
};

}  // namespace cw
