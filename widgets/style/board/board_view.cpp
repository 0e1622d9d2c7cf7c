#include "widgets/style/board/board_view.h"

#include "widgets/common/canvas/drawing.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/style/board/board_drawing.h"
#include "widgets/style/board/curator.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

namespace cw {

BoardView::BoardView(Curator& curator) : m_curator(curator) {
    setAccessibleName(tr("Board"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    // A bar that came and went would change the rows, and so whether it is needed.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&curator, &Curator::boardChanged, this, &BoardView::hang);
    connect(&curator, &Curator::choiceChanged, this, [this] {
        const Exhibit* chosen = m_curator.chosen();
        if (chosen && std::exchange(m_revealed, chosen->key) != chosen->key) revealChosen();
        setAccessibleDescription(chosen ? chosen->group + ", " + chosen->name + ' ' + aspectsOf(*chosen) : QString());
        viewport()->update();
    });
}

void BoardView::setLook(const BoardLook& look) {
    const BoardLook before = std::exchange(m_look, look);
    hang();
    if (look.view != before.view || look.filter != before.filter) revealChosen();
}

void BoardView::setZoom(std::optional<double> zoom) {
    m_chosenZooms[int(m_look.view)] = zoom;
    hang();
    revealChosen();
}

void BoardView::zoomBy(int steps) {
    constexpr int leastRung = -7, mostRung = 31;  // an eighth, and 32 times
    if (steps == 0) return;
    const int rung =
        std::clamp((m_zoom >= 1 ? qRound(m_zoom) - 1 : 1 - qRound(1 / m_zoom)) + steps, leastRung, mostRung);
    setZoom(rung >= 0 ? rung + 1 : 1.0 / (1 - rung));
}

void BoardView::hang() {
    const StyleBoard& board = m_curator.board();
    m_ratio = devicePixelRatioF();
    const QSize size = viewport()->size() * m_ratio;
    HangingRoom room{size.width(), 1, qRound(fontMetrics().height() * m_ratio)};
    const std::optional<double> chosen = m_chosenZooms[int(m_look.view)];
    room.zoom = chosen ? *chosen : fittingZoom(board, m_look, room, size.height());
    m_hanging = hangingOf(board, m_look, room);
    const auto range = [&](QScrollBar& bar, int whole, int shown) {
        bar.setRange(0, std::max(0, whole - shown));
        bar.setPageStep(shown);
        bar.setSingleStep(2 * room.unit);
    };
    range(*horizontalScrollBar(), m_hanging.size.width(), size.width());
    range(*verticalScrollBar(), m_hanging.size.height(), size.height());
    viewport()->update();
    m_zoom = room.zoom;
    emit zoomChanged(m_zoom);
    emit sceneChanged(!board.scene.isNull());
}

QPoint BoardView::scrolled() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

const Hanging::Spot* BoardView::spotOf(const Exhibit* exhibit) const {
    return exhibit ? m_hanging.spotOf(exhibit - m_curator.board().exhibits.constData()) : nullptr;
}

std::optional<QPoint> BoardView::placeOf(const QString& key) const {
    const Hanging::Spot* spot = spotOf(m_curator.board().exhibit(key));
    return spot ? std::optional((spot->pivot - scrolled()) / m_ratio) : std::nullopt;
}

void BoardView::revealChosen() {
    const Hanging::Spot* spot = spotOf(m_curator.chosen());
    if (!spot) return;
    const int margin = verticalScrollBar()->singleStep();
    const auto reveal = [&](QScrollBar& bar, int first, int last) {
        bar.setValue(std::max(std::min(bar.value(), first - margin), last - bar.pageStep()));
    };
    reveal(*horizontalScrollBar(), spot->area.left(), spot->area.right());
    reveal(*verticalScrollBar(), spot->area.top(), spot->area.bottom());
}

const Exhibit* BoardView::exhibitAt(QPointF place) const {
    const Hanging::Spot* spot = m_hanging.spotAt((place * m_ratio).toPoint() + scrolled());
    return spot ? &m_curator.board().exhibits[spot->exhibit] : nullptr;
}

void BoardView::paintEvent(QPaintEvent*) {
    // Qt 6.4 sends no event when the display ratio changes, but it does paint again.
    if (m_ratio != devicePixelRatioF()) hang();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colours().well);
    if (m_hanging.rows.isEmpty() && m_look.filter == BoardLook::Filter::Strays && m_curator.isSettled()) {
        painter.setPen(colours().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("Nothing strays."));
    }
    useScreenPixels(painter);
    painter.translate(-scrolled());
    drawBoard(painter, {m_zoom, {}, {scrolled(), viewport()->size() * m_ratio}, m_ratio}, m_curator.board(), m_hanging,
              m_look, m_curator.chosen());
}

void BoardView::resizeEvent(QResizeEvent*) {
    hang();
}

void BoardView::mousePressEvent(QMouseEvent* event) {
    const Exhibit* exhibit = exhibitAt(event->position());
    if (!exhibit) return;
    // It stays under the pointer, for a second click.
    m_revealed = exhibit->key;
    m_curator.choose(exhibit->key);
}

void BoardView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Exhibit* exhibit = exhibitAt(event->position()); exhibit && exhibit == m_curator.chosen()) emit opened();
}

void BoardView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) return QAbstractScrollArea::wheelEvent(event);
    m_wheelRest += event->angleDelta().y();
    zoomBy(m_wheelRest / QWheelEvent::DefaultDeltasPerStep);
    m_wheelRest %= QWheelEvent::DefaultDeltasPerStep;
}

const Hanging::Spot* BoardView::spotAfterKey(int key) const {
    QList<const Hanging::Spot*> spots;
    for (const Hanging::Row& row : m_hanging.rows)
        for (const Hanging::Spot& spot : row.spots) spots.append(&spot);
    const Hanging::Spot* from = spotOf(m_curator.chosen());
    if (!from || key == Qt::Key_Home) return spots.value(0);
    if (key == Qt::Key_End) return spots.last();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        return spots.value(spots.indexOf(from) + (key == Qt::Key_Left ? -1 : 1));
    const int way = key == Qt::Key_Up ? -1 : 1;
    spots.removeIf([&](const Hanging::Spot* spot) { return (spot->pivot.y() - from->pivot.y()) * way <= 0; });
    const auto distanceTo = [&](const Hanging::Spot* spot) {
        return std::pair(std::abs(spot->pivot.y() - from->pivot.y()), std::abs(spot->pivot.x() - from->pivot.x()));
    };
    return spots.isEmpty() ? nullptr : std::ranges::min(spots, {}, distanceTo);
}

void BoardView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) return emit opened();
    if (!QList<int>{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End}.contains(key))
        return QAbstractScrollArea::keyPressEvent(event);
    if (const Hanging::Spot* spot = spotAfterKey(key)) m_curator.choose(m_curator.board().exhibits[spot->exhibit].key);
}

bool BoardView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QStringList lines;
    if (const Exhibit* exhibit = exhibitAt(help->pos())) {
        lines.append(exhibit->group + ", " + exhibit->name);
        for (const Remark& remark : exhibit->remarks) lines.append(remark.text);
    }
    QToolTip::showText(help->globalPos(), lines.isEmpty() ? QString() : plainTip(lines.join('\n')), this);
    return true;
}

}  // namespace cw
