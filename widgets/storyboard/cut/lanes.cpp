#include "widgets/storyboard/cut/lanes.h"

#include <QLocale>
#include <QtMath>

namespace cw::cutting {
namespace {

constexpr int shotHeight = 68, wordHeight = 22, eventHeight = 24, trackHeight = 42, spareHeight = 30;
constexpr double edgeReach = 6, handleReach = 7;
constexpr double leastCueWidth = 10;  // so that a blip can be taken hold of at any zoom

using Part = Spot::Part;
using Grip = Spot::Grip;

}  // namespace

QString clockText(int frame, int rate) {
    const qint64 hundredths = qint64(frame) * 100 / rate;
    const auto twoDigits = [](qint64 number) { return QString::number(number).rightJustified(2, '0'); };
    return QString::number(hundredths / 6000) + ':' + twoDigits(hundredths / 100 % 60) + QLocale().decimalPoint() +
           twoDigits(hundredths % 100);
}

FrameRange Lanes::framesInView() const {
    constexpr double most = 2e9;  // within an int
    return {int(std::clamp(frameAt(namesWidth), 0.0, most)), int(std::clamp(frameAt(size.width()) + 1, 0.0, most))};
}

FrameRange Lanes::shotsInView() const {
    const Film film = cutter.director.film();
    const FrameRange frames = framesInView();
    return {std::max(0, film.shotAt(frames.first)), film.shotAt(frames.end) + 1};
}

QRect Lanes::shotLane() const {
    return {0, rulerHeight - top, size.width(), shotHeight};
}

QRect Lanes::wordLane() const {
    return {0, shotLane().bottom() + 1, size.width(), wordHeight};
}

QRect Lanes::eventLane() const {
    return {0, wordLane().bottom() + 1, size.width(), cutter.hasSprites() ? eventHeight : 0};
}

QRect Lanes::trackLane(int index) const {
    return {0, eventLane().bottom() + 1 + index * trackHeight, size.width(),
            index < cutter.board().sound.tracks.size() ? trackHeight : spareHeight};
}

int Lanes::height() const {
    return trackLane(int(cutter.board().sound.tracks.size())).bottom() + 1 + top;
}

int Lanes::trackAt(double y) const {
    return std::min(qFloor((y - trackLane(0).top()) / trackHeight), int(cutter.board().sound.tracks.size()));
}

QRectF Lanes::boxIn(const QRect& lane, FrameRange frames) const {
    return {QPointF(std::round(xOf(frames.first)), lane.top() + 3),
            QPointF(std::round(xOf(frames.end)), lane.bottom() - 2)};
}

QRectF Lanes::shotBox(int index) const {
    const Film film = cutter.director.film();
    return boxIn(shotLane(), {film.startOf(index), film.startOf(index + 1)});
}

QRectF Lanes::cueBox(const CueSpan& span) const {
    QRectF box = boxIn(trackLane(span.track), span.frames);
    box.setWidth(std::max(box.width(), leastCueWidth));
    return box;
}

QRect Lanes::muteBox(int track) const {
    return {namesWidth - 30, trackLane(track).top() + 9, 24, 24};
}

QRect Lanes::volumeBox(int track) const {
    return {10, trackLane(track).top() + 24, namesWidth - 48, 14};
}

QList<QPointF> Lanes::fadeHandles(const QRectF& box, int fadeIn, int fadeOut) const {
    constexpr double leastWidth = 36, inset = 7;
    if (box.width() < leastWidth) return {};
    const auto at = [&](double x) {
        return QPointF(std::clamp(x, box.left() + inset, box.right() - inset), box.top() + inset);
    };
    return {at(box.left() + fadeIn * pitch), at(box.right() - fadeOut * pitch)};
}

Grip Lanes::gripAt(QPointF point, const QRectF& box, int fadeIn, int fadeOut) const {
    const QList<QPointF> handles = fadeHandles(box, fadeIn, fadeOut);
    for (qsizetype index = 0; index < handles.size(); ++index)
        if (QLineF(point, handles[index]).length() <= handleReach) return index == 0 ? Grip::FadeIn : Grip::FadeOut;
    // A narrow box is all body, for it is moved more often than trimmed.
    const double reach = box.width() < 3 * edgeReach ? 0 : edgeReach;
    return point.x() < box.left() + reach ? Grip::Start : point.x() >= box.right() - reach ? Grip::End : Grip::Body;
}

Spot Lanes::shotSpot(QPointF point) const {
    const Film film = cutter.director.film();
    const int index = film.shotAt(int(std::clamp<double>(frameAt(point.x()), 0, film.frameCount())));
    if (index < 0) return {};
    const QRectF box = shotBox(index);
    if (point.x() < box.left() - edgeReach || point.x() > box.right() + edgeReach) return {};
    const StoryShot& shot = cutter.board().shots[index];
    if (point.y() >= wordLane().top()) return {Part::Words, Grip::Body, index, shot.id};
    return {Part::Shot, gripAt(point, box, shot.fadeIn, shot.fadeOut), index, shot.id};
}

Spot Lanes::eventSpot(QPointF point) const {
    Spot spot{Part::Event};
    double nearest = handleReach;
    for (const FilmEvent& event : cutter.events())
        if (const double away = std::abs(xOf(event.frame) - point.x()); away <= nearest && point.x() >= namesWidth) {
            nearest = away;
            spot.id = event.name;
        }
    return spot;
}

Spot Lanes::trackSpot(QPointF point, int track) const {
    const QString id = cutter.board().sound.tracks[track].id;
    if (muteBox(track).contains(point.toPoint())) return {Part::Mute, Grip::Body, track, id};
    if (volumeBox(track).adjusted(-5, 0, 5, 0).contains(point.toPoint())) return {Part::Volume, Grip::Body, track, id};
    Spot spot{Part::Track, Grip::Body, track, id};
    if (point.x() < namesWidth) return spot;
    // Later cues lie on top of earlier ones, and the one in hand on top of all.
    for (const CueSpan& span : cutter.spans()) {
        if (span.track != track) continue;
        const QRectF box = cueBox(span);
        if (point.x() < box.left() || point.x() >= box.right()) continue;
        spot = {Part::Cue, gripAt(point, box, span.cue.fadeIn, span.cue.fadeOut), track, span.cue.id};
        if (span.cue.id == cutter.inHand().id) break;
    }
    return spot;
}

Spot Lanes::spotAt(QPointF point) const {
    const bool isOnNames = point.x() < namesWidth;
    if (point.y() < rulerHeight) return {isOnNames ? Part::Nothing : Part::Ruler};
    if (point.y() <= wordLane().bottom()) return isOnNames ? Spot() : shotSpot(point);
    const int track = trackAt(point.y());
    if (track < 0) return eventSpot(point);
    if (track == cutter.board().sound.tracks.size()) return {Part::Spare, Grip::Body, track};
    return trackSpot(point, track);
}

}  // namespace cw::cutting
