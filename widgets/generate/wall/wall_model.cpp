#include "widgets/generate/wall/wall_model.h"

#include "widgets/common/controls.h"
#include "widgets/generate/atelier.h"

namespace cw {

WallTile WallModel::tileOf(const Entrant& entrant, bool isInStyle) const {
    const Session& session = m_atelier.session;
    const Project& project = session.project();
    WallTile tile{.entrant = entrant, .title = entrant.name};
    if (!entrant.isOwn) {
        const Request& request = entrant.order.request;
        const Model* model = m_atelier.outfitter.catalogue().find(request.provider + ':' + request.model);
        tile.title = model ? model->label : request.model;
    }
    if (project.generating.verdicts.contains(entrant.verdictKey()))
        tile.verdict = project.generating.verdicts[entrant.verdictKey()];
    if (!tile.hasClip()) return tile;
    const AnimationEntry* take = project.animation(takeOf(project, entrant.asset, entrant.order.purpose.character));
    tile.isShipped = take && take->isShipped;
    tile.contender = contenderOf(entrant.asset, &entrant.order, project, *session.store());
    const Contender plain = tile.contender;
    if (isInStyle) tile.contender.look = gameLookOf(project, m_atelier.character());
    tile.appraisal = m_atelier.appraiser.of(tile.contender);
    // Its marks hold in any look, so it goes on playing in the one that it had.
    if (const int row = rowOf(entrant.id); !tile.appraisal && row >= 0) {
        Contender shown = m_tiles[row].contender;
        shown.look.reset();
        if (shown == plain && m_tiles[row].isScored()) tile.appraisal = m_tiles[row].appraisal;
    }
    return tile;
}

void WallModel::refresh(const Filter& filter, bool holdsStill) {
    const Session& session = m_atelier.session;
    const Project& project = session.project();
    QList<WallTile> tiles;
    m_hidden = {};
    if (!session.hasProject()) return take(tiles);
    for (const Entrant& entrant : entrantsOf(project, m_atelier.character(), session.orders(), session.assets())) {
        const bool isHere = entrant.isFor(filter.action, filter.facing);
        const bool isRejected = !project.generating.verdicts.value(entrant.verdictKey(), true);
        m_hidden.elsewhere += !isHere && !isRejected ? 1 : 0;
        m_hidden.rejected += isHere && isRejected ? 1 : 0;
        if (isHere && (!isRejected || filter.showsRejected) &&
            (filter.compared.isEmpty() || filter.compared.contains(entrant.id)))
            tiles.append(tileOf(entrant, filter.isInStyle));
    }
    std::ranges::stable_sort(tiles, std::greater(), &WallTile::rank);
    QHash<QString, qsizetype> rows;
    if (holdsStill)
        for (const WallTile& tile : std::as_const(m_tiles)) rows.insert(tile.entrant.id, rows.size());
    for (const QString& id : filter.compared) rows[id] = filter.compared.indexOf(id);
    std::ranges::stable_sort(tiles, {}, [&](const WallTile& tile) { return rows.value(tile.entrant.id, rows.size()); });
    take(tiles);
}

/// Rows come and go at the end, and all are then changed: a reset would lose the place that the view is scrolled to.
void WallModel::take(const QList<WallTile>& tiles) {
    const int before = int(m_tiles.size()), after = int(tiles.size());
    if (after > before) beginInsertRows({}, before, after - 1);
    if (after < before) beginRemoveRows({}, after, before - 1);
    m_tiles = tiles;
    if (after > before) endInsertRows();
    if (after < before) endRemoveRows();
    if (after > 0) emit dataChanged(index(0), index(after - 1));
}

int WallModel::rowOf(const QString& id) const {
    const auto found = std::ranges::find(m_tiles, id, [](const WallTile& tile) { return tile.entrant.id; });
    return found == m_tiles.end() ? -1 : int(found - m_tiles.begin());
}

int WallModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : int(m_tiles.size());
}

QVariant WallModel::data(const QModelIndex& index, int role) const {
    const WallTile& tile = m_tiles.at(index.row());
    if (role == Qt::AccessibleTextRole) return tile.description();
    return role == Qt::ToolTipRole ? plainTip(tile.description()) : QVariant();
}

}  // namespace cw
