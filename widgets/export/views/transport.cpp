#include "widgets/export/views/transport.h"

#include "widgets/common/controls.h"
#include "widgets/export/set_commands.h"
#include "widgets/export/views/frame_strip.h"
#include "widgets/export/views/staging.h"

#include <QBoxLayout>
#include <QComboBox>

namespace cw {

Transport::Transport(Staging& staging, const SetCommands& commands)
    : m_staging(staging), m_frames(new QWidget), m_ghosting(new QWidget), m_strip(new FrameStrip(staging.player)),
      m_position(makeShortLabel({}, "muted", Qt::ElideLeft)), m_summary(makeShortLabel({}, "muted")),
      m_ghost(new QComboBox) {
    constexpr int ghostWidth = 160, barHeight = 32;
    setProperty("role", "bottom");
    // Its text never lays anything out again while it plays.
    m_position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_position->setFixedHeight(barHeight);
    m_summary->setContentsMargins(4, 4, 0, 1);
    m_ghost->setAccessibleName(tr("Compare with"));
    m_ghost->setToolTip(tr("Show another animation's first frame behind this one, to judge size and footing by"));
    m_ghost->setFocusPolicy(Qt::TabFocus);
    m_ghost->setFixedWidth(ghostWidth);

    auto* pair = new QHBoxLayout(m_ghosting);
    pair->setContentsMargins({});
    pair->addWidget(makeLabel(m_ghost->accessibleName(), "muted"));
    pair->addWidget(m_ghost);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    for (QAction* action : {commands.previous, commands.play, commands.next}) bar->addWidget(makeToolButton(action));
    bar->addSpacing(12);
    bar->addWidget(m_position, 1);
    bar->addSpacing(8);
    bar->addWidget(m_ghosting);
    auto* frames = new QVBoxLayout(m_frames);
    frames->setContentsMargins({});
    frames->setSpacing(3);
    frames->addLayout(bar);
    frames->addWidget(m_strip);
    connect(&staging, &Staging::lookChanged, m_strip, [this] { m_strip->setSwaps(m_staging.look().swaps); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 3, 8, 8);
    column->addWidget(m_frames);
    column->addWidget(m_summary);

    connect(m_ghost, &QComboBox::currentIndexChanged, this, [this](int row) { emit ghostChosen(row - 1); });
    connect(&staging.assembly, &Assembly::setChanged, this, &Transport::listGhosts);
    connect(&staging.player, &Player::cellChanged, this, &Transport::showPosition);
    connect(&staging.player, &Player::animationChanged, this, [this] { flag({}); });
    listGhosts();
}

void Transport::setShape(Shape shape) {
    m_frames->setVisible(shape != Shape::Summary);
    m_summary->setVisible(shape == Shape::Summary);
    m_ghosting->setVisible(shape == Shape::FramesAndGhost);
}

void Transport::setSummary(const QString& summary) {
    m_summary->setText(summary);
}

void Transport::flag(const QList<int>& cells) {
    m_strip->setFlagged(cells);
}

void Transport::listGhosts() {
    const QVariant chosen = m_ghost->currentData();
    m_ghost->clear();
    m_ghost->addItem(tr("Nothing"));
    // By id, since a name changes with the pattern.
    for (const Animation& animation : m_staging.assembly.set())
        m_ghost->addItem(animation.name, QVariantList{animation.id, animation.id.isEmpty() ? m_ghost->count() : 0,
                                                      animation.isMirrorCopy});
    m_ghost->setCurrentIndex(std::max(0, m_ghost->findData(chosen)));
}

void Transport::suggestGhost() {
    const MoveSet& set = m_staging.assembly.set();
    const QString& own = m_staging.player.animation().id;
    const auto other = std::ranges::find_if(set, [&](const Animation& animation) { return animation.id != own; });
    const bool hasOne = m_ghost->currentIndex() > 0 && set[m_ghost->currentIndex() - 1].id != own;
    if (!hasOne && other != set.end()) m_ghost->setCurrentIndex(int(other - set.begin()) + 1);
}

void Transport::showPosition() {
    const Player& player = m_staging.player;
    const Animation& animation = player.animation();
    if (animation.cells.isEmpty()) return m_position->clear();
    m_position->setText(tr("%1, frame %2 of %3, %4 ms")
                            .arg(animation.name, QString::number(player.cell() + 1),
                                 QString::number(animation.cells.size()),
                                 QString::number(qRound(1000 * toSeconds(animation.cells[player.cell()].duration)))));
}

}  // namespace cw
