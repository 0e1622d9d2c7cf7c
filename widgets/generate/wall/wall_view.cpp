#include "widgets/generate/wall/wall_view.h"

#include "core/sprite/gait/gait.h"
#include "widgets/common/player.h"

#include <QEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace cw {

class WallView::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(WallView& view) : QStyledItemDelegate(&view), m_view(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return m_view.gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        TileLook look = m_view.m_look;
        look.cell = m_view.cellOf(index.row());
        look.isSelected = option.state.testFlag(QStyle::State_Selected);
        look.isFocused = option.state.testFlag(QStyle::State_HasFocus);
        look.isHovered = option.state.testFlag(QStyle::State_MouseOver);
        if (m_view.m_isComparing)
            for (const WallTile& tile : m_view.m_model.tiles())
                if (tile.isScored())
                    look.room = look.room.expandedTo(tile.appraisal->preview.cells.first().picture.size());
        painter->setFont(m_view.font());
        drawTile(*painter, option.rect, m_view.m_model.tiles().at(index.row()), look);
    }

private:
    WallView& m_view;
};

WallView::WallView(WallModel& model) : m_model(model) {
    constexpr int tickMilliseconds = 16;
    setAccessibleName(tr("Clips"));
    setModel(&model);
    setItemDelegate(new Delegate(*this));
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setContextMenuPolicy(Qt::CustomContextMenu);
    verticalScrollBar()->setStyleSheet("QScrollBar::handle:disabled { background: transparent; }");
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int, int most) { verticalScrollBar()->setEnabled(most > 0); });
    viewport()->setAttribute(Qt::WA_Hover);
    m_timer.setInterval(tickMilliseconds);
    m_timer.setTimerType(Qt::PreciseTimer);
    m_clock.start();
    connect(&m_timer, &QTimer::timeout, this, &WallView::tick);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &WallView::sightChanged);
    connect(this, &QAbstractItemView::pressed, this, [this] { m_hasChosen = true; });
}

void WallView::refresh(const WallModel::Filter& filter, bool mayHoldStill) {
    const QList<WallTile> selected = chosen();
    const QString currentId = current() ? current()->entrant.id : QString();
    const int formerRow = std::max(0, currentIndex().row());
    const bool startsComparing = !std::exchange(m_isComparing, !filter.compared.isEmpty()) && m_isComparing;
    m_hasChosen = m_hasChosen && !selected.isEmpty();
    {
        const QScopedValueRollback refreshing(m_isRefreshing, true);
        setAutoScroll(false);
        m_model.refresh(filter, mayHoldStill && underMouse());
        const QList<WallTile>& tiles = m_model.tiles();
        const int followed = m_model.rowOf(currentId),
                  near = std::min(mayHoldStill ? formerRow : 0, int(tiles.size()) - 1);
        const QModelIndex next = m_model.index(!m_hasChosen ? 0 : followed >= 0 ? followed : near);
        QItemSelection selection;
        for (const WallTile& tile : selected)
            if (const QModelIndex index = m_model.index(m_model.rowOf(tile.entrant.id)); m_hasChosen && index.isValid())
                selection.select(index, index);
        if (selection.isEmpty()) selection.select(next, next);
        selectionModel()->setCurrentIndex(next, QItemSelectionModel::NoUpdate);
        selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
        setAutoScroll(true);
        if (startsComparing) m_cellInStep = 0;
        if (startsComparing && tiles.size() == 2 && std::ranges::all_of(tiles, &WallTile::isScored)) {
            const Animation &lead = tiles[0].appraisal->preview, &other = tiles[1].appraisal->preview;
            if (lead.loops && other.loops) m_cellInStep = cellInStepWith(lead, other);
        }
    }
    arrange();
    setPlaying(isPlaying());
    emit choiceChanged();
}

void WallView::select(const QString& id) {
    const QModelIndex index = m_model.index(m_model.rowOf(id));
    if (!index.isValid()) return;
    m_hasChosen = true;
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

void WallView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QListView::selectionChanged(selected, deselected);
    if (m_isRefreshing) return;
    m_hasChosen = true;
    emit choiceChanged();
}

void WallView::currentChanged(const QModelIndex& now, const QModelIndex& before) {
    QListView::currentChanged(now, before);
    if (!m_isRefreshing) emit choiceChanged();
}

void WallView::setLook(const TileLook& look) {
    m_look = look;
    viewport()->update();
}

const WallTile* WallView::current() const {
    return currentIndex().isValid() ? &m_model.tiles().at(currentIndex().row()) : nullptr;
}

QList<WallTile> WallView::chosen() const {
    QModelIndexList indexes = selectionModel()->selectedIndexes();
    std::sort(indexes.begin(), indexes.end());
    QList<WallTile> tiles;
    for (const QModelIndex& index : std::as_const(indexes)) tiles.append(m_model.tiles().at(index.row()));
    return tiles;
}

QList<int> WallView::rowsInSight() const {
    QList<int> rows;
    if (gridSize().isEmpty()) return rows;
    const int columns = std::max(1, viewport()->width() / gridSize().width());
    const int top = verticalScrollBar()->value(), height = gridSize().height();
    const int end = std::min(((top + viewport()->height() - 1) / height + 1) * columns, int(m_model.tiles().size()));
    for (int row = top / height * columns; row < end; ++row) rows.append(row);
    return rows;
}

void WallView::arrange() {
    constexpr int leastWidth = 188,
                  pictureHeight = 164;  // logical px: four across at 1366, and a figure with its sword
    constexpr int wheelStep = 40;
    const int room = viewport()->width() - 1;  // the layout wraps a row that fills it exactly
    const int columns = m_isComparing ? 2 : std::max(1, room / leastWidth);
    const QSize size(room / columns,
                     std::max(m_isComparing ? viewport()->height() : 0, pictureHeight + captionHeight(font())));
    if (size != gridSize()) setGridSize(size);
    executeDelayedItemsLayout();
    verticalScrollBar()->setSingleStep(wheelStep);
}

void WallView::resizeEvent(QResizeEvent* event) {
    QListView::resizeEvent(event);
    arrange();
    emit sightChanged();
}

bool WallView::event(QEvent* event) {
    if (event->type() == QEvent::Show) setPlaying(isPlaying());
    if (event->type() == QEvent::Hide) m_timer.stop();
    if (event->type() == QEvent::Leave) emit pointerLeft();
    return QListView::event(event);
}

Time WallView::now() const {
    return m_origin + (isPlaying() ? Time(std::chrono::milliseconds(m_clock.elapsed())) : Time());
}

void WallView::setPlaying(bool playing) {
    if (playing && !isPlaying()) m_clock.start();
    if (!playing) {
        m_origin = now();
        m_clock.invalidate();
    }
    if (!playing || !isVisible() || std::ranges::none_of(m_model.tiles(), &WallTile::isScored)) return m_timer.stop();
    if (!m_timer.isActive()) m_timer.start();
}

void WallView::step(int cells) {
    setPlaying(false);
    const WallTile* tile = m_isComparing ? &m_model.tiles().first() : current();
    if (!tile || !tile->isScored()) return;
    const QList<Cell>& all = tile->appraisal->preview.cells;
    const qsizetype wanted = (positionAt(tile->appraisal->preview, m_origin).cell + cells + all.size()) % all.size();
    m_origin = all[wanted].duration / 2;
    for (const Cell& cell : all.first(wanted)) m_origin += cell.duration;
    viewport()->update();
}

int WallView::cellOf(int row) const {
    const WallTile &tile = m_model.tiles().at(row), &first = m_model.tiles().first();
    if (!tile.isScored()) return 0;
    const Animation& own = tile.appraisal->preview;
    if (!m_isComparing || row == 0 || !first.isScored()) return positionAt(own, now()).cell;
    // The second of two takes the first's time for a cycle, and starts on the same foot.
    const Animation& lead = first.appraisal->preview;
    const Time within = now() % (lead.length() + (lead.loops ? Time() : oneShotRest));
    Time time = fromSeconds(std::min(0.999, toSeconds(within) / toSeconds(lead.length())) * toSeconds(own.length()));
    for (const Cell& cell : own.cells.mid(0, m_cellInStep)) time += cell.duration;
    return positionAt(own, time).cell;
}

void WallView::tick() {
    for (const int row : rowsInSight())
        if (const int cell = cellOf(row); std::exchange(m_shownCells[row], cell) != cell)
            viewport()->update(pictureArea(visualRect(m_model.index(row)), font()));
}

}  // namespace cw
