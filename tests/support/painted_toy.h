#pragma once

#include "tests/support/toy.h"

namespace cw::test {

/// The toy with bent limbs and soft light, since straight bars of flat colour pass for pixel art.
inline QImage paintedToy() {
    toy::Drawing drawing;
    for (const double side : {-1, 1}) {
        drawing.add({200 + 20 * side, 240, 200 + 47 * side, 409}, 29, toy::trousers);
        drawing.add({200, 128, 200 + 163 * side, 187}, 21, toy::shirt);
    }
    drawing.add({200, 158, 200, 225}, 73, toy::shirt);
    drawing.add({200, 90, 200, 115}, 23, toy::skin);
    drawing.add({200, 55, 200, 58}, 79, toy::hair);
    drawing.add({200, 62, 200, 66}, 55, toy::skin);
    QImage picture = drawing.picture();
    QRadialGradient light(130, 90, 330);
    light.setStops({{0, QColor(255, 255, 255, 110)}, {1, QColor(0, 0, 40, 110)}});
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.fillRect(picture.rect(), light);
    painter.end();
    return picture;
}

}  // namespace cw::test
