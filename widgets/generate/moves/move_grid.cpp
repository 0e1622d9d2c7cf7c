#include "widgets/generate/moves/move_grid.h"

#include "widgets/common/controls.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cw {
namespace {

constexpr int gap = 4;  // px on each side of a card

}  // namespace

class MoveGrid::Painter : public QStyledItemDelegate {
public:
    explicit Painter(MoveGrid& grid) : QStyledItemDelegate(&grid), m_grid(grid) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (const MoveCard* card = m_grid.cardAt(index))
            card->paint(*painter, option.rect.adjusted(gap, gap, -gap, -gap),
                        std::chrono::milliseconds(m_grid.m_clock.elapsed()), option.state);
    }

private:
    MoveGrid& m_grid;
};

MoveGrid::MoveGrid() {
    constexpr std::chrono::milliseconds tick(33);  // clips have 24 to 30 frames a second
    setAccessibleName(tr("Actions and directions"));
    setItemDelegate(new Painter(*this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    horizontalHeader()->hide();
    verticalHeader()->hide();
    m_clock.start();
    m_ticker.setInterval(tick);
    m_ticker.callOnTimeout(this, [this] {
        for (int place = 0; place < m_cards.size(); ++place)
            if (m_cards[place].best) update(model()->index(place / columnCount(), place % columnCount()));
    });
    connect(this, &MoveGrid::clicked, this, &MoveGrid::choose);
}

void MoveGrid::setCards(const QList<MoveCard>& cards) {
    m_cards = cards;
    layOut();
}

void MoveGrid::layOut() {
    const int line = fontMetrics().height();
    const int leastWidth = 10 * line, mostWidth = 16 * line, leastHeight = 12 * line, mostHeight = 17 * line;
    const int count = int(m_cards.size());
    const int directions = std::max(1, int(std::ranges::count_if(m_cards, [this](const MoveCard& card) {
                                        return card.move.action == m_cards.first().move.action;
                                    })));
    // The scroll bar's room is always left, or its coming would change the layout that brought it.
    const QSize room = size() - QSize(verticalScrollBar()->sizeHint().width(), 0);
    const int mostActions = std::max(1, room.width() / leastWidth / directions),
              actions = std::max(1, count / directions);
    const int rows = (actions + mostActions - 1) / mostActions;
    const int columns = directions * ((actions + rows - 1) / rows);
    setColumnCount(columns);
    setRowCount((count + columns - 1) / columns);
    horizontalHeader()->setDefaultSectionSize(std::clamp(room.width() / columns, leastWidth, mostWidth));
    verticalHeader()->setDefaultSectionSize(std::clamp(room.height() / rows, leastHeight, mostHeight));

    for (int place = 0; place < rowCount() * columns; ++place) {
        const int row = place / columns, column = place % columns;
        if (!item(row, column)) setItem(row, column, new QTableWidgetItem);
        QTableWidgetItem& cell = *item(row, column);
        const MoveCard card = m_cards.value(place);
        const QString next = card.hasStill ? tr("Click to see its candidates.") : tr("Click to give it a still.");
        cell.setFlags(place < count ? Qt::ItemIsEnabled : Qt::NoItemFlags);
        cell.setData(Qt::AccessibleTextRole, card.spoken());
        cell.setToolTip(place < count ? plainTip(card.spoken() + '\n' + next) : QString());
    }
    viewport()->update();
}

const MoveCard* MoveGrid::cardAt(const QModelIndex& index) const {
    const int place = index.row() * columnCount() + index.column();
    return index.isValid() && place < m_cards.size() ? &m_cards[place] : nullptr;
}

void MoveGrid::choose(const QModelIndex& index) {
    if (const MoveCard* card = cardAt(index)) emit chosen(MoveCard(*card));
}

void MoveGrid::resizeEvent(QResizeEvent* event) {
    layOut();
    QTableWidget::resizeEvent(event);
}

void MoveGrid::keyPressEvent(QKeyEvent* event) {
    if (QList<int>{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}.contains(event->key())) return choose(currentIndex());
    QTableWidget::keyPressEvent(event);
}

void MoveGrid::showEvent(QShowEvent*) {
    m_ticker.start();
}

void MoveGrid::hideEvent(QHideEvent*) {
    m_ticker.stop();
}

}  // namespace cw
