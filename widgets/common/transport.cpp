#include "widgets/common/transport.h"

#include "widgets/common/controls.h"
#include "widgets/common/player.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>

namespace cw {

Transport::Transport(Player& player) {
    QAction* play = makeAction("play.toggle", tr("&Play or pause"), "play", {Qt::Key_Space}, this);
    QAction* previous =
        makeAction("play.previous", tr("P&revious frame"), "previous", {Qt::Key_Left, Qt::Key_Comma}, this);
    QAction* next = makeAction("play.next", tr("&Next frame"), "next", {Qt::Key_Right, Qt::Key_Period}, this);
    QAction* first = makeAction("play.first", tr("&First frame"), {}, {Qt::Key_Home}, this);
    QAction* last = makeAction("play.last", tr("&Last frame"), {}, {Qt::Key_End}, this);
    play->setAutoRepeat(false);
    addActions({play, previous, next, first, last});
    connect(play, &QAction::triggered, &player, [&player] { player.setPlaying(!player.isPlaying()); });
    connect(previous, &QAction::triggered, &player, [&player] { player.showCell(player.cell() - 1); });
    connect(next, &QAction::triggered, &player, [&player] { player.showCell(player.cell() + 1); });
    connect(first, &QAction::triggered, &player, [&player] { player.showCell(0); });
    connect(last, &QAction::triggered, &player, [&player] { player.showCell(-1); });

    QLabel* position = makeLabel({}, "muted");
    // As wide as it will ever need, so that playing lays nothing out again.
    position->setFixedSize(fontMetrics().size(0, tr("Frame %1 of %2").arg(8888).arg(8888)));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (QAction* action : {previous, play, next}) row->addWidget(makeToolButton(action));
    row->addSpacing(12);
    row->addWidget(position);

    const auto showPosition = [this, &player, position] {
        const qsizetype count = player.animation().cells.size();
        for (QAction* action : actions()) action->setEnabled(count > 0);
        position->setText(tr("Frame %1 of %2").arg(player.cell() + 1).arg(count));
    };
    showPosition();
    connect(&player, &Player::cellChanged, this, showPosition);
    connect(&player, &Player::playingChanged, this,
            [play](bool playing) { play->setIcon(themeIcon(playing ? "pause" : "play")); });
}

}  // namespace cw
