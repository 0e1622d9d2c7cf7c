#include "widgets/storyboard/cut/lane_view.h"

#include "core/project/edits.h"
#include "core/story/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/cut/cut_commands.h"
#include "widgets/storyboard/cut/film_player.h"

#include <QHelpEvent>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

namespace cw::cutting {
namespace {

using Kind = InHand::Kind;
using Part = Spot::Part;
using Grip = Spot::Grip;

constexpr double widestFrame = 48, zoomStep = 1.5;  // px, and times
constexpr double spareWidth = 48;                   // px after the film, in which its end can be pulled out

}  // namespace

LaneView::LaneView(const CutParts& parts)
    : m_parts(parts), m_cutter(parts.cutter), m_director(m_cutter.director), m_lanes(m_cutter),
      m_pictures(m_cutter, parts.player), m_space(*this) {
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(130);
    setAcceptDrops(true);
    setProperty("dropEndings", soundEndings());
    viewport()->setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()}) bar->setSingleStep(24);

    const auto repaint = [this] { viewport()->update(); };
    connect(&m_cutter, &Cutter::changed, this, &LaneView::follow);
    connect(&m_cutter, &Cutter::inHandChanged, this, &LaneView::revealLane);
    connect(&m_director, &Director::playheadChanged, this, &LaneView::revealPlayhead);
    connect(&m_director, &Director::selectionChanged, this, repaint);
    connect(&m_pictures, &ShotPictures::changed, this, repaint);
    connect(&m_cutter.session, &Session::projectReplaced, this, [this] {
        m_zoom = Zoom::First;
        endDrag();
    });
    connect(&m_edgeTimer, &QTimer::timeout, this, &LaneView::scrollAtEdge);
    const auto zoomAtPlayhead = [this](double factor) {
        zoomBy(factor, std::clamp<double>(m_lanes.xOf(m_director.playhead()), Lanes::namesWidth, m_lanes.size.width()));
    };
    connect(parts.commands.zoomIn, &QAction::triggered, this, [zoomAtPlayhead] { zoomAtPlayhead(zoomStep); });
    connect(parts.commands.zoomOut, &QAction::triggered, this, [zoomAtPlayhead] { zoomAtPlayhead(1 / zoomStep); });
    connect(parts.commands.zoomToFit, &QAction::triggered, this, [this] {
        m_zoom = Zoom::Fitted;
        arrange();
    });
}

void LaneView::follow() {
    // An undo, a key or a result from a provider has changed the board under the mouse.
    if (m_drag && !m_drag->isPan && (m_drag->made != m_cutter.board() || !m_cutter.isActive())) endDrag();
    if (!m_cutter.isActive()) return;
    const bool isFirstSight = m_lanes.size.isEmpty() || !viewport()->isVisible();
    arrange();
    if (isFirstSight) revealPlayhead();
}

double LaneView::fittingPitch() const {
    const double room = std::max(1.0, m_lanes.size.width() - Lanes::namesWidth - Lanes::margin - spareWidth);
    return std::min(widestFrame, room / std::max(1, m_director.film().frameCount()));
}

void LaneView::arrange() {
    constexpr double leastSecond = 32;  // px, at first sight: a long film then scrolls, and its shots can be told apart
    if (!m_cutter.isActive()) return;
    const QScopedValueRollback arranging(m_isArranging, true);
    m_lanes.size = viewport()->size();
    if (m_zoom != Zoom::Chosen && !m_drag)
        m_lanes.pitch = std::max(fittingPitch(), m_zoom == Zoom::First ? leastSecond / m_cutter.board().rate : 0);
    const double frames = m_director.film().frameCount();
    m_lanes.pitch =
        std::min(m_lanes.pitch, std::numeric_limits<int>::max() / (2 * frames + 1));  // a scroll bar's reach
    const int room = m_lanes.size.width() - Lanes::namesWidth - Lanes::margin;
    const double most = std::max(0.0, std::round(frames * m_lanes.pitch + spareWidth - room));
    // In a drag the view must not slip from under the mouse as the film shrinks.
    if (!m_drag || m_drag->isPan) m_lanes.left = std::clamp(m_lanes.left, 0.0, most);
    horizontalScrollBar()->setRange(0, int(most));
    horizontalScrollBar()->setPageStep(room);
    horizontalScrollBar()->setValue(int(m_lanes.left));
    verticalScrollBar()->setRange(0, std::max(0, m_lanes.height() - m_lanes.size.height()));
    verticalScrollBar()->setPageStep(m_lanes.size.height());
    m_lanes.top = verticalScrollBar()->value();
    viewport()->update();
    emit viewChanged();
}

void LaneView::scrollTo(double left) {
    m_lanes.left = std::round(left);
    arrange();
}

void LaneView::scrollContentsBy(int across, int) {
    if (!m_isArranging) scrollTo(across == 0 ? m_lanes.left : horizontalScrollBar()->value());
}

void LaneView::zoomBy(double factor, double x) {
    if (m_drag) return;
    const double frame = m_lanes.frameAt(x), least = fittingPitch();
    m_lanes.pitch = std::clamp(m_lanes.pitch * factor, std::min(least, m_lanes.pitch), widestFrame);
    m_zoom = m_lanes.pitch == least ? Zoom::Fitted : Zoom::Chosen;
    scrollTo(m_lanes.left + m_lanes.xOf(frame) - x);
}

void LaneView::revealPlayhead() {
    if (!m_cutter.isActive()) return;
    viewport()->update();
    const double x = m_lanes.xOf(m_director.playhead()), room = m_lanes.size.width() - Lanes::namesWidth;
    if (m_drag || (x >= Lanes::namesWidth && x < m_lanes.size.width() - Lanes::margin)) return;
    // It turns the page, and leaves most of the view for where the playhead is going.
    constexpr double behind = 0.1;
    scrollTo(m_lanes.left + x - Lanes::namesWidth - room * (x < Lanes::namesWidth ? 1 - behind : behind));
}

void LaneView::revealLane() {
    viewport()->update();
    if (m_drag || !m_cutter.isActive()) return;
    const int track = m_cutter.trackIndex();
    const QRect lane = track >= 0                              ? m_lanes.trackLane(track)
                       : m_cutter.inHand().kind == Kind::Event ? m_lanes.eventLane()
                                                               : m_lanes.shotLane();
    verticalScrollBar()->setValue(m_lanes.top + std::min(0, lane.top() - Lanes::rulerHeight) +
                                  std::max(0, lane.bottom() + 1 - m_lanes.size.height()));
}

void LaneView::resizeEvent(QResizeEvent*) {
    arrange();
}

void LaneView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    m_pointing.hasKeyboard = hasFocus();
    if (m_cutter.isActive()) paintLanes(painter, m_lanes, m_pictures, m_pointing);
}

void LaneView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    const QPoint turn = event->angleDelta();
    const QPoint pixels = event->pixelDelta().isNull() ? turn : event->pixelDelta();
    if (std::abs(turn.x()) > std::abs(turn.y()))
        scrollTo(m_lanes.left - pixels.x());
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        scrollTo(m_lanes.left - pixels.y());
    else if (event->position().x() < Lanes::namesWidth)
        verticalScrollBar()->setValue(m_lanes.top - turn.y() / 3);
    else
        zoomBy(std::pow(zoomStep, turn.y() / notch / 2), event->position().x());
}

void LaneView::hover(const Spot& spot) {
    const bool isEnd = spot.grip == Grip::Start || spot.grip == Grip::End;
    const bool isControl = spot.grip != Grip::Body || spot.part == Part::Mute || spot.part == Part::Volume ||
                           (spot.part == Part::Event && !spot.id.isEmpty());
    viewport()->setCursor(isEnd ? Qt::SizeHorCursor : isControl ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (std::exchange(m_pointing.hovered, spot) != spot) viewport()->update();
}

QString LaneView::tipFor(const Spot& spot) const {
    const Storyboard& board = m_cutter.board();
    if (spot.grip == Grip::FadeIn) return tr("Drag to fade in");
    if (spot.grip == Grip::FadeOut) return tr("Drag to fade out");
    if (spot.grip != Grip::Body) return tr("Drag to trim");
    switch (spot.part) {
    case Part::Shot:
        return tr("Shot %1. %2")
            .arg(QString::number(spot.index + 1), board.shots[spot.index].action.left(300))
            .trimmed();
    case Part::Words:
        return tr("Double-click to write subtitles");
    case Part::Event:
        return spot.id;
    case Part::Mute:
        return tr("Mute the track");
    case Part::Volume:
        return tr("Volume: %1%").arg(qRound(100 * board.sound.tracks[spot.index].volume));
    case Part::Cue:
        return m_cutter.soundOf(spot.id).problem.isEmpty() ? findCue(board, spot.id)->name
                                                           : m_cutter.soundOf(spot.id).problem;
    default:
        return {};
    }
}

bool LaneView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave || event->type() == QEvent::DragLeave) {
        if (!m_drag) m_pointing = {};
        viewport()->update();
    }
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = tipFor(m_lanes.spotAt(help->pos()));
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTip(tip), viewport());
    return true;
}

int LaneView::frameUnder(double x) const {
    return int(std::clamp(m_lanes.frameAt(x), 0.0, std::max(0.0, m_director.film().frameCount() - 1.0)));
}

QString LaneView::trackFor(const Spot& spot) const {
    if (spot.part == Part::Spare) return newId();
    const bool isOnTrack = spot.part >= Part::Track;
    return isOnTrack ? m_cutter.board().sound.tracks[spot.index].id : QString();
}

void LaneView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Spot spot = m_lanes.spotAt(event->position());
    const bool isInLane = event->position().x() >= Lanes::namesWidth && event->button() == Qt::LeftButton;
    if (isInLane && spot.part == Part::Words) return emit wordsWanted();
    if (isInLane && spot.part == Part::Cue && spot.grip == Grip::Body) return m_parts.commands.hear->trigger();
    if (isInLane && (spot.part == Part::Track || spot.part == Part::Spare) && m_cutter.isEditable())
        return m_cutter.addChip({}, trackFor(spot), frameUnder(event->position().x()));
    mousePressEvent(event);
}

void LaneView::contextMenuEvent(QContextMenuEvent* event) {
    if (m_drag) return;
    const CutCommands& commands = m_parts.commands;
    if (event->reason() == QContextMenuEvent::Mouse) {
        const Spot spot = m_lanes.spotAt(event->pos());
        takeUp(spot, event->pos());
        // The menu's edits happen at the playhead.
        if (event->pos().x() >= Lanes::namesWidth) m_parts.player.showFrame(frameUnder(event->pos().x()));
        if (spot.part == Part::Spare) m_cutter.takeUp({});
    }
    const Kind held = m_cutter.inHand().kind;
    const bool isSpare =
        event->reason() == QContextMenuEvent::Mouse && m_lanes.spotAt(event->pos()).part == Part::Spare;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!isSpare) {
        if (held == Kind::Shot || held == Kind::Cue)
            menu->addActions({commands.trimStart, commands.trimEnd, commands.split, commands.fade, commands.copy});
        menu->addAction(held == Kind::Shot ? commands.nextTake : held == Kind::Track ? commands.mute : commands.hear);
        menu->addAction(commands.remove);
        menu->addSeparator();
    }
    menu->addActions({commands.synthesise, commands.import, commands.generate, commands.addTrack});
    menu->popup(event->globalPos());
}

void LaneView::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void LaneView::dragMoveEvent(QDragMoveEvent* event) {
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    if (!m_cutter.isEditable() || !soundEndings().contains(path.section('.', -1), Qt::CaseInsensitive))
        return event->ignore();
    // Accepting a proposed move would let the file manager delete the sound.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_pointing.hovered = m_lanes.spotAt(event->position());
    m_pointing.mark = frameUnder(event->position().x());
    viewport()->update();
}

void LaneView::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    const Spot spot = m_lanes.spotAt(event->position());
    m_pointing = {};
    viewport()->update();
    if (spot.part == Part::Event && !spot.id.isEmpty()) return m_cutter.importEventSound(path, spot.id);
    m_cutter.importSounds({path}, trackFor(spot), frameUnder(event->position().x()));
}

}  // namespace cw::cutting
