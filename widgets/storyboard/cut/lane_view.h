#pragma once

#include "widgets/common/canvas/space_bar.h"
#include "widgets/storyboard/cut/cut_parts.h"
#include "widgets/storyboard/cut/lanes.h"
#include "widgets/storyboard/cut/shot_pictures.h"

#include <QAbstractScrollArea>
#include <QTimer>

namespace cw::cutting {

/// The timeline: shots, words, events and tracks, which are worked on with the mouse.
class LaneView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit LaneView(const CutParts& parts);

    /// In the viewport's px.
    [[nodiscard]] const Lanes& lanes() const { return m_lanes; }
    [[nodiscard]] bool isSettled() const { return m_pictures.isSettled(); }

signals:
    /// It has scrolled or zoomed.
    void viewChanged();
    /// The artist wants to type the shot's title or subtitles.
    void wordsWanted();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// From a press to its release.
    struct Drag {
        Spot spot{};
        bool isPan = false;
        bool hasMoved = false;
        QPointF start{}, place{};
        Qt::KeyboardModifiers modifiers{};
        double frame = 0;  ///< under the press
        double shift = 0;  ///< px by which the view follows a shot's start
        int gesture = -1;
        Storyboard before{};
        Storyboard made{};  ///< by its last move
        CueSpan cue{};
        QString newCue{}, newTrack{};  ///< the ids for a copy and for the spare lane
    };
    enum class Zoom : quint8 { First, Fitted, Chosen };

    // The view.
    void follow();
    void arrange();
    [[nodiscard]] double fittingPitch() const;
    void zoomBy(double factor, double x);
    void scrollTo(double left);
    void revealPlayhead();
    void revealLane();
    void hover(const Spot& spot);
    [[nodiscard]] QString tipFor(const Spot& spot) const;

    // Drags.
    void takeUp(const Spot& spot, QPointF place);
    void carry();
    void carryShot(int by);
    void carryCue(int by);
    void carryVolume();
    void applyDrag(const QString& label, const Storyboard& next);
    /// How far a drag of `by` frames goes, if one of the `edges` catches at a cut, an event, a cue or the playhead.
    [[nodiscard]] int caughtMove(int by, const QList<int>& edges);
    void scrollAtEdge();
    void endDrag();
    [[nodiscard]] int frameUnder(double x) const;
    /// Where a sound goes that is dropped there: a track's id, or a new one, or none.
    [[nodiscard]] QString trackFor(const Spot& spot) const;

    CutParts m_parts;
    Cutter& m_cutter;
    Director& m_director;
    Lanes m_lanes;
    ShotPictures m_pictures;
    Pointing m_pointing;
    SpaceBar m_space;
    std::optional<Drag> m_drag;
    QTimer m_edgeTimer;
    Zoom m_zoom = Zoom::First;
    bool m_isArranging = false;
};

}  // namespace cw::cutting
