#pragma once

#include "widgets/style/board/hanging.h"

#include <QAbstractScrollArea>

#include <array>

namespace cw {

class Curator;

/// The exhibits in rows, at a whole zoom. The wheel scrolls, and with Ctrl zooms.
class BoardView : public QAbstractScrollArea {
    Q_OBJECT
public:
    explicit BoardView(Curator& curator);

    [[nodiscard]] const BoardLook& look() const { return m_look; }
    void setLook(const BoardLook& look);

    /// Each view has its own. With none, it follows the board and the widget's size.
    void setZoom(std::optional<double> zoom);
    void zoomBy(int steps);
    [[nodiscard]] double zoom() const { return m_zoom; }

    /// The middle of an exhibit's ground, in logical px of the viewport. Empty if it is not shown.
    [[nodiscard]] std::optional<QPoint> placeOf(const QString& key) const;

signals:
    void zoomChanged(double zoom);
    /// Whether the board has an environment to show.
    void sceneChanged(bool hasScene);
    /// The chosen exhibit was double-clicked, or Enter pressed.
    void opened();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void hang();
    void revealChosen();
    [[nodiscard]] QPoint scrolled() const;
    [[nodiscard]] const Hanging::Spot* spotOf(const Exhibit* exhibit) const;
    [[nodiscard]] const Exhibit* exhibitAt(QPointF place) const;
    [[nodiscard]] const Hanging::Spot* spotAfterKey(int key) const;

    Curator& m_curator;
    BoardLook m_look;
    std::array<std::optional<double>, 3> m_chosenZooms;  // by view
    double m_zoom = 1, m_ratio = 1;                      // that the hanging is for
    Hanging m_hanging;
    QString m_revealed;   // the key of the exhibit that was last scrolled to
    int m_wheelRest = 0;  // eighths of a degree short of a step
};

}  // namespace cw
