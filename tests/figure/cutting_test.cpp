#include "core/render/puppet/figure/cut_figure.h"
#include "core/render/puppet/figure/figure_study.h"
#include "tests/figure/drawn_person.h"
#include "tests/support/catch.h"

#include <QRandomGenerator>

#include <functional>

using namespace cw;
using test::DrawnPerson;

namespace {

QImage over(const QColor& backdrop, const QImage& figure, const std::function<void(QPainter&)>& under = {}) {
    QImage picture(figure.size(), QImage::Format_ARGB32);
    picture.fill(backdrop);
    QPainter painter(&picture);
    if (under) under(painter);
    painter.drawImage(0, 0, figure);
    return picture;
}

/// A white sheet under a warm lamp to one side, with a grain.
QImage photographed(QImage sheet) {
    QRandomGenerator random(3);
    for (int y = 0; y < sheet.height(); ++y)
        for (int x = 0; x < sheet.width(); ++x) {
            const double light = 0.85 - 0.25 * x / sheet.width() - 0.1 * y / sheet.height() + random.bounded(0.025);
            const QRgb pixel = sheet.pixel(x, y);
            sheet.setPixel(
                x, y,
                qRgb(int(qRed(pixel) * light), int(qGreen(pixel) * light * 0.97), int(qBlue(pixel) * light * 0.92)));
        }
    return sheet;
}

QImage inPencil(const std::function<void(QPainter&)>& draw) {
    QImage sheet(400, 400, QImage::Format_ARGB32);
    sheet.fill(Qt::white);
    QPainter painter(&sheet);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(70, 70, 75), 3));
    draw(painter);
    painter.end();
    return photographed(sheet);
}

QImage cut(const QImage& picture) {
    return cutFigureOut(picture, "figure.png", Job());
}

double overlapOf(const QImage& one, const QImage& other) {
    double both = 0, either = 0;
    for (int y = 0; y < one.height(); ++y)
        for (int x = 0; x < one.width(); ++x) {
            const auto [least, most] = std::minmax({qAlpha(one.pixel(x, y)), qAlpha(other.pixel(x, y))});
            both += least;
            either += most;
        }
    return both / either;
}

bool isCleanPaper(QRgb pixel) {
    return qAlpha(pixel) == 255 && std::min({qRed(pixel), qGreen(pixel), qBlue(pixel)}) >= 245;
}

}  // namespace

TEST_CASE("A picture with alpha is taken as it is") {
    const QImage figure = DrawnPerson().picture(), cutout = cut(figure);
    CHECK(overlapOf(cutout, figure) > 0.998);
    CHECK(cutout.pixel(256, 200) == figure.pixel(256, 200));
}

TEST_CASE("A plain backdrop goes, and so does the shadow on it") {
    const QColor backdrop =
        GENERATE(QColor(250, 3, 250), QColor(189, 56, 118), QColor(200, 196, 190), QColor(Qt::white));
    CAPTURE(backdrop.name());
    const QImage figure = DrawnPerson().picture();
    const QImage cutout = cut(over(backdrop, figure, [&](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(backdrop.darker(150));
        painter.drawEllipse(QPointF(256, 472), 110, 12);
    }));
    REQUIRE(cutout.size() == figure.size());
    CHECK(overlapOf(cutout, figure) > 0.96);
    CHECK(qAlpha(cutout.pixel(256, 472)) == 0);
}

TEST_CASE("A gap in a ring on a cream backdrop is cleared, and the white of an eye is not") {
    QImage figure = DrawnPerson().picture();
    QPainter painter(&figure);
    painter.setPen(QPen(QColor(60, 40, 20), 5));
    painter.drawEllipse(QPoint(308, 70), 11, 11);
    painter.setBrush(Qt::white);
    painter.drawEllipse(QPoint(256, 90), 11, 11);
    painter.end();
    const QImage cutout = cut(over({247, 243, 234}, figure));
    CHECK(qAlpha(cutout.pixel(308, 70)) == 0);
    CHECK(qAlpha(cutout.pixel(256, 90)) == 255);
}

TEST_CASE("A hairline of an old key colour goes, and a drawn purple outline stays") {
    const int width = GENERATE(1, 5);
    QImage figure(400, 400, QImage::Format_ARGB32);
    figure.fill(0);
    QPainter painter(&figure);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(130, 20, 130));
    painter.drawEllipse(QPoint(200, 200), 100, 180);
    painter.setBrush(QColor(30, 30, 30));
    painter.drawEllipse(QPoint(200, 200), 100 - width, 180 - width);
    painter.end();
    REQUIRE(figure.pixel(100, 200) == qRgb(130, 20, 130));
    CHECK(cut(figure).pixel(100, 200) == (width == 1 ? qRgb(20, 20, 20) : qRgb(130, 20, 130)));
}

TEST_CASE("A drawing on unevenly lit paper comes out whole, evenly lit and without a fringe") {
    const DrawnPerson person{.isHollow = GENERATE(false, true)};
    CAPTURE(person.isHollow);
    const QImage figure = person.picture(), cutout = cut(photographed(over(Qt::white, figure)));
    CHECK(overlapOf(cutout, figure) > 0.97);
    for (const QPoint point : {person.joint("left_elbow").toPoint(), person.joint("right_elbow").toPoint()})
        CHECK(std::abs(qGray(cutout.pixel(point)) - qGray(figure.pixel(point))) < 12);
    int fringe = 0;
    for (int y = 0; y < figure.height(); ++y)
        for (int x = 0; x < figure.width(); ++x)
            fringe += qAlpha(figure.pixel(x, y)) == 0 && qAlpha(cutout.pixel(x, y)) > 40 ? 1 : 0;
    CHECK(fringe < 40);
    CHECK(FigureStudy(cutout).propose(Job()).doubts.isEmpty());
}

TEST_CASE("A stick figure that touches the picture's edges keeps its strokes, and its open body is filled") {
    const QImage cutout = cut(inPencil([](QPainter& painter) {
        painter.drawEllipse(QPoint(200, 38), 44, 44);
        for (const int x : {185, 215}) painter.drawEllipse(QPoint(x, 35), 2, 3);
        painter.drawLine(200, 82, 200, 100);
        painter.drawPolyline(QList<QPoint>{{240, 190}, {240, 240}, {160, 240}, {160, 100}, {240, 100}, {240, 180}});
        painter.drawLines(
            QList<QLine>{{160, 115, 0, 125}, {240, 115, 400, 105}, {180, 240, 165, 400}, {220, 240, 235, 400}});
    }));
    CHECK(isCleanPaper(cutout.pixel(200, 170)));
    CHECK(isCleanPaper(cutout.pixel(200, 12)));
    CHECK(qAlpha(cutout.pixel(80, 120)) > 200);
    CHECK(qAlpha(cutout.pixel(80, 126)) == 0);
    CHECK(qAlpha(cutout.pixel(200, 330)) == 0);
    CHECK(FigureStudy(cutout).propose(Job()).doubts.isEmpty());
}

TEST_CASE("The paper inside an arm on a hip is not body") {
    const QImage cutout = cut(inPencil([](QPainter& painter) {
        painter.drawEllipse(QPoint(200, 60), 40, 40);
        painter.drawRect(165, 100, 70, 140);
        painter.drawPolyline(QList<QPoint>{{235, 102}, {305, 165}, {235, 236}});
        painter.drawPolyline(QList<QPoint>{{235, 128}, {275, 165}, {235, 208}});
        painter.drawPolyline(QList<QPoint>{{165, 102}, {90, 200}, {105, 212}, {165, 130}});
        painter.drawRects(QList<QRect>{{165, 240, 24, 140}, {211, 240, 24, 140}});
    }));
    CHECK(qAlpha(cutout.pixel(250, 166)) == 0);
    for (const QPoint point : {QPoint(290, 165), {200, 170}, {177, 300}, {125, 170}})
        CHECK(isCleanPaper(cutout.pixel(point)));
}

TEST_CASE("An arm of one stroke that stops short of the body is kept, and the edge of the sheet is not") {
    const QImage cutout = cut(inPencil([](QPainter& painter) {
        painter.drawEllipse(QPoint(200, 80), 60, 60);
        painter.drawRect(130, 140, 140, 160);
        painter.drawLines(QList<QLine>{{279, 160, 340, 200}, {130, 160, 14, 200}, {14, 10, 15, 390}});
    }));
    CHECK(qAlpha(cutout.pixel(310, 180)) > 200);
    CHECK(qAlpha(cutout.pixel(72, 180)) > 200);
    CHECK(qAlpha(cutout.pixel(14, 100)) == 0);
}

TEST_CASE("An empty picture is refused by name") {
    QImage picture(200, 200, QImage::Format_ARGB32);
    picture.fill(GENERATE(0U, 0xffffffffU, 0xff00ff00U));
    CHECK(test::errorFrom([&] { return cut(picture); }).subject == "figure.png");
    CHECK(test::errorFrom([&] { return cut(inPencil([](QPainter&) {})); }).subject == "figure.png");
}

TEST_CASE("Pixel art is known by its grid, at its own size and enlarged") {
    const QImage painting = DrawnPerson{.hasCape = true}.picture();
    const QImage art = painting.scaled(64, 64).convertToFormat(QImage::Format_ARGB32);
    QImage crisp = art;
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x)
            crisp.setPixel(x, y, qAlpha(art.pixel(x, y)) > 127 ? (art.pixel(x, y) & 0xe0e0e0U) | 0xff000000U : 0);
    const int zoom = GENERATE(1, 6);
    const QImage cutout = cut(over(Qt::magenta, crisp).scaled(64 * zoom, 64 * zoom));
    const std::optional<Grid> grid = pixelGridOf(cutout, Job());
    REQUIRE(grid);
    CHECK(sampleCells(cutout, *grid) == crisp);
    CHECK_FALSE(pixelGridOf(painting, Job()));
}
