#pragma once

#include "core/ops/generate/campaigner.h"

#include <QWidget>

class QFrame;
class QLabel;
class QPushButton;

namespace cw {

/// Over the grid: how far the move set has come, and what can be done about it.
class SetBar : public QWidget {
    Q_OBJECT
public:
    SetBar();

    /// `keepable` is the number of moves whose best clip could be kept.
    void present(const SetStanding& set, qsizetype keepable);

    QAction* const stop;
    QAction* const resume;
    QAction* const keep;

private:
    QLabel *m_summary, *m_reason;
    QPushButton* m_stopButton;
    QFrame* m_banner;
};

}  // namespace cw
