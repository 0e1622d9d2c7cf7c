#pragma once

#include "core/ops/generate/redraw.h"
#include "widgets/common/job_runner.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;

namespace cw {

class FrameComparison;
class Editor;

/// Every try at redrawing one frame of the animation in view, to be compared with the frame and taken or not.
class RedrawReview : public QWidget {
    Q_OBJECT
public:
    RedrawReview(Editor& editor, int frame);

    /// Oldest first.
    [[nodiscard]] const QList<Order>& tries() const { return m_tries; }
    /// The same as the queue's next changed() would do.
    void listTries();

signals:
    void triesChanged();
    void taken();

private:
    void showTry();
    void showRedrawn();
    void take();

    Editor& m_editor;
    int m_frame;
    QList<Order> m_tries;
    std::optional<FrameInCompany> m_company;
    QString m_fitted;  // the id of the order that m_redrawn is, or will be, from
    Redrawn m_redrawn;
    FrameComparison* m_comparison;
    QComboBox* m_chooser;
    QCheckBox* m_matches;
    QLabel* m_notes;
    QAction* m_take;
    JobRunner m_runner;
};

}  // namespace cw
