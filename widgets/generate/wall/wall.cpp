#include "widgets/generate/wall/wall.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/canvas/underlay_button.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/wall/wall_commands.h"
#include "widgets/generate/wall/wall_foot.h"

#include <QBoxLayout>
#include <QPointer>
#include <QStackedWidget>

namespace cw {
namespace {

QString summaryOf(const QList<WallTile>& tiles, int elsewhere) {
    const auto count = [&](auto isSo) { return int(std::ranges::count_if(tiles, isSo)); };
    const int clips = count(&WallTile::hasClip), coming = count(&WallTile::isOnItsWay);
    const int good = count([](const WallTile& tile) { return tile.isScored() && tile.appraisal->score.isAcceptable; });
    const int unjudged = count([](const WallTile& tile) { return tile.hasClip() && !tile.appraisal; });
    QStringList parts;
    if (clips > unjudged) parts.append(Wall::tr("%1 of %2 acceptable").arg(good).arg(clips - unjudged));
    if (unjudged > 0) parts.append(Wall::tr("%1 to score").arg(unjudged));
    if (coming > 0) parts.append(Wall::tr("%1 on the way").arg(coming));
    if (elsewhere > 0) parts.append(Wall::tr("%1 for other actions").arg(elsewhere));
    return parts.join(", ");
}

}  // namespace

Wall::Wall(Atelier& atelier)
    : m_atelier(atelier), m_model(new WallModel(atelier)), m_view(new WallView(*m_model)),
      m_commands(new WallCommands(atelier, *m_view)), m_underlay(new UnderlayButton("wall.")),
      m_pages(new QStackedWidget), m_summary(makeShortLabel({}, "muted")) {
    m_model->setParent(m_view);
    m_commands->setParent(this);
    makeActions();

    QFrame* well = makeFrame("well");
    auto* inside = new QVBoxLayout(well);
    inside->setContentsMargins(4, 4, 0, 0);
    inside->addWidget(m_view);
    auto* tiles = new QWidget;
    auto* stack = new QVBoxLayout(tiles);
    auto* column = new QVBoxLayout(this);
    for (QLayout* layout : {stack, column}) {
        layout->setContentsMargins({});
        layout->setSpacing(0);
    }
    stack->addWidget(well, 1);
    stack->addWidget(makeWallFoot(*m_view, *m_commands, m_compare));
    m_pages->addWidget(makeInvitationPage());
    m_pages->addWidget(tiles);
    column->addWidget(makeBar());
    column->addWidget(m_pages, 1);
    follow();
}

void Wall::follow() {
    constexpr int gathering = 30;  // ms over which news is taken together
    Session& session = m_atelier.session;
    m_delay.setSingleShot(true);
    m_delay.setInterval(gathering);
    connect(&m_delay, &QTimer::timeout, this, [this] { refresh(true); });
    connect(&m_atelier, &Atelier::changed, this, [this] { refresh(true); });
    connect(&m_atelier.appraiser, &Appraiser::appraised, this, &Wall::refreshSoon);
    connect(&session.orders(), &OrderQueue::changed, this, &Wall::refreshSoon);
    connect(&session, &Session::assetsChanged, this, [this, lost = qsizetype()]() mutable {
        const QList<Asset> assets = m_atelier.session.assets();
        const auto isLost = [this](const Asset& asset) { return m_atelier.session.isMissing(asset.id); };
        const qsizetype before = std::exchange(lost, std::ranges::count_if(assets, isLost));
        if (lost < before) m_atelier.appraiser.retry();
        refreshSoon();
    });
    connect(m_view, &WallView::pointerLeft, this, &Wall::refreshSoon);
    connect(m_view, &WallView::sightChanged, this, &Wall::hurry);
    connect(m_view, &WallView::choiceChanged, this,
            [this] { m_compare->setEnabled(!m_compared.isEmpty() || !pairToCompare().isEmpty()); });
    connect(m_view, &QWidget::customContextMenuRequested, this, &Wall::showMenu);
    connect(m_commands, &WallCommands::remedyWanted, this, &Wall::remedyWanted);
    connect(m_underlay, &UnderlayButton::changed, this, &Wall::refreshLook);
    connect(m_underlay, &UnderlayButton::failed, &session, &Session::report);
}

void Wall::showOnly(const QString& action, const QString& facing) {
    if (action == m_action && facing == m_facing) return;
    m_action = action;
    m_facing = facing;
    m_compared.clear();
    m_all->setChecked(false);
    refresh(false);
}

void Wall::showEvent(QShowEvent*) {
    refresh(false);
}

void Wall::refreshSoon() {
    if (isVisible() && !m_delay.isActive()) m_delay.start();
}

void Wall::refresh(bool mayHoldStill) {
    if (!isVisible()) return;
    m_delay.stop();
    const bool showsAll = m_all->isChecked();
    m_inStyle->setVisible(changesFrames(m_atelier.bible().style));
    m_view->refresh({showsAll ? QString() : m_action, showsAll ? QString() : m_facing, m_rejected->isChecked(),
                     m_compared, m_inStyle->isVisible() && m_inStyle->isChecked()},
                    mayHoldStill);
    const QList<WallTile>& tiles = m_model->tiles();
    if (!m_compared.isEmpty() && tiles.size() < 2) return compare(false);

    const WallModel::Hidden hidden = m_model->hidden();
    m_compare->setChecked(!m_compared.isEmpty());
    m_summary->setText(m_compared.isEmpty() ? summaryOf(tiles, hidden.elsewhere) : tr("Two clips, in step"));
    m_all->setEnabled(showsAll || hidden.elsewhere > 0);
    m_rejected->setEnabled(m_rejected->isChecked() || hidden.rejected > 0);
    m_rejected->setText(hidden.rejected > 0 ? tr("Rejected (%1)").arg(hidden.rejected) : tr("Rejected"));
    m_add->setEnabled(m_atelier.session.hasProject() && !m_atelier.session.isReadOnly());
    for (QAction* action : {m_play, m_gameSize}) action->setEnabled(std::ranges::any_of(tiles, &WallTile::isScored));
    m_pages->setCurrentIndex(tiles.isEmpty() ? 0 : 1);
    setFocusProxy(tiles.isEmpty() ? nullptr : m_view);
    refreshLook();
    hurry();
}

void Wall::refreshLook() {
    TileLook look{.underlay = m_underlay->underlay(), .showsPlace = m_all->isChecked() || m_action.isEmpty()};
    if (m_gameSize->isChecked())
        look.gameHeight = gameLookOf(m_atelier.session.project(), m_atelier.character()).height;
    m_view->setLook(look);
}

void Wall::hurry() {
    if (!isVisible() || m_delay.isActive()) return;
    QList<Contender> inSight;
    for (const int row : m_view->rowsInSight())
        if (const WallTile& tile = m_model->tiles().at(row); tile.hasClip()) inSight.append(tile.contender);
    m_atelier.appraiser.hurry(inSight);
}

/// The two that are selected, or else the current one and the best of the others for its place.
QStringList Wall::pairToCompare() const {
    const QList<WallTile> chosen = m_view->chosen();
    if (chosen.size() == 2 && std::ranges::all_of(chosen, &WallTile::isScored))
        return {chosen[0].entrant.id, chosen[1].entrant.id};
    const WallTile *current = m_view->current(), *rival = nullptr;
    if (!current || !current->isScored()) return {};
    const auto worth = [&](const WallTile& tile) { return std::pair(tile.place() == current->place(), tile.rank()); };
    for (const WallTile& tile : m_model->tiles())
        if (&tile != current && tile.isScored() && (!rival || worth(tile) > worth(*rival))) rival = &tile;
    return rival ? QStringList{current->entrant.id, rival->entrant.id} : QStringList();
}

void Wall::compare(bool isOn) {
    const QString current = m_view->current() ? m_view->current()->entrant.id : QString();
    m_compared = isOn ? pairToCompare() : QStringList();
    refresh(false);
    m_view->select(current);
    m_view->setFocus();
}

bool Wall::takeFiles(const QStringList& paths) {
    QStringList clips, others;
    for (const QString& path : paths) (isFootage(path) ? clips : others).append(path);
    if (clips.isEmpty() || !m_add->isEnabled()) return false;
    const bool isForAny = m_all->isChecked();
    const auto enter = [self = QPointer(this), character = m_atelier.needCharacter(),
                        action = isForAny ? QString() : m_action,
                        facing = isForAny ? QString() : m_facing](const Asset& asset) {
        if (!self) return;
        if (asset.frameCount < 2) return self->m_atelier.session.addAnimationFrom(asset.id);  // a picture after all
        enterOwnClip(self->m_atelier.session.orders(), asset, character, action, facing);
        self->reveal(asset.id);
    };
    for (const QString& path : std::as_const(clips)) m_atelier.takeFile(path, enter);
    m_atelier.session.importFiles(others);
    return true;
}

void Wall::takeChosen(const QStringList& paths) {
    if (!takeFiles(paths)) m_atelier.session.importFiles(paths);
}

void Wall::reveal(const QString& assetId) {
    const auto isShown = [&] {
        return std::ranges::any_of(m_model->tiles(),
                                   [&](const WallTile& tile) { return tile.entrant.asset == assetId; });
    };
    m_compared.clear();
    refresh(true);
    if (!isVisible() || isShown()) return;
    const bool isRejected = !m_atelier.session.project().generating.verdicts.value(assetId, true);
    (isRejected ? m_rejected : m_all)->setChecked(true);
    refresh(true);
}

}  // namespace cw
