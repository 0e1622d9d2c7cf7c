#include "widgets/generate/wall/wall_foot.h"

#include "widgets/common/controls.h"
#include "widgets/generate/wall/wall_commands.h"

#include <QBoxLayout>

namespace cw {
namespace {

QString adviceOn(const WallTile& tile) {
    if (const std::optional<Error> problem = tile.problem()) return problem->cause + ' ' + problem->remedy;
    if (!tile.isScored()) return tile.entrant.order.request.prompt;
    QStringList reasons;
    for (const Score::Reason& reason : tile.appraisal->score.reasons) reasons.append(reason.text);
    if (!reasons.isEmpty()) return reasons.join(' ');
    return tile.isShipped ? QObject::tr("This take is exported. Frame-pick changes its frames and timing.")
                          : QObject::tr("Keep it to put it in the move set, or open it in Frame-pick first.");
}

}  // namespace

QFrame* makeWallFoot(WallView& view, WallCommands& commands, QAction* compare) {
    QLabel *headline = makeShortLabel({}, "strong"), *advice = makeLabel({}, "muted");
    advice->setWordWrap(true);
    advice->setAlignment(Qt::AlignTop);
    advice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    advice->setFixedHeight(2 * advice->fontMetrics().height());  // so that the wall keeps its size
    QPushButton *remedy = makeButton(commands.remedy, "small"), *cancel = makeButton(commands.cancel, "small");

    auto* upper = new QHBoxLayout;
    upper->addWidget(headline, 1);
    upper->addWidget(cancel);
    for (QAction* action : {compare, commands.reject, commands.edit, commands.keep})
        upper->addWidget(makeButton(action, "small"));
    auto* lower = new QHBoxLayout;
    lower->addWidget(advice, 1);
    lower->addWidget(remedy, 0, Qt::AlignTop);
    QFrame* foot = makeFrame("bottom");
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins(12, 8, 12, 6);
    column->setSpacing(6);
    column->addLayout(upper);
    column->addLayout(lower);

    QObject::connect(&view, &WallView::choiceChanged, foot, [=, &view, &commands] {
        const WallTile* tile = view.current();
        headline->setText(tile ? QObject::tr("%1: %2").arg(tile->state(), tile->title) : QString());
        advice->setText(tile ? adviceOn(*tile) : QString());
        advice->setToolTip(tile ? plainTip(tile->description()) : QString());
        remedy->setVisible(commands.remedy->isEnabled());
        cancel->setVisible(commands.cancel->isEnabled());
    });
    return foot;
}

}  // namespace cw
