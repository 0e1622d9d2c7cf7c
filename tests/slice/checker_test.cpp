#include "tests/slice/sliced.h"

using namespace cw;
using namespace cw::test;

namespace {

/// A ring for an arm, with a gap in it; a white and a grey panel, outlined; and a white tail that is not.
Patch paleFigure() {
    return painted([](QPainter& painter) {
        painter.fillRect(-62, -60, 40, 36, Qt::white);
        painter.fillRect(-24, -120, 48, 120, QColor(30, 60, 140));
        painter.fillRect(-18, -112, 36, 36, Qt::white);
        painter.fillRect(-18, -66, 36, 36, QColor(204, 204, 204));
        painter.setPen(QPen(QColor(30, 60, 140), 8));
        painter.drawEllipse(QPoint(44, -70), 21, 21);
    });
}

}  // namespace

TEST_CASE("A painted checkerboard goes, whatever its squares and colours") {
    const Board board = GENERATE(Board{5, 255, 204}, Board{16, 254, 243}, Board{23.4, 160, 110}, Board{48, 240, 215},
                                 Board{14, 255, 204, 0.2});
    const int quality = GENERATE(0, 85);
    CAPTURE(board.square, board.light, quality);
    checkSlices(foxPoses(Move::Walk, 4),
                {.paper = Qt::white, .board = board, .label = Label::Below, .jpegQuality = quality});
}

TEST_CASE("The squares go from an enclosed gap, and white and grey parts stay") {
    const Patch figure = paleFigure();
    const auto cutouts = cutoutsOf(raggedSheet({figure, figure, figure}, {.paper = Qt::white, .board = Board{10}}));
    for (int frame = 0; frame < 3; ++frame) {
        const Patch cutout = cutouts->at(frame, Job());
        const auto alphaAt = [&](int x, int y) {
            const QPoint at = QPoint(x, y) - figure.box().bottomRight() + cutout.box().bottomRight();
            return qAlpha(onCanvas(cutout, {at, at}).pixel(0, 0));
        };
        for (int step = -10; step <= 10; step += 2) {
            CAPTURE(frame, step);
            CHECK(alphaAt(44 + step, -70) == 0);
            CHECK(alphaAt(step, -94) == 255);
            CHECK(alphaAt(step, -48) == 255);
            CHECK(alphaAt(-38 + step / 2, -42) == 255);
        }
    }
}

TEST_CASE("Shadows on a checkerboard go with it") {
    checkSlices(foxPoses(Move::Walk, 4), {.paper = Qt::white, .board = Board{10}, .hasShadows = true});
}

TEST_CASE("One figure on a checkerboard comes out as one clean frame") {
    checkSlices(foxPoses(Move::Idle, 1), {.columns = 1, .paper = Qt::white, .board = Board{}});
}
