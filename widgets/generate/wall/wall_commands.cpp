#include "widgets/generate/wall/wall_commands.h"

#include "core/generate/queue/order_queue.h"
#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"

#include <QPointer>

namespace cw {
namespace {

bool areRejected(const QList<WallTile>& tiles) {
    return !tiles.isEmpty() && std::ranges::all_of(tiles, [](const WallTile& tile) { return tile.verdict == false; });
}

}  // namespace

WallCommands::WallCommands(Atelier& atelier, WallView& view)
    : keep(makeAction("wall.keep", tr("Keep"), {}, {Qt::Key_K}, this)),
      reject(makeAction("wall.reject", tr("Reject"), {}, {Qt::Key_X, Qt::Key_Delete}, this)),
      edit(makeAction("wall.edit", tr("Frame-pick"), {}, {Qt::Key_Return, Qt::Key_Enter}, this)),
      cancel(makeAction("wall.cancel", tr("Cancel order"), {}, {Qt::SHIFT | Qt::Key_Delete}, this)),
      remedy(makeAction("wall.remedy", tr("Apply the remedy"), {}, {Qt::Key_R}, this)), m_atelier(atelier),
      m_view(view) {
    for (QAction* action : {keep, reject, edit, cancel, remedy}) action->setAutoRepeat(false);
    connect(keep, &QAction::triggered, this, [this] { cast(true); });
    connect(edit, &QAction::triggered, this, [this] { cast(false); });
    connect(reject, &QAction::triggered, this, &WallCommands::rejectChosen);
    connect(cancel, &QAction::triggered, this, [this] {
        for (const WallTile& tile : m_view.chosen())
            if (tile.isOnItsWay()) m_atelier.session.orders().cancel(tile.entrant.id);
    });
    connect(remedy, &QAction::triggered, this, [this] {
        if (const WallTile* tile = m_view.current(); tile && tile->reason()) emit remedyWanted(tile->reason()->remedy);
    });
    connect(&view, &QAbstractItemView::doubleClicked, edit, &QAction::trigger);
    connect(&view, &WallView::choiceChanged, this, &WallCommands::refresh);
    refresh();
}

void WallCommands::refresh() {
    const WallTile* tile = m_view.current();
    const QList<WallTile> chosen = m_view.chosen();
    const bool isEditable = m_atelier.session.hasProject() && !m_atelier.session.isReadOnly();
    const bool mayCast = isEditable && tile && tile->hasClip();
    keep->setEnabled(mayCast && !tile->problem() && !(tile->isShipped && tile->verdict == true));
    edit->setEnabled(mayCast);
    reject->setEnabled(isEditable && !std::ranges::all_of(chosen, &WallTile::isOnItsWay));
    reject->setText(areRejected(chosen) ? tr("Restore") : tile && !tile->hasClip() ? tr("Dismiss") : tr("Reject"));
    cancel->setEnabled(isEditable && std::ranges::any_of(chosen, &WallTile::isOnItsWay));
    remedy->setEnabled(isEditable && tile && tile->reason());
    if (remedy->isEnabled()) remedy->setText(labelOf(tile->reason()->remedy));
}

void WallCommands::cast(bool keeps) {
    const WallTile* tile = m_view.current();
    if (!tile || !tile->hasClip()) return;
    const Entrant entrant = tile->entrant;
    Casting casting = entrant.casting();
    casting.displaces = keeps;
    m_view.select(entrant.id);
    m_atelier.session.addAnimationFrom(entrant.asset, casting, [self = QPointer(this), keeps](const QString&) {
        // The artist may have gone elsewhere while it was cut.
        if (self && !keeps && self->m_view.isVisible()) emit self->m_atelier.editorWanted();
    });
}

void WallCommands::rejectChosen() {
    const QList<WallTile> chosen = m_view.chosen();
    const bool restores = areRejected(chosen);
    Project next = m_atelier.session.project();
    for (const WallTile& tile : chosen)
        if (!tile.isOnItsWay()) next = withRejection(std::move(next), tile.entrant, !restores);
    const QString one = restores ? tr("Restore a clip") : tr("Reject a clip");
    m_atelier.session.apply(chosen.size() == 1 ? one : restores ? tr("Restore clips") : tr("Reject clips"), next);
}

}  // namespace cw
