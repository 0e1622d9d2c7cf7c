#include "widgets/storyboard/cut/lanes.h"

#include "core/story/film/subtitles.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/cut/shot_pictures.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>
#include <QtMath>

#include <bit>

namespace cw::cutting {
namespace {

using Kind = InHand::Kind;
using Part = Spot::Part;

constexpr double corner = 4, captionHeight = 16;

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(float(opacity));
    return colour;
}

class LanePainter {
    Q_DECLARE_TR_FUNCTIONS(cw::cutting::LanePainter)
public:
    LanePainter(QPainter& painter, const Lanes& lanes, ShotPictures& pictures, const Pointing& pointing)
        : m_painter(painter), m_lanes(lanes), m_pictures(pictures), m_pointing(pointing), m_cutter(lanes.cutter),
          m_board(m_cutter.board()), m_film(m_cutter.director.film()), m_width(lanes.size.width()) {}

    void paint() {
        QFont small = m_painter.font();
        small.setPixelSize(11);
        m_painter.setFont(small);
        m_painter.fillRect(QRect({}, m_lanes.size), colours().well);
        paintGround();
        m_pictures.begin();
        const FrameRange shots = m_lanes.shotsInView();
        for (int index = shots.first; index < shots.end; ++index) paintShot(index);
        paintEvents();
        const CueSpan* held = m_cutter.cue();
        for (const CueSpan& span : m_cutter.spans())
            if (&span != held) paintCue(span, false);
        if (held) paintCue(*held, true);
        paintRuler();
        paintMarks();
        paintNames();
    }

private:
    [[nodiscard]] int trackCount() const { return int(m_board.sound.tracks.size()); }
    [[nodiscard]] QColor handColour() const { return faded(colours().accent, m_pointing.hasKeyboard ? 1 : 0.7); }
    /// Cut to just past the view, since a box may be millions of px wide.
    [[nodiscard]] QRectF inView(const QRectF& box) const {
        return box & QRectF(Lanes::namesWidth - 10, -100, m_width, m_lanes.size.height() + 200).adjusted(0, 0, 20, 0);
    }

    void write(QRectF place, const QString& text, const QColor& colour) {
        constexpr double leastWidth = 20;  // less would hold only an ellipsis
        place.setRight(std::min<double>(place.right(), m_width));
        if (place.width() < leastWidth) return;
        m_painter.setPen(colour);
        m_painter.drawText(place, Qt::AlignVCenter | Qt::TextSingleLine,
                           m_painter.fontMetrics().elidedText(text, Qt::ElideRight, int(place.width())));
    }
    /// It stays in view while its box does.
    void caption(QRectF box, const QString& text, const QColor& colour) {
        box.setLeft(std::max<double>(box.left(), Lanes::namesWidth));
        write(box.adjusted(5, 0, -3, 0), text, colour);
    }
    void rounded(const QRectF& box, const QColor& fill, const QColor& edge = Qt::transparent, double weight = 1) {
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(QPen(edge, weight));
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(inView(box).adjusted(weight / 2, weight / 2, -weight / 2, -weight / 2), corner,
                                  corner);
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }

    void paintGround() {
        const double end = std::max(0.0, m_lanes.xOf(m_film.frameCount()));
        if (end < m_width)
            m_painter.fillRect(QRectF(end, 0, m_width, m_lanes.size.height()), faded(colours().panel, 0.6));
        QList<QRect> lanes{m_lanes.wordLane(), m_lanes.eventLane()};
        for (int track = 0; track < trackCount(); ++track) lanes.append(m_lanes.trackLane(track));
        for (const QRect& lane : std::as_const(lanes)) m_painter.fillRect(0, lane.bottom(), m_width, 1, colours().line);
        caption(m_lanes.trackLane(trackCount()).adjusted(Lanes::namesWidth + Lanes::margin, 0, 0, 0),
                tr("Drop a sound file here, or double-click to synthesise one"),
                m_pointing.hovered.part == Part::Spare ? colours().text : colours().muted);
    }

    void paintAction(const QString& action, QRectF box) {
        constexpr double leastWidth = 48;
        constexpr int mostLetters = 300, lines = 3;
        box.setLeft(std::max<double>(box.left(), Lanes::namesWidth));
        box = inView(box).adjusted(5, 4, -3, 0);
        if (box.width() < leastWidth) return;
        box.setHeight(lines * m_painter.fontMetrics().height());
        m_painter.setPen(colours().muted);
        m_painter.drawText(box, Qt::TextWordWrap, action.left(mostLetters).simplified());
    }

    void paintStrip(int index, const QRectF& box) {
        constexpr double leastWidth = 8;  // of a shot that gets a picture
        const StoryShot& shot = m_board.shots[index];
        if (box.width() < leastWidth) return;
        if (!shot.isComposed && shot.take.isEmpty() && shot.panel.isEmpty()) {
            return paintAction(shot.action, box);
        }
        const double shape = std::clamp(double(m_board.nativeSize.width()) / m_board.nativeSize.height(), 0.25, 4.0);
        const QSizeF tile(std::round(box.height() * shape), box.height());
        const QSize pixels = (tile * m_painter.device()->devicePixelRatioF()).toSize();
        // Moments are rounded, so that most pictures outlast a zoom or a trim.
        const int grain = int(std::bit_floor(unsigned(std::max(1.0, tile.width() / m_lanes.pitch / 2))));
        const QRectF seen = inView(box);
        m_painter.save();
        m_painter.setClipRect(seen);
        for (double x = box.left() + std::floor((seen.left() - box.left()) / tile.width()) * tile.width();
             x < std::min<double>(seen.right(), m_width); x += tile.width()) {
            const int moment = (shot.skipped + int((x - box.left()) / m_lanes.pitch)) / grain * grain - shot.skipped;
            const QImage picture = m_pictures.picture(index, std::max(0, moment), pixels);
            // The middle of a picture says more than its left edge.
            const double shift = std::max(0.0, std::round((tile.width() - box.width()) / 2));
            if (!picture.isNull()) m_painter.drawImage(QRectF({x - shift, box.top()}, tile), picture);
        }
        m_painter.restore();
    }

    void paintWave(const QRectF& box, const ReadSound& read, const PlacedSound& placed, const QColor& colour) {
        if (!read.waveform) return;
        const double ticksInFrame = double(Sound::rate) / m_board.rate;
        const auto tickAt = [&](double x) { return std::int64_t(m_lanes.frameAt(x) * ticksInFrame); };
        const QRectF seen = inView(box);
        for (int x = int(seen.left()); x < std::min<double>(seen.right(), m_width); ++x) {
            // The root shows quiet sounds, which would be a flat line in so low a lane.
            const double tall = std::sqrt(read.waveform->peak(placed, tickAt(x), tickAt(x + 1) + 1)) * box.height();
            if (tall > 0) m_painter.fillRect(QRectF(x, box.center().y() - tall / 2, 1, std::max(1.0, tall)), colour);
        }
    }

    void paintFades(const QRectF& box, int fadeIn, int fadeOut, bool hasHandles, const ThemeColours& inks) {
        m_painter.save();
        m_painter.setClipRect(inView(box));
        m_painter.setRenderHint(QPainter::Antialiasing);
        for (const auto& [edge, reach] : {std::pair(box.left(), fadeIn), {box.right(), -fadeOut}}) {
            if (reach == 0) continue;
            const QLineF ramp(edge, box.bottom(), edge + reach * m_lanes.pitch, box.top());
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(faded(inks.well, 0.6));
            m_painter.drawPolygon(QPolygonF({ramp.p1(), ramp.p2(), {edge, box.top()}}));
            m_painter.setPen(faded(inks.text, 0.8));
            m_painter.drawLine(ramp);
        }
        m_painter.setPen(QPen(inks.well, 1.2));
        m_painter.setBrush(inks.text);
        if (hasHandles)
            for (const QPointF& handle : m_lanes.fadeHandles(box, fadeIn, fadeOut)) m_painter.drawEllipse(handle, 4, 4);
        m_painter.restore();
    }

    /// Shows which end a press would trim.
    void paintGrip(const QRectF& box, const QString& id) {
        const Spot& hovered = m_pointing.hovered;
        if (hovered.id != id || (hovered.grip != Spot::Grip::Start && hovered.grip != Spot::Grip::End)) return;
        rounded({hovered.grip == Spot::Grip::Start ? box.left() : box.right() - 6, box.top(), 6, box.height()},
                colours().accent);
    }

    /// Its number and length, and after them the waveform of its take.
    void paintFoot(int index, QRectF foot, bool isHeld) {
        const StoryShot& shot = m_board.shots[index];
        foot.setLeft(std::max<double>(foot.left(), Lanes::namesWidth));
        const QString number = QString::number(index + 1);
        const QString length = tr("%L1 s").arg(double(shot.frames) / m_board.rate, 0, 'f', 1);
        for (const QString& text : {QString(number + " · " + length), number}) {
            const int width = m_painter.fontMetrics().horizontalAdvance(text) + 9;
            if (width > foot.width()) continue;
            m_painter.setPen(isHeld ? colours().text : colours().muted);
            m_painter.drawText(QRectF(foot.left() + 5, foot.top(), width, foot.height()), Qt::AlignVCenter, text);
            foot.setLeft(foot.left() + width);
            break;
        }
        if (const ReadSound own = m_cutter.soundOf(shot.take); own.waveform && !shot.isComposed)
            paintWave(foot.adjusted(0, 1, 0, -2), own, placedTake(m_board, shot, m_film.startOf(index), own.sound),
                      faded(colours().guide, 0.7));
    }

    void paintShot(int index) {
        const StoryShot& shot = m_board.shots[index];
        const QRectF box = m_lanes.shotBox(index).adjusted(0, 0, -1, 0);
        const bool isCurrent = shot.id == m_cutter.director.current();
        const bool isHeld = isCurrent && m_cutter.inHand().kind == Kind::Shot;
        if (box.width() < 2 * corner)
            return m_painter.fillRect(box.adjusted(0, 0, box.width() < 1 ? 1 : 0, 0),
                                      isHeld ? handColour() : colours().hover);
        rounded(box, isHeld ? colours().picked : colours().raised);
        const QRectF strip = box.adjusted(0, 0, 0, -captionHeight);
        paintStrip(index, strip);
        const QRectF foot(strip.bottomLeft(), box.bottomRight());
        paintFoot(index, foot, isHeld);
        // A picture fades to black in either theme.
        paintFades(strip, shot.fadeIn, shot.fadeOut, isHeld || m_pointing.hovered.id == shot.id, ThemeColours());
        rounded(box, Qt::transparent, isHeld ? handColour() : colours().line, isHeld ? 2 : 1);
        paintGrip(box, shot.id);
        paintWords(shot, m_film.startOf(index));
    }

    void paintWords(const StoryShot& shot, int start) {
        const QRect lane = m_lanes.wordLane();
        const auto pill = [&](int first, int end) {
            return QRectF(QPointF(std::round(m_lanes.xOf(start + first)), lane.top() + 1),
                          QPointF(std::round(m_lanes.xOf(start + end)) - 1, lane.bottom() - 3));
        };
        const QList<Subtitle> subtitles = subtitlesOf(shot);
        QString title = shot.title.simplified();
        if (!title.isEmpty() && subtitles.isEmpty()) {
            rounded(pill(0, shot.frames), faded(colours().caution, 0.25));
            caption(pill(0, shot.frames), title, colours().text);
        }
        for (const Subtitle& subtitle : subtitles) {
            const QRectF box = pill(subtitle.first, subtitle.end);
            rounded(box, shot.title.isEmpty() ? colours().hover : faded(colours().caution, 0.25));
            caption(box, title.isEmpty() ? subtitle.words : std::exchange(title, {}) + " · " + subtitle.words,
                    m_board.showsSubtitles ? colours().text : colours().faint);
        }
    }

    void paintEvents() {
        constexpr double radius = 5;
        const QRect lane = m_lanes.eventLane();
        if (lane.isEmpty()) return;
        const QList<FilmEvent>& events = m_cutter.events();
        if (events.isEmpty() && m_cutter.isSettled())
            return caption(lane.adjusted(Lanes::namesWidth + Lanes::margin, 0, 0, 0),
                           tr("A sprite's footstep and hit events sound here"), colours().muted);
        const InHand& held = m_cutter.inHand();
        const QStringList names = eventNames(m_board, events);
        const std::array inks{colours().good, colours().danger, faded(colours().guide, 1), colours().muted};
        double last = -radius;
        for (qsizetype index = 0; index < events.size(); ++index) {
            const FilmEvent& event = events[index];
            const double x = m_lanes.xOf(event.frame), y = lane.center().y();
            if (x < Lanes::namesWidth - radius || x > m_width + radius ||
                (index > 0 && x - last < 2 && event.name == events[index - 1].name))
                continue;
            last = x;
            const bool isHeld = held.kind == Kind::Event && held.id.compare(event.name, Qt::CaseInsensitive) == 0;
            const auto isNamed = [&](auto& name) { return name.compare(event.name, Qt::CaseInsensitive) == 0; };
            const auto kind = size_t(std::ranges::find_if(names, isNamed) - names.begin());
            const QColor colour = isHeld ? colours().accent : inks.at(kind % inks.size());
            m_painter.setRenderHint(QPainter::Antialiasing);
            m_painter.setPen(colour);
            m_painter.setBrush(soundOfEvent(m_board, event.name) ? colour : colours().well);
            m_painter.drawPolygon(QPolygonF({{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}));
            m_painter.setRenderHint(QPainter::Antialiasing, false);
            const double next = index + 1 < events.size() ? m_lanes.xOf(events[index + 1].frame) : m_width;
            const QRectF room(QPointF(x + radius + 3, lane.top()), QPointF(next - radius, lane.bottom()));
            if (room.width() > m_painter.fontMetrics().horizontalAdvance(event.name))
                write(room, event.name, colours().muted);
        }
    }

    void paintCue(const CueSpan& span, bool isHeld) {
        const QRectF box = m_lanes.cueBox(span);
        if (inView(box).isEmpty() || box.top() > m_lanes.size.height()) return;
        const SoundTrack& track = m_board.sound.tracks[span.track];
        const ReadSound read = m_cutter.soundOf(span.cue.id);
        const QColor tint = !read.problem.isEmpty() ? colours().danger
                            : track.isMuted         ? colours().faint
                                                    : colours().guide;
        // From afar, a tick says where it starts.
        constexpr double tickWidth = 2;
        if (span.frames.length() * m_lanes.pitch < 2 * tickWidth && !isHeld && m_pointing.hovered.id != span.cue.id)
            return m_painter.fillRect(QRectF(box.topLeft(), QSizeF(tickWidth, box.height())), faded(tint, 0.8));
        rounded(box, faded(colours().well, 0.75));
        rounded(box, faded(tint, 0.2));
        PlacedSound placed = placedCue(m_board, span.cue, read.sound);
        placed.volume *= track.volume;
        const bool hasName = box.width() >= 30;
        paintWave(box.adjusted(0, hasName ? 14 : 2, 0, -2), read, placed, faded(tint, 0.9));
        paintSeams(box, placed);
        const bool hasHandles = isHeld || m_pointing.hovered.id == span.cue.id;
        paintFades(box, span.cue.fadeIn, span.cue.fadeOut, hasHandles, colours());
        const double clear = hasHandles || box.width() >= 90 ? 9 : 0;  // of the handle
        if (hasName)
            caption(QRectF(box.topLeft(), QSizeF(box.width(), 15)).adjusted(clear, 0, -clear, 0),
                    read.problem.isEmpty() ? span.cue.name : tr("%1 cannot be read").arg(span.cue.name),
                    track.isMuted ? colours().muted : colours().text);
        rounded(box, Qt::transparent, isHeld ? handColour() : faded(tint, 0.7), isHeld ? 2 : 1);
        paintGrip(box, span.cue.id);
    }

    /// Where a loop comes round.
    void paintSeams(const QRectF& box, const PlacedSound& placed) {
        constexpr double leastGap = 8;
        const double tickWidth = m_lanes.pitch * m_board.rate / Sound::rate,
                     gap = double(placed.sound.ticks()) * tickWidth;
        if (!placed.loops || gap < leastGap) return;
        const QRectF seen = inView(box);
        const double origin = box.left() - double(placed.skipped) * tickWidth;
        for (double x = origin + (std::floor((seen.left() - origin) / gap) + 1) * gap; x < seen.right() - 2; x += gap)
            m_painter.fillRect(QRectF(x, box.top(), 1, box.height()), faded(colours().text, 0.35));
    }

    /// Frames from one label to the next.
    [[nodiscard]] qint64 labelStep() const {
        constexpr double leastGap = 64;
        for (int frames = 1; frames < m_board.rate; ++frames)
            if (m_board.rate % frames == 0 && frames * m_lanes.pitch >= leastGap) return frames;
        for (const qint64 seconds : {1, 2, 5, 10, 15, 30})
            if (double(seconds * m_board.rate) * m_lanes.pitch >= leastGap) return seconds * m_board.rate;
        qint64 minutes = 1;  // 1, 2, 5, 10...
        for (int step = 0; double(minutes * 60 * m_board.rate) * m_lanes.pitch < leastGap; ++step)
            minutes = step % 3 == 1 ? minutes * 5 / 2 : minutes * 2;
        return minutes * 60 * m_board.rate;
    }

    void paintRuler() {
        constexpr int bottom = Lanes::rulerHeight - 1;
        constexpr double leastTickGap = 5;
        m_painter.fillRect(0, 0, m_width, bottom, colours().panel);
        m_painter.fillRect(0, bottom, m_width, 1, colours().line);
        const FrameRange frames = m_lanes.framesInView();
        const qint64 every = labelStep(), step = m_lanes.pitch >= leastTickGap ? 1 : every;
        for (qint64 frame = frames.first / every * every; frame < frames.end; frame += step) {
            const int x = qRound(m_lanes.xOf(double(frame))), tall = frame % every == 0 ? bottom - 5 : 4;
            m_painter.fillRect(x, bottom - tall, 1, tall, frame % every == 0 ? colours().faint : colours().line);
            if (frame % every != 0) continue;
            const bool isSecond = frame % m_board.rate == 0;
            m_painter.setPen(colours().muted);
            m_painter.drawText(x + 4, 14,
                               isSecond ? clockText(int(frame), m_board.rate).chopped(3)
                                        : '+' + QString::number(frame % m_board.rate));
        }
    }

    void paintMarks() {
        const auto line = [&](int frame, double weight, const QRectF& lane, const QColor& colour) {
            const double x = std::round(m_lanes.xOf(frame));
            if (x > 0 && x < m_width)
                m_painter.fillRect(QRectF(x - weight / 2, lane.top(), weight, lane.height()), colour);
        };
        const QRectF whole({}, m_lanes.size);
        if (m_pointing.mark >= 0) line(m_pointing.mark, 1, whole, colours().accent);
        if (m_pointing.gap >= 0) line(m_film.startOf(m_pointing.gap), 6, m_lanes.shotLane(), colours().accent);
        const int playhead = m_cutter.director.playhead();
        const double x = std::round(m_lanes.xOf(playhead));
        if (x < 0 || x > m_width) return;
        m_painter.fillRect(QRectF(x, 0, m_lanes.pitch, Lanes::rulerHeight - 1), faded(colours().text, 0.18));
        line(playhead, 2, whole, colours().text);
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colours().text);
        m_painter.drawPolygon(QPolygonF({{x - 6, 0}, {x + 6, 0}, {x, 8}}));
    }

    void paintName(QRect lane, const QString& name, bool isHeld, int nameHeight = 0) {
        if (lane.isEmpty()) return;
        lane.setWidth(Lanes::namesWidth - 1);
        if (isHeld) m_painter.fillRect(lane, colours().picked);
        m_painter.fillRect(0, lane.bottom(), lane.width(), 1, colours().line);
        if (nameHeight > 0) lane = {0, lane.top() + 4, lane.width() - 26, nameHeight};
        write(lane.adjusted(10, 0, -4, -1), name, isHeld ? colours().text : colours().muted);
    }

    void paintTrackName(int index) {
        const SoundTrack& track = m_board.sound.tracks[index];
        paintName(m_lanes.trackLane(index), track.name, index == m_cutter.trackIndex(), 20);
        const QRect mute = m_lanes.muteBox(index), volume = m_lanes.volumeBox(index);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colours().hover);
        if (m_pointing.hovered.part == Part::Mute && m_pointing.hovered.index == index)
            m_painter.drawRoundedRect(mute, 5, 5);
        static const QIcon heard = themeIcon("sound"), muted = themeIcon("muted");
        (track.isMuted ? muted : heard).paint(&m_painter, mute.adjusted(3, 3, -3, -3));
        const QRectF groove(volume.left(), volume.center().y() - 1, volume.width(), 3);
        const QPointF knob(groove.left() + groove.width() * std::min(1.0, track.volume / loudestShown),
                           groove.center().y());
        m_painter.setBrush(faded(colours().faint, 0.5));
        m_painter.drawRoundedRect(groove, 1.5, 1.5);
        m_painter.setBrush(track.isMuted ? colours().faint : colours().accent);
        m_painter.drawRoundedRect(QRectF(groove.topLeft(), QPointF(knob.x(), groove.bottom())), 1.5, 1.5);
        m_painter.drawEllipse(knob, 4.5, 4.5);
    }

    void paintNames() {
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.fillRect(0, 0, Lanes::namesWidth, m_lanes.size.height(), colours().panel);
        const Kind held = m_cutter.inHand().kind;
        paintName(m_lanes.shotLane(), tr("Shots"), held == Kind::Shot);
        paintName(m_lanes.wordLane(), tr("Words"), false);
        paintName(m_lanes.eventLane(), tr("Events"), held == Kind::Event);
        for (int track = 0; track < trackCount(); ++track) paintTrackName(track);
        m_painter.fillRect(0, 0, Lanes::namesWidth, Lanes::rulerHeight - 1, colours().panel);
        m_painter.fillRect(0, Lanes::rulerHeight - 1, Lanes::namesWidth, 1, colours().line);
        m_painter.fillRect(Lanes::namesWidth - 1, 0, 1, m_lanes.size.height(), colours().line);
        write({10, 0, Lanes::namesWidth - 14, Lanes::rulerHeight - 1}, tr("Frame %1").arg(m_cutter.director.playhead()),
              colours().muted);
    }

    QPainter& m_painter;
    const Lanes& m_lanes;
    ShotPictures& m_pictures;
    const Pointing& m_pointing;
    const Cutter& m_cutter;
    const Storyboard& m_board;
    const Film m_film;
    const int m_width;
};

}  // namespace

void paintLanes(QPainter& painter, const Lanes& lanes, ShotPictures& pictures, const Pointing& pointing) {
    LanePainter(painter, lanes, pictures, pointing).paint();
}

}  // namespace cw::cutting
