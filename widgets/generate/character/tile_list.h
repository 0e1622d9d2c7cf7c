#pragma once

#include <QListWidget>

namespace cw {

class Atelier;

struct PictureTile {
    QString key{};    ///< stays the same while the rest changes
    QString asset{};  ///< its picture, if it has one yet
    QString caption{};
    QString note{};  ///< why it has no picture, or what else there is to say
    QString icon{};  ///< in its corner, or in the picture's place
    bool isMirrored = false;
    bool isDimmed = false;
    QString heading{};  ///< above it, in a column

    bool operator==(const PictureTile&) const = default;
};

/// A row or a column of small pictures, of which one is current.
class TileList : public QListWidget {
    Q_OBJECT
public:
    /// `side` is that of a picture, in px.
    TileList(Atelier& atelier, const QString& name, Flow flow, int side);

    /// The current one stays so if it is still there.
    void present(const QList<PictureTile>& tiles);
    void choose(const QString& key);
    [[nodiscard]] const QList<PictureTile>& tiles() const { return m_tiles; }
    [[nodiscard]] PictureTile current() const { return m_tiles.value(currentRow()); }

signals:
    /// By the artist.
    void chosen();

private:
    QList<PictureTile> m_tiles;
    bool m_isFilling = false;
};

}  // namespace cw
