#pragma once

#include "tests/support/catch.h"

#include <QRandomGenerator>
#include <QTest>
#include <QWidget>

namespace cw::test {

/// No pixel is white, and neighbours differ, so a doubled, dropped or blended one shows.
inline QImage confetti(QSize size, QRandomGenerator& random) {
    QImage picture(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x) picture.setPixel(x, y, 0xff000000U | (random.generate() & 0xfefefeU));
    return picture;
}

/// Holds a view that is drawn on white.
struct WhiteWindow : QWidget {
    void showWith(QWidget& view, const QRect& place) {
        setPalette(QPalette(Qt::white, Qt::white));
        resize(place.right() + 9, place.bottom() + 9);
        view.setParent(this);
        view.setGeometry(place);
        show();
        REQUIRE(QTest::qWaitForWindowExposed(this));
        REQUIRE(devicePixelRatioF() == qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
    }

    QImage screenPixels() {
        QImage pixels = grab().toImage().convertToFormat(QImage::Format_ARGB32);
        pixels.setDevicePixelRatio(1);
        return pixels;
    }

    /// The screen pixels in the box round all that is not white.
    QImage drawn() {
        const QImage pixels = screenPixels();
        QRect box;
        for (int y = 0; y < pixels.height(); ++y)
            for (int x = 0; x < pixels.width(); ++x)
                if (pixels.pixel(x, y) != 0xffffffffU) box |= QRect(x, y, 1, 1);
        return pixels.copy(box);
    }
};

}  // namespace cw::test
