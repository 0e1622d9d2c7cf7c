#include "tests/support/catch.h"

#include "widgets/common/player.h"
#include "widgets/common/sprite_view.h"

#include <QRandomGenerator>
#include <QTest>

using namespace cw;

namespace {

/// No pixel is white, and neighbours differ, so a doubled, dropped or blended one shows.
QImage confetti(QSize size, QRandomGenerator& random) {
    QImage picture(size, QImage::Format_ARGB32);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x) picture.setPixel(x, y, 0xff000000U | (random.generate() & 0xfefefeU));
    return picture;
}

/// A view on white, inside a white window.
struct Scene {
    Scene(const QImage& picture, SpriteView::Scale scale, const QRect& place) : view(player, scale) {
        window.setPalette(QPalette(Qt::white, Qt::white));
        window.resize(place.right() + 9, place.bottom() + 9);
        view.setParent(&window);
        view.setGeometry(place);
        view.setBackdrop(Backdrop::White);
        Animation animation;
        animation.cells = {{picture, std::chrono::milliseconds(100), 0}};
        animation.pivot = {picture.width() / 2, picture.height()};
        player.setAnimation(animation);
        window.show();
        REQUIRE(QTest::qWaitForWindowExposed(&window));
    }

    /// The screen pixels in the box round all that is not white.
    QImage drawn() {
        QImage screen = window.grab().toImage().convertToFormat(QImage::Format_ARGB32);
        screen.setDevicePixelRatio(1);
        QRect box;
        for (int y = 0; y < screen.height(); ++y)
            for (int x = 0; x < screen.width(); ++x)
                if (screen.pixel(x, y) != 0xffffffffU) box |= QRect(x, y, 1, 1);
        return screen.copy(box);
    }

    Player player;
    QWidget window;
    SpriteView view;
};

QImage enlarged(const QImage& picture, int zoom) {
    QImage large(picture.size() * zoom, QImage::Format_ARGB32);
    for (int y = 0; y < large.height(); ++y)
        for (int x = 0; x < large.width(); ++x) large.setPixel(x, y, picture.pixel(x / zoom, y / zoom));
    return large;
}

}  // namespace

TEST_CASE("Every pixel of the art is an equal square on screen, wherever the view sits", "[ratio]") {
    const int seed = GENERATE(range(0, 12));
    QRandomGenerator random(seed);
    const QImage picture = confetti({random.bounded(20, 150), random.bounded(20, 150)}, random);
    const QRect place(seed % 4, seed / 4 + 1, random.bounded(170, 600), random.bounded(170, 450));
    Scene scene(picture, SpriteView::Scale::Fit, place);
    REQUIRE(scene.view.devicePixelRatioF() == qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());

    const int zoom = int(scene.view.zoom());
    CAPTURE(seed, zoom);
    REQUIRE(zoom == scene.view.zoom());
    CHECK(scene.drawn() == enlarged(picture, zoom));
}

TEST_CASE("The preview shows one screen pixel for each pixel of the art", "[ratio]") {
    const int offset = GENERATE(0, 1, 2, 3);
    QRandomGenerator random(offset);
    const QImage picture = confetti({97, 128}, random);
    CHECK(Scene(picture, SpriteView::Scale::Native, {offset, 3 - offset, 251, 196}).drawn() == picture);
}

TEST_CASE("A cell larger than the view is shrunk until all of it shows", "[ratio]") {
    QImage picture(900, 1800, QImage::Format_ARGB32);
    picture.fill(Qt::red);
    Scene scene(picture, SpriteView::Scale::Fit, {1, 1, 300, 300});
    CHECK(scene.view.zoom() < 1);
    CHECK(scene.drawn().size() == picture.size() * scene.view.zoom());
}

TEST_CASE("Dragging the preview brings the top of a tall cell into view") {
    QImage picture(40, 600, QImage::Format_ARGB32);
    picture.fill(Qt::red);
    picture.setPixelColor(0, 0, Qt::blue);
    Scene scene(picture, SpriteView::Scale::Native, {0, 0, 200, 200});
    REQUIRE(scene.drawn().pixelColor(0, 0) == Qt::red);
    for (int drag = 0; drag < 2; ++drag) {
        QTest::mousePress(scene.window.windowHandle(), Qt::LeftButton, {}, {100, 10});
        QTest::mouseMove(scene.window.windowHandle(), {100, 190});
        QTest::mouseRelease(scene.window.windowHandle(), Qt::LeftButton, {}, {100, 190});
    }
    CHECK(scene.drawn().pixelColor(0, 0) == Qt::blue);
}

TEST_CASE("The ground line runs across the view just under the feet", "[ratio]") {
    QRandomGenerator random(1);
    const QImage picture = confetti({30, 40}, random);
    Scene scene(picture, SpriteView::Scale::Fit, {0, 0, 300, 220});
    scene.view.setGuidesVisible(true);
    const QImage drawn = scene.drawn();
    const int ground = picture.height() * int(scene.view.zoom());
    CHECK(drawn.pixelColor(0, ground) != Qt::white);
    CHECK(drawn.pixelColor(0, ground - 1) == Qt::white);
}
