#pragma once

#include "widgets/storyboard/cut/cutter.h"

#include <QRectF>

class QPainter;

namespace cw::cutting {

class ShotPictures;

/// What lies under a point of the timeline.
struct Spot {
    enum class Part : quint8 { Nothing, Ruler, Shot, Words, Event, Track, Mute, Volume, Cue, Spare };
    enum class Grip : quint8 { Body, Start, End, FadeIn, FadeOut };

    Part part = Part::Nothing;
    Grip grip = Grip::Body;
    int index = -1;  ///< of the shot or the track
    QString id{};    ///< of the shot, the track or the cue; an event's name

    bool operator==(const Spot&) const = default;
};

/// Where everything on the timeline lies, in logical px. Names stand in a column at the left, and the ruler stays at
/// the top while the lanes scroll.
class Lanes {
public:
    static constexpr int namesWidth = 118, rulerHeight = 22;
    static constexpr int margin = 10;  ///< between the names and frame 0

    explicit Lanes(const Cutter& given) : cutter(given) {}

    const Cutter& cutter;
    QSize size;
    double pitch = 4;  ///< px a frame
    double left = 0;   ///< px scrolled away
    int top = 0;

    [[nodiscard]] double xOf(double frame) const { return namesWidth + margin + frame * pitch - left; }
    [[nodiscard]] double frameAt(double x) const { return (x - xOf(0)) / pitch; }
    /// All that is at least partly in view.
    [[nodiscard]] FrameRange framesInView() const;
    /// The indices of the shots likewise.
    [[nodiscard]] FrameRange shotsInView() const;

    // Lanes, from edge to edge.
    [[nodiscard]] QRect shotLane() const;
    [[nodiscard]] QRect wordLane() const;
    [[nodiscard]] QRect eventLane() const;
    /// The one after the last is the spare lane, in which a sound starts a new track.
    [[nodiscard]] QRect trackLane(int index) const;
    /// Of all the lanes and the ruler.
    [[nodiscard]] int height() const;
    /// Below 0 above the tracks, and their count at most.
    [[nodiscard]] int trackAt(double y) const;

    [[nodiscard]] QRectF shotBox(int index) const;
    [[nodiscard]] QRectF cueBox(const CueSpan& span) const;
    [[nodiscard]] QRect muteBox(int track) const;
    [[nodiscard]] QRect volumeBox(int track) const;
    /// The centres of a box's two handles; none if it is too narrow for them.
    [[nodiscard]] QList<QPointF> fadeHandles(const QRectF& box, int fadeIn, int fadeOut) const;

    [[nodiscard]] Spot spotAt(QPointF point) const;

private:
    [[nodiscard]] QRectF boxIn(const QRect& lane, FrameRange frames) const;
    [[nodiscard]] Spot::Grip gripAt(QPointF point, const QRectF& box, int fadeIn, int fadeOut) const;
    [[nodiscard]] Spot shotSpot(QPointF point) const;
    [[nodiscard]] Spot eventSpot(QPointF point) const;
    [[nodiscard]] Spot trackSpot(QPointF point, int track) const;
};

constexpr double loudestShown = 2;  ///< the top of a volume's slider, times a sound's own

/// What the mouse is doing, as far as it shows.
struct Pointing {
    Spot hovered{};
    int gap = -1;   ///< before which a dragged shot would go
    int mark = -1;  ///< the frame that a drag has caught at, or at which a file would drop
    bool hasKeyboard = false;
};

void paintLanes(QPainter& painter, const Lanes& lanes, ShotPictures& pictures, const Pointing& pointing);

/// As "1:07.25".
[[nodiscard]] QString clockText(int frame, int rate);

}  // namespace cw::cutting
