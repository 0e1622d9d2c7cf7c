#include "widgets/storyboard/plan/board_view.h"

#include "core/story/hand_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/shot_commands.h"
#include "widgets/storyboard/story_courier.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>
#include <QToolTip>

namespace cw {
namespace {

bool isForBoard(const QKeyEvent& press) {
    constexpr std::array keys{Qt::Key_Left, Qt::Key_Right,  Qt::Key_Up,       Qt::Key_Down,  Qt::Key_Home,
                              Qt::Key_End,  Qt::Key_PageUp, Qt::Key_PageDown, Qt::Key_Escape};
    return !(press.modifiers() & ~(Qt::ShiftModifier | Qt::KeypadModifier)) &&
           std::ranges::count(keys, Qt::Key(press.key())) > 0;
}

}  // namespace

ShotBoard::ShotBoard(ShotCommands& commands, StoryCourier& courier, QWidget* parent)
    : QAbstractScrollArea(parent), m_commands(commands), m_courier(courier), m_director(commands.director),
      m_pictures(m_director) {
    constexpr int lineStep = 36;  // px
    setAccessibleName(tr("Shots"));
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    verticalScrollBar()->setSingleStep(lineStep);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->setMouseTracking(true);
    addLocalActions(*this, {commands.add, commands.duplicate, commands.remove, commands.earlier, commands.later,
                            commands.selectAll, commands.open, commands.sketch});

    m_edge.callOnTimeout(this, &ShotBoard::scrollAtEdge);
    connect(&m_director, &Director::changed, this, &ShotBoard::arrange);
    connect(&m_director, &Director::selectionChanged, this, &ShotBoard::followSelection);
    connect(&courier, &StoryCourier::changed, this, &ShotBoard::followOrders);
    connect(&m_pictures, &ShotThumbnails::changed, viewport(), qOverload<>(&QWidget::update));
    for (const QAction* move : {commands.earlier, commands.later})
        connect(move, &QAction::triggered, this, [this] { reveal(m_director.currentIndex()); });
}

void ShotBoard::setTileWidth(int width) {
    width = std::clamp(width, leastTileWidth, mostTileWidth);
    if (std::exchange(m_tileWidth, width) == width) return;
    arrange();
    reveal(m_director.currentIndex());
    emit tileWidthChanged(width);
}

QRect ShotBoard::tileOf(int index) const {
    return m_layout.tiles.value(index).translated(-onBoard({}));
}

QString ShotBoard::stateOf(const StoryShot& shot) const {
    if (m_orders.contains(shot.id)) return m_orders[shot.id].first;
    return shot.hasLeftScript ? tr("No longer in the script") : QString();
}

QPoint ShotBoard::onBoard(QPoint inViewport) const {
    return inViewport + QPoint(0, verticalScrollBar()->value());
}

void ShotBoard::arrange() {
    if (!isVisible()) return;
    // Room is always left for the scroll bar, or its coming would change the columns that called for it.
    m_layout =
        TileLayout(m_director.board(), width() - verticalScrollBar()->sizeHint().width(), m_tileWidth, captionHeight());
    if (m_layout.tiles.isEmpty()) endDrag();
    verticalScrollBar()->setRange(0, std::max(0, m_layout.height - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void ShotBoard::followSelection() {
    if (!isVisible()) return;
    const QStringList ids = m_director.selection();
    m_selected = {ids.begin(), ids.end()};
    if (ids.size() == 1) m_anchor = ids.first();
    if (const StoryShot* shot = m_director.currentShot())
        setAccessibleDescription(tr("Shot %1. %2").arg(m_director.currentIndex() + 1).arg(shot->action));
    // A tile must not slip from under the pointer.
    if (m_hand == Hand::Idle) reveal(m_director.currentIndex());
    viewport()->update();
}

void ShotBoard::followOrders() {
    decltype(m_orders) orders;
    for (const Order& order : m_courier.awaited())
        if (!order.hasEnded() || !orders.contains(shotIdOf(order)) || orders[shotIdOf(order)].second)
            orders[shotIdOf(order)] = {order.results.isEmpty() ? storyStateOf(order) : tr("A rewrite is waiting"),
                                       order.hasEnded() || order.state == Order::State::Paused};
    if (std::exchange(m_orders, orders) != orders) viewport()->update();
}

void ShotBoard::reveal(int index) {
    constexpr int above = 48, below = 14;  // px; the former shows a scene's heading too
    if (index < 0 || index >= m_layout.tiles.size()) return;
    const QRect& tile = m_layout.tiles[index];
    QScrollBar* bar = verticalScrollBar();
    bar->setValue(std::min(std::max(bar->value(), tile.bottom() + below - viewport()->height()), tile.top() - above));
}

void ShotBoard::choose(int index, Qt::KeyboardModifiers modifiers) {
    const Storyboard& board = m_director.board();
    const QString id = board.shots[index].id;
    QStringList ids = modifiers.testFlag(Qt::ControlModifier) ? m_director.selection() : QStringList();
    if (const int anchor = board.indexOf(m_anchor); modifiers.testFlag(Qt::ShiftModifier) && anchor >= 0) {
        for (int each = std::min(anchor, index); each <= std::max(anchor, index); ++each) ids << board.shots[each].id;
    } else if (ids.size() > 1 && ids.removeOne(id)) {
        return m_director.select(ids, m_director.current() == id ? ids.last() : m_director.current());
    } else {
        m_anchor = id;
    }
    m_director.select(ids, id);
}

bool ShotBoard::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isForBoard(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QAbstractScrollArea::event(event);
}

bool ShotBoard::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave && std::exchange(m_isOverSpare, false)) viewport()->update();
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int index = m_layout.tileAt(onBoard(help->pos()));
    const StoryShot shot = m_director.board().shots.value(index);
    const QString words = (shot.action + '\n' + typedDialogue(shot.dialogue)).trimmed();
    QToolTip::showText(help->globalPos(), words.isEmpty() ? words : plainTip(words), viewport(), tileOf(index));
    return true;
}

void ShotBoard::showEvent(QShowEvent*) {
    arrange();
    followSelection();
}

void ShotBoard::resizeEvent(QResizeEvent* event) {
    const int first = m_layout.firstReaching(onBoard({}).y());
    const int before = tileOf(first).top();
    arrange();
    // The shots in view stay in view, though the columns change.
    if (event->size().width() != event->oldSize().width() && verticalScrollBar()->value() > 0)
        verticalScrollBar()->setValue(m_layout.tiles.value(first).top() - before);
}

void ShotBoard::keyPressEvent(QKeyEvent* event) {
    const int now = m_director.currentIndex(), last = int(m_layout.tiles.size()) - 1;
    if (!isForBoard(*event) || now < 0) return event->ignore();
    const auto aPageAway = [&](int way) {
        return m_layout.tileNear(m_layout.tiles[now].center() + QPoint(0, way * viewport()->height()));
    };
    const int key = event->key();
    if (m_hand != Hand::Idle) return key == Qt::Key_Escape ? endDrag() : void();
    const QHash<int, int> targets{{Qt::Key_Left, now - 1},
                                  {Qt::Key_Right, now + 1},
                                  {Qt::Key_Up, m_layout.tileBeyond(now, false)},
                                  {Qt::Key_Down, m_layout.tileBeyond(now, true)},
                                  {Qt::Key_PageUp, aPageAway(-1)},
                                  {Qt::Key_PageDown, aPageAway(1)},
                                  {Qt::Key_Home, 0},
                                  {Qt::Key_End, last}};
    choose(std::clamp(targets.value(key, now), 0, last), event->modifiers());
    reveal(m_director.currentIndex());
}

void ShotBoard::mousePressEvent(QMouseEvent* event) {
    if (m_hand != Hand::Idle) return endDrag();
    const QPoint place = onBoard(event->position().toPoint());
    const bool isLeft = event->button() == Qt::LeftButton;
    const QList<StoryShot> shots = m_director.board().shots;
    if (const int index = m_layout.tileAt(place); index >= 0) {
        m_hand = Hand::Pressed;
        m_pressed = m_pointer = event->position().toPoint();
        const bool adds = isLeft && event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier);
        // The others stay selected for a drag or the menu.
        if (!adds && m_selected.contains(shots[index].id))
            m_director.select(m_director.selection(), shots[index].id);
        else
            choose(index, event->modifiers());
        if (!isLeft || adds) m_hand = Hand::Idle;
    } else if (isLeft && m_layout.spare.contains(place) && !shots.isEmpty()) {
        m_director.select({shots.last().id});
        m_commands.add->trigger();
    }
    for (const TileLayout::Run& run : QList(m_layout.runs)) {
        if (!run.heading.contains(place) || run.end > shots.size()) continue;
        QStringList ids;
        for (int index = run.first; index < run.end; ++index) ids.append(shots[index].id);
        m_director.select(ids);
    }
}

void ShotBoard::mouseMoveEvent(QMouseEvent* event) {
    constexpr int edgeTick = 16;  // ms
    m_pointer = event->position().toPoint();
    if (m_hand == Hand::Pressed && !m_director.session.isReadOnly() &&
        (m_pointer - m_pressed).manhattanLength() >= QApplication::startDragDistance()) {
        m_hand = Hand::Dragging;
        viewport()->setCursor(Qt::ClosedHandCursor);
        m_edge.start(edgeTick);
    }
    const bool isOverSpare = m_hand == Hand::Idle && m_layout.spare.contains(onBoard(m_pointer));
    if (std::exchange(m_isOverSpare, isOverSpare) != isOverSpare || m_hand == Hand::Dragging) viewport()->update();
}

void ShotBoard::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const Hand hand = m_hand;
    endDrag();
    if (hand == Hand::Pressed) m_director.select({m_director.current()});
    if (hand != Hand::Dragging) return;
    const TileLayout::Gap gap = m_layout.gapNear(onBoard(event->position().toPoint()));
    m_director.apply(tr("Move shots"),
                     withShotsDropped(m_director.board(), m_director.selection(), gap.index, gap.scene));
}

void ShotBoard::mouseDoubleClickEvent(QMouseEvent* event) {
    const int index = m_layout.tileAt(onBoard(event->position().toPoint()));
    // A double click on the spare place has added the shot that is now there.
    if (event->button() == Qt::LeftButton && !event->modifiers() && index >= 0 && !m_isOverSpare &&
        index == m_director.currentIndex())
        m_commands.open->trigger();
    else
        mousePressEvent(event);
}

void ShotBoard::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (QAction* action : m_commands.shotMenu()) action ? menu->addAction(action) : void(menu->addSeparator());
    menu->popup(event->reason() == QContextMenuEvent::Mouse
                    ? event->globalPos()
                    : viewport()->mapToGlobal(tileOf(m_director.currentIndex()).center()));
}

void ShotBoard::wheelEvent(QWheelEvent* event) {
    constexpr int eighthsAPixel = 4;  // of a degree
    if (!event->modifiers().testFlag(Qt::ControlModifier)) return QAbstractScrollArea::wheelEvent(event);
    setTileWidth(m_tileWidth + event->angleDelta().y() / eighthsAPixel);
}

void ShotBoard::endDrag() {
    m_hand = Hand::Idle;
    m_edge.stop();
    viewport()->unsetCursor();
    viewport()->update();
}

void ShotBoard::scrollAtEdge() {
    constexpr int edge = 40;  // px
    const int depth = m_pointer.y() - std::clamp(m_pointer.y(), edge, std::max(edge, viewport()->height() - edge));
    verticalScrollBar()->setValue(verticalScrollBar()->value() + depth / 2);
}

}  // namespace cw
