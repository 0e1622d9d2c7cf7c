#pragma once

#include "widgets/generate/moves/move_card.h"

#include <QElapsedTimer>
#include <QTableWidget>

namespace cw {

/// A card for each action and direction, with its best candidate playing. An action's directions stand side by side.
class MoveGrid : public QTableWidget {
    Q_OBJECT
public:
    MoveGrid();

    /// Action by action, each with the same directions.
    void setCards(const QList<MoveCard>& cards);

signals:
    void chosen(const cw::MoveCard& card);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    class Painter;

    void layOut();
    void choose(const QModelIndex& index);
    /// Null for a place that the last row leaves empty.
    [[nodiscard]] const MoveCard* cardAt(const QModelIndex& index) const;

    QList<MoveCard> m_cards;
    QElapsedTimer m_clock;
    QTimer m_ticker;
};

}  // namespace cw
