#include "tests/widgets/screen_pixels.h"

#include "widgets/common/player.h"
#include "widgets/common/sprite_view.h"

using namespace cw;
using namespace cw::test;

namespace {

struct Preview {
    Preview(const QImage& picture, const QRect& place) {
        view.setUnderlay({Qt::white});
        player.setAnimation({.cells = {{picture, std::chrono::milliseconds(100), 0}}});
        window.showWith(view, place);
    }

    Player player;
    WhiteWindow window;
    SpriteView view{player};
};

}  // namespace

TEST_CASE("The preview shows one screen pixel for each pixel of the art", "[ratio]") {
    const int offset = GENERATE(0, 1, 2, 3);
    QRandomGenerator random(offset);
    const QImage picture = confetti({97, 128}, random);
    CHECK(Preview(picture, {offset, 3 - offset, 251, 196}).window.drawn() == picture);
}

TEST_CASE("Dragging the preview brings the top of a tall cell into view") {
    QImage picture(40, 600, QImage::Format_ARGB32);
    picture.fill(Qt::red);
    picture.setPixelColor(0, 0, Qt::blue);
    Preview preview(picture, {0, 0, 200, 200});
    REQUIRE(preview.window.drawn().pixelColor(0, 0) == Qt::red);
    for (int drag = 0; drag < 2; ++drag) {
        QTest::mousePress(preview.window.windowHandle(), Qt::LeftButton, {}, {100, 10});
        QTest::mouseMove(preview.window.windowHandle(), {100, 190});
        QTest::mouseRelease(preview.window.windowHandle(), Qt::LeftButton, {}, {100, 190});
    }
    CHECK(preview.window.drawn().pixelColor(0, 0) == Qt::blue);
}
