#pragma once

#include "tests/support/desk/desk.h"
#include "widgets/common/canvas/canvas.h"

namespace cw::test {

constexpr QRgb black = 0xff000000, white = 0xffffffff;

/// The walking fox, paused on its third pick, over white and without guides. Places are in the canvas's art px.
struct AtEasel : Desk {
    enum class Size { Source, Final };

    explicit AtEasel(Size size, const QString& clip = walkClip());

    [[nodiscard]] Canvas& canvas() const { return named<Canvas>("Canvas"); }
    [[nodiscard]] const Recipe& recipe() const { return editor().recipe(); }
    [[nodiscard]] int pick() const { return editor().playhead().pick(); }
    [[nodiscard]] const Marks& marks() const { return recipe().picks[pick()].marks; }
    [[nodiscard]] int steps() const { return session().history().index() - m_firstStep; }
    /// A place on the fox in source px, given in its own heights from the pivot.
    [[nodiscard]] QPointF onFox(double x, double y) const;

    [[nodiscard]] QPoint placeOf(QPointF art) const { return canvas().placeOf(art).toPoint(); }
    void stroke(const QList<QPointF>& path, Qt::KeyboardModifiers = {}, Qt::MouseButton = Qt::LeftButton) const;
    /// Leaves the button down.
    void beginStroke(QPointF from, QPointF to) const;
    void letGo(QPointF at) const;
    /// Takes the pointer, and the brush's outline with it, off the art.
    void standBack() const;
    void undo() const;

    [[nodiscard]] QImage screen() const;
    [[nodiscard]] QRgb seenAt(QPointF art) const;
    /// A pixel of a cell, from the pivot, once all work is done.
    [[nodiscard]] QRgb cellPixel(int cell, QPoint place) const;

private:
    int m_firstStep = 0;
};

[[nodiscard]] inline QPointF middleOf(QPoint pixel) {
    return pixel + QPointF(0.5, 0.5);
}

}  // namespace cw::test
