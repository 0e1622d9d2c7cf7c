#include "widgets/generate/moves/set_bar.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>

namespace cw {

SetBar::SetBar()
    : stop(makeAction("generate.moves.stop", tr("Stop"), {}, {}, this)),
      resume(makeAction("generate.moves.continue", tr("Continue"), {}, {}, this)),
      keep(makeAction("generate.moves.keep", tr("Keep the best of each"), {}, {}, this)), m_summary(makeShortLabel({})),
      m_reason(makeLabel({})), m_stopButton(makeButton(stop, "small")), m_banner(makeFrame("banner")) {
    stop->setToolTip(tr("Order no more. Clips that are already being made still arrive."));
    resume->setToolTip(tr("Go on with the prompts, models and limits that it was started with"));
    keep->setToolTip(tr("Add each action's best acceptable clip to the character, where it has none yet"));
    m_summary->setAccessibleName(tr("Progress of the move set"));
    m_reason->setWordWrap(true);

    QFrame* top = makeFrame("top");
    auto* row = new QHBoxLayout(top);
    row->setContentsMargins(12, 5, 8, 6);
    row->addWidget(m_summary, 1);
    row->addWidget(m_stopButton);
    row->addWidget(makeButton(keep, "small"));
    auto* notice = new QHBoxLayout(m_banner);
    notice->setContentsMargins(12, 6, 8, 7);
    notice->addWidget(m_reason, 1);
    notice->addWidget(makeButton(resume));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(top);
    column->addWidget(m_banner);
}

void SetBar::present(const SetStanding& set, qsizetype keepable) {
    int covered = 0, pending = 0, unjudged = 0;
    for (const MoveStanding& move : set.moves) {
        covered += move.tally.acceptable > 0;
        pending += move.isPaused ? 0 : move.tally.pending - move.unjudged;
        unjudged += move.unjudged;
    }
    QStringList parts{tr("%1 of %2 with an acceptable clip").arg(covered).arg(set.moves.size())};
    if (pending > 0) parts.append(tr("%1 on the way").arg(pending));
    if (unjudged > 0) parts.append(tr("%1 to score").arg(unjudged));
    if (set.dollars > 0) parts.append(tr("%1 so far").arg(labelOf(Cost{set.dollars})));
    m_summary->setText(parts.join(" · "));
    m_stopButton->setVisible(set.isRunning);
    stop->setEnabled(set.isRunning);
    keep->setEnabled(keepable > 0);
    resume->setEnabled(set.rest.has_value());
    m_banner->setVisible(set.rest.has_value());
    if (!set.rest) return;
    m_reason->setText((set.problem ? set.problem->message() : tr("The last move set is unfinished.")) + ' ' +
                      tr("To continue, at most: %1.").arg(labelOf(Cost{set.rest->dollars})));
}

}  // namespace cw
