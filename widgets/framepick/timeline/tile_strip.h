#pragma once

#include "core/sprite/flaws.h"

#include <QAbstractScrollArea>

namespace cw {

/// A row of equal tiles that scrolls sideways, and paints only those in view.
class TileStrip : public QAbstractScrollArea {
    Q_OBJECT
public:
    /// `tile` includes the gap round each.
    TileStrip(QSize tile, Qt::ScrollBarPolicy scrollBar);

    /// In the viewport.
    [[nodiscard]] QRect tileRect(int index) const;
    [[nodiscard]] FrameRange tilesInView() const;
    /// Scrolls no further than it must.
    void reveal(int index);
    void centreOn(FrameRange tiles);

signals:
    void viewMoved();

protected:
    virtual void paintTile(QPainter& painter, const QRect& tile, int index) const = 0;
    [[nodiscard]] virtual QString tipFor(int index) const = 0;

    void setTileSize(QSize tile);
    void setCount(int count);
    [[nodiscard]] int count() const { return m_count; }
    /// -1 if there is none.
    [[nodiscard]] int tileAt(QPointF at) const;
    /// The tile nearest to `at`, of which there must be one.
    [[nodiscard]] int tileNear(QPointF at) const;
    [[nodiscard]] int hovered() const { return m_hovered; }

    /// Small signs in a tile's top right corner, and their meaning in words.
    static void paintFlaws(QPainter& painter, const QRect& tile, const Flaws& flaws);
    [[nodiscard]] static QStringList describe(const Flaws& flaws);
    static void paintBadge(QPainter& painter, QPoint corner, const QString& icon);
    static constexpr int badgeSide = 15;

    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QSize m_tile;
    int m_count = 0;
    int m_hovered = -1;
};

}  // namespace cw
