#include "tests/easel/at_easel.h"

#include "core/sprite/paint/paint.h"

#include <QTest>
#include <QtMath>

namespace cw::test {

AtEasel::AtEasel(Size size, const QString& clip) {
    open(clip);
    editor().playhead().showPick(2);
    action("underlay.white").trigger();
    press(Qt::Key_G, Qt::ShiftModifier);
    if (size == Size::Final) press(Qt::Key_F);
    m_firstStep = session().history().index();
}

QPointF AtEasel::onFox(double x, double y) const {
    const Placement& placement = recipe().placementOf(editor().playhead().frame());
    return placement.pivot + QPointF(x, y) * placement.span;
}

void AtEasel::stroke(const QList<QPointF>& path, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) const {
    QList<QPoint> places;
    for (const QPointF point : path) places.append(placeOf(point));
    drag(canvas(), places, modifiers, button);
}

void AtEasel::beginStroke(QPointF from, QPointF to) const {
    QTest::mousePress(window->windowHandle(), Qt::LeftButton, {}, canvas().mapTo(window.get(), placeOf(from)));
    QTest::mouseMove(window->windowHandle(), canvas().mapTo(window.get(), placeOf(to)));
}

void AtEasel::letGo(QPointF at) const {
    QTest::mouseRelease(window->windowHandle(), Qt::LeftButton, {}, canvas().mapTo(window.get(), placeOf(at)));
}

void AtEasel::standBack() const {
    QTest::mouseMove(window->windowHandle(), canvas().mapTo(window.get(), QPoint(2, 2)));
}

void AtEasel::undo() const {
    press(Qt::Key_Z, Qt::ControlModifier);
}

QImage AtEasel::screen() const {
    return canvas().grab().toImage().convertToFormat(QImage::Format_ARGB32);
}

QRgb AtEasel::seenAt(QPointF art) const {
    const QPointF place = canvas().lens().toScreen().map(art);
    return screen().pixel(qFloor(place.x()), qFloor(place.y()));
}

QRgb AtEasel::cellPixel(int cell, QPoint place) const {
    settle();
    const Animation& animation = editor().animation();
    return pixelAt({animation.cells[cell].picture, -animation.pivot}, place);
}

}  // namespace cw::test
