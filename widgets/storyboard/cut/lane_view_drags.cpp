#include "widgets/storyboard/cut/lane_view.h"

#include "core/project/edits.h"
#include "core/story/edits.h"
#include "widgets/common/session.h"
#include "widgets/storyboard/cut/cut_commands.h"
#include "widgets/storyboard/cut/film_player.h"

#include <QMouseEvent>
#include <QScrollBar>

namespace cw::cutting {

using Kind = InHand::Kind;
using Part = Spot::Part;
using Grip = Spot::Grip;

void LaneView::takeUp(const Spot& spot, QPointF place) {
    switch (spot.part) {
    case Part::Shot:
    case Part::Words:
        m_cutter.takeUp({});
        if (spot.grip != Grip::Body) return m_director.select({spot.id});
        m_director.setPlayhead(frameUnder(place.x()));
        return m_director.select({spot.id});
    case Part::Event:
        if (spot.id.isEmpty() && m_cutter.inHand().kind == Kind::Event) return;
        m_cutter.takeUp({Kind::Event, spot.id.isEmpty()
                                          ? eventNames(m_cutter.board(), m_cutter.events()).value(0, "footstep")
                                          : spot.id});
        return spot.id.isEmpty() ? void() : m_cutter.hear();
    case Part::Track:
    case Part::Mute:
    case Part::Volume:
        return m_cutter.takeUp({Kind::Track, spot.id});
    case Part::Cue:
        return m_cutter.takeUp({Kind::Cue, spot.id});
    default:
        return;
    }
}

void LaneView::mousePressEvent(QMouseEvent* event) {
    const bool isPan = event->button() == Qt::MiddleButton || (event->button() == Qt::LeftButton && m_space.isHeld());
    if (m_drag || (!isPan && event->button() != Qt::LeftButton)) return;
    const QPointF place = event->position();
    const Spot spot = isPan ? Spot() : m_lanes.spotAt(place);
    if (isPan) m_space.noteDrag();
    if (spot.part == Part::Ruler || spot.part == Part::Shot || spot.part == Part::Words) m_parts.player.setSpeed(0);
    m_drag = Drag{.spot = spot,
                  .isPan = isPan,
                  .start = place,
                  .place = place,
                  .modifiers = event->modifiers(),
                  .frame = m_lanes.frameAt(place.x()),
                  .gesture = m_cutter.session.newGesture(),
                  .before = m_cutter.board(),
                  .made = m_cutter.board(),
                  .newCue = event->modifiers().testFlag(Qt::ControlModifier) ? newId() : QString(),
                  .newTrack = newId()};
    takeUp(spot, place);
    if (!m_drag) return;
    if (const CueSpan* held = m_cutter.cue()) m_drag->cue = *held;
    if (spot.part == Part::Mute) {
        endDrag();
        return m_parts.commands.mute->trigger();
    }
    if (spot.part == Part::Ruler || spot.part == Part::Volume) carry();
}

void LaneView::mouseMoveEvent(QMouseEvent* event) {
    constexpr int edgePeriod = 30;  // ms
    if (!m_drag) return hover(m_lanes.spotAt(event->position()));
    const QPointF moved = event->position() - std::exchange(m_drag->place, event->position());
    m_drag->modifiers = event->modifiers();
    if (m_drag->isPan) {
        verticalScrollBar()->setValue(m_lanes.top - qRound(moved.y()));
        return scrollTo(m_lanes.left - moved.x());
    }
    // A shaky click on a body must move nothing.
    const bool isCarried =
        (m_drag->spot.part == Part::Shot || m_drag->spot.part == Part::Cue) && m_drag->spot.grip == Grip::Body;
    if (!m_drag->hasMoved && isCarried && (m_drag->place - m_drag->start).manhattanLength() < 5) return;
    m_drag->hasMoved = true;
    if (!m_edgeTimer.isActive() && m_drag->start.x() >= Lanes::namesWidth) m_edgeTimer.start(edgePeriod);
    carry();
}

void LaneView::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_drag || event->buttons().testAnyFlags(Qt::LeftButton | Qt::MiddleButton)) return;
    if (m_pointing.gap >= 0)
        applyDrag(tr("Move a shot"), withShotsMoved(m_drag->before, {m_drag->spot.id}, m_pointing.gap));
    endDrag();
    hover(m_lanes.spotAt(event->position()));
}

void LaneView::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Escape) return event->ignore();
    if (!m_drag) return m_cutter.takeUp({});
    if (!m_drag->isPan) applyDrag({}, Storyboard(m_drag->before));
    endDrag();
}

void LaneView::endDrag() {
    if (m_drag) m_lanes.left += m_drag->shift;
    m_drag.reset();
    m_edgeTimer.stop();
    m_pointing = {};
    viewport()->unsetCursor();
    arrange();
}

void LaneView::scrollAtEdge() {
    constexpr double fastest = 60;  // px a step
    const double x = m_drag->place.x();
    const double past = std::min(0.0, x - Lanes::namesWidth) + std::max(0.0, x - m_lanes.size.width() + Lanes::margin);
    const double step = std::clamp(past / 2, -fastest, fastest);
    const bool growsFilm = m_drag->spot.part == Part::Shot && m_drag->spot.grip == Grip::End;
    const double room = step < 0 ? m_lanes.left : growsFilm ? step : horizontalScrollBar()->maximum() - m_lanes.left;
    if (step == 0 || room <= 0) return;
    scrollTo(m_lanes.left + std::clamp(step, -room, room));
    carry();
}

void LaneView::applyDrag(const QString& label, const Storyboard& next) {
    m_drag->made = next;
    m_director.apply(label, next, m_drag->gesture);
}

void LaneView::carry() {
    const Part part = m_drag->spot.part;
    const bool scrubs = part == Part::Ruler || part == Part::Words;
    if (scrubs) return m_director.setPlayhead(frameUnder(m_drag->place.x()));
    if (!m_cutter.isEditable()) return;
    const int by = qRound(m_lanes.frameAt(m_drag->place.x() + m_drag->shift) - m_drag->frame);
    if (part == Part::Shot) carryShot(by);
    if (part == Part::Cue) carryCue(by);
    if (part == Part::Volume) carryVolume();
    viewport()->update();
}

void LaneView::carryShot(int by) {
    const Spot spot = m_drag->spot;
    const Storyboard before = m_drag->before;
    StoryShot shot = before.shots[spot.index];
    const int start = m_director.film().startOf(spot.index);
    switch (spot.grip) {
    case Grip::Body: {
        const int under = m_director.film().shotAt(frameUnder(m_drag->place.x()));
        const int gap = under + (m_drag->place.x() > m_lanes.shotBox(under).center().x());
        m_pointing.gap = gap == spot.index || gap == spot.index + 1 ? -1 : gap;
        return viewport()->setCursor(Qt::ClosedHandCursor);
    }
    case Grip::Start: {
        // The shots close up, so the view slides instead: the edge stays under the mouse, and the picture where it is.
        const Storyboard next = withShotTrimmed(before, spot.id, by, 0);
        const double shift = (shot.frames - next.shots[spot.index].frames) * m_lanes.pitch;
        m_lanes.left -= shift - std::exchange(m_drag->shift, shift);
        applyDrag(tr("Trim a shot"), next);
        return m_director.setPlayhead(start);
    }
    case Grip::End:
        applyDrag(tr("Trim a shot"), withShotTrimmed(before, spot.id, 0, -by));
        return m_director.setPlayhead(m_director.film().startOf(spot.index + 1) - 1);
    case Grip::FadeIn:
        shot.fadeIn += by;
        break;
    case Grip::FadeOut:
        shot.fadeOut -= by;
        break;
    }
    applyDrag(tr("Change a fade"), withShot(before, shot));
}

int LaneView::caughtMove(int by, const QList<int>& edges) {
    constexpr double reach = 5;  // px
    m_pointing.mark = -1;
    if (m_drag->modifiers.testFlag(Qt::ShiftModifier)) return by;
    QList<int> marks = m_cutter.board().starts() << m_director.playhead();
    for (const FilmEvent& event : m_cutter.events()) marks.append(event.frame);
    for (const CueSpan& span : m_cutter.spans())
        if (span.cue.id != m_cutter.inHand().id) marks << span.frames.first << span.frames.end;
    int best = by;
    double nearest = reach / m_lanes.pitch;
    for (const int edge : edges)
        for (const int mark : std::as_const(marks))
            if (const double away = std::abs(edge + by - mark); away < nearest) {
                nearest = away;
                best = mark - edge;
                m_pointing.mark = mark;
            }
    return best;
}

void LaneView::carryCue(int by) {
    Storyboard board = m_drag->before;
    SoundCue cue = m_drag->cue.cue;
    const FrameRange was = m_drag->cue.frames;
    switch (m_drag->spot.grip) {
    case Grip::Body: {
        const bool isOpenLoop = cue.loops && cue.frames == 0;
        by = caughtMove(by, isOpenLoop ? QList{was.first} : QList{was.first, was.end});
        const int frame = std::clamp(was.first + by, 0, std::max(was.first, m_director.film().frameCount() - 1));
        const int track = std::clamp(m_lanes.trackAt(m_drag->place.y()), 0, int(board.sound.tracks.size()));
        const bool isCopy = !m_drag->newCue.isEmpty();
        if (!isCopy && frame == was.first && track == m_drag->cue.track) return applyDrag(tr("Move a sound"), board);
        if (isCopy) cue.id = m_drag->newCue;
        if (track == board.sound.tracks.size()) board = withSoundTrack(board, {.id = m_drag->newTrack});
        applyDrag(isCopy ? tr("Duplicate a sound") : tr("Move a sound"),
                  withCuePlaced(board, cue, board.sound.tracks.at(track).id, frame));
        return m_cutter.takeUp({Kind::Cue, cue.id});
    }
    case Grip::Start:
        return applyDrag(tr("Trim a sound"),
                         withCueTrimmed(board, cue.id, caughtMove(by, {was.first}), 0, m_cutter.lengths()));
    case Grip::End:
        return applyDrag(tr("Trim a sound"),
                         withCueTrimmed(board, cue.id, 0, -caughtMove(by, {was.end}), m_cutter.lengths()));
    case Grip::FadeIn:
        cue.fadeIn = std::min(cue.fadeIn + by, was.length());
        break;
    case Grip::FadeOut:
        cue.fadeOut = std::min(cue.fadeOut - by, was.length());
        break;
    }
    applyDrag(tr("Change a fade"), withCue(board, cue));
}

void LaneView::carryVolume() {
    constexpr double steps = 20;  // in a sound's own volume; each is two px, so that its own is easy to find again
    const QRect groove = m_lanes.volumeBox(m_drag->spot.index);
    const double share = std::clamp((m_drag->place.x() - groove.left()) / groove.width(), 0.0, 1.0);
    SoundTrack track = m_drag->before.sound.tracks.at(m_drag->spot.index);
    track.volume = std::round(share * loudestShown * steps) / steps;
    applyDrag(tr("Change a track's volume"), withSoundTrack(m_drag->before, track));
}

}  // namespace cw::cutting
