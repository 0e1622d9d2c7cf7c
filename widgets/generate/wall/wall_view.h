#pragma once

#include "widgets/generate/wall/tile_drawing.h"
#include "widgets/generate/wall/wall_model.h"

#include <QElapsedTimer>
#include <QListView>
#include <QTimer>

namespace cw {

/// The tiles, playing on one clock. Only those in sight are painted, and the clock stands while it is hidden.
class WallView : public QListView {
    Q_OBJECT
public:
    explicit WallView(WallModel& model);

    /// Refreshes the model, and keeps the artist's selection through it.
    void refresh(const WallModel::Filter& filter, bool mayHoldStill);
    void setLook(const TileLook& look);
    void select(const QString& id);

    [[nodiscard]] bool isPlaying() const { return m_clock.isValid(); }
    [[nodiscard]] bool isTicking() const { return m_timer.isActive(); }
    void setPlaying(bool isPlaying);
    /// Pauses, and moves on by whole cells of the current tile.
    void step(int cells);
    /// The cell that a row shows now.
    [[nodiscard]] int cellOf(int row) const;

    /// Null if there is none. It lasts until the next refresh.
    [[nodiscard]] const WallTile* current() const;
    [[nodiscard]] QList<WallTile> chosen() const;
    [[nodiscard]] QList<int> rowsInSight() const;

signals:
    void choiceChanged();
    /// Scrolled or resized.
    void sightChanged();
    /// The tiles may now be put in order.
    void pointerLeft();

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void currentChanged(const QModelIndex& now, const QModelIndex& before) override;

private:
    class Delegate;

    void arrange();
    void tick();
    [[nodiscard]] Time now() const;

    WallModel& m_model;
    TileLook m_look;
    bool m_isComparing = false, m_isRefreshing = false;
    bool m_hasChosen = false;  // until the artist has, the selection stays on the best
    int m_cellInStep = 0;      // of the second of two compared, where the first starts
    Time m_origin{};           // the time when m_clock started
    QElapsedTimer m_clock;
    QTimer m_timer;
    QHash<int, int> m_shownCells;  // by row
};

}  // namespace cw
