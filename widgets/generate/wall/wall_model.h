#pragma once

#include "widgets/generate/wall/wall_tile.h"

#include <QAbstractListModel>

namespace cw {

class Atelier;

/// The tiles in the order in which they are shown.
class WallModel : public QAbstractListModel {
public:
    /// Which entrants are shown.
    struct Filter {
        QString action{}, facing{};  ///< empty for any
        bool showsRejected = false;
        QStringList compared{};  ///< if there are any, these ids alone, in this order
        bool isInStyle = false;  ///< their previews are as the style bible would have them
    };
    /// Of the character's entrants that are not shown.
    struct Hidden {
        int rejected = 0;
        int elsewhere = 0;  ///< they are for another action or facing
    };

    explicit WallModel(Atelier& atelier) : m_atelier(atelier) {}

    /// Best first, unless it `holdsStill`: then those that are shown keep their order, and newcomers go last.
    void refresh(const Filter& filter, bool holdsStill);
    [[nodiscard]] const QList<WallTile>& tiles() const { return m_tiles; }
    [[nodiscard]] Hidden hidden() const { return m_hidden; }
    /// -1 if it is not shown.
    [[nodiscard]] int rowOf(const QString& id) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] WallTile tileOf(const Entrant& entrant, bool isInStyle) const;
    void take(const QList<WallTile>& tiles);

    Atelier& m_atelier;
    QList<WallTile> m_tiles;
    Hidden m_hidden;
};

}  // namespace cw
