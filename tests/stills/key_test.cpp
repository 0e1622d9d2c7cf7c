#include "core/sprite/survey.h"
#include "tests/stills/doll.h"
#include "tests/support/catch.h"
#include "tests/support/stage/stage.h"

#include <QRandomGenerator>

namespace cw::test {
namespace {

constexpr QSize square(480, 480);

QString keyFor(const Doll& doll) {
    return prepareStill(figureIn(doll.picture()), {square}).keyName;
}

double solidArea(const StillFigure& figure) {
    double area = 0;
    for (int y = 0; y < figure.cutout.height(); ++y)
        for (int x = 0; x < figure.cutout.width(); ++x) area += qAlpha(figure.cutout.pixel(x, y)) / 255.0;
    return area;
}

int distance(QRgb one, QRgb other) {
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other))});
}

}  // namespace

TEST_CASE("The backdrop is a colour that the character lacks, even in its eyes") {
    CHECK(keyFor({}) == "green");
    CHECK(keyFor({.clothes = QColor(50, 130, 50)}) == "magenta");
    CHECK(keyFor({.eyes = QColor(30, 220, 40)}) == "magenta");
    CHECK(keyFor({.clothes = QColor(220, 40, 210), .eyes = QColor(30, 220, 40)}) == "blue");
}

TEST_CASE("A backdrop of the artist's is used, with a warning if the character has its colour") {
    const StillFigure figure = figureIn(Doll{.clothes = QColor(10, 200, 20)}.picture());
    const PreparedStill clashing = prepareStill(figure, {.canvas = square, .options = {.key = "#00ff00"}});
    CHECK(clashing.picture.pixel(0, 0) == 0xff00ff00);
    CHECK(clashing.warnings.join(' ').contains("backdrop's colour"));
    CHECK(prepareStill(figure, {.canvas = square, .options = {.key = "magenta"}}).warnings.isEmpty());
    for (const KeyColour& key : keyColours()) CHECK(keyNameOf(key.rgb) == key.name);
}

TEST_CASE("The matte cuts a prepared still back out, whatever the character's colours") {
    QRandomGenerator chance(7);
    for (int trial = 0; trial < 12; ++trial) {
        const auto vivid = [&] {
            return QColor::fromHsv(chance.bounded(360), chance.bounded(150, 256), chance.bounded(120, 256));
        };
        const StillFigure figure = figureIn(Doll{.clothes = vivid(), .eyes = vivid()}.picture());
        const PreparedStill still = prepareStill(figure, {square});
        const Clip clip("still.png", {still.picture});
        const QImage cutout = onCanvas(Survey(clip, Job()).cutOut(0, clip.frame(0)), still.picture.rect());
        const QImage onBlack = prepareStill(figure, {.canvas = square, .options = {.key = "black"}}).picture;
        const QImage onWhite = prepareStill(figure, {.canvas = square, .options = {.key = "white"}}).picture;
        int wrong = 0;
        for (int y = 0; y < square.height(); ++y)
            for (int x = 0; x < square.width(); ++x)
                wrong += std::abs(qAlpha(cutout.pixel(x, y)) - 255 +
                                  distance(onBlack.pixel(x, y), onWhite.pixel(x, y))) > 128;
        CAPTURE(trial);
        CHECK(wrong < 40);
    }
}

TEST_CASE("A grey shoe is not taken for a shadow") {
    const QColor backdrop = GENERATE(QColor(135, 135, 135), QColor(235, 235, 235));
    const auto shod = [&](const QColor& behind) {
        QImage picture = Doll{.foot = 34, .backdrop = behind}.picture();
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(backdrop.darker(150));
        painter.drawEllipse(272, 430, 56, 28);
        painter.end();
        return solidArea(figureIn(picture));
    };
    CHECK(shod(backdrop) > shod(Qt::transparent) - 100);
}

TEST_CASE("The pale line that sharpening leaves round a dark figure does not come along") {
    QImage picture(512, 512, QImage::Format_ARGB32);
    picture.fill(QColor(195, 192, 188));
    QPainter painter(&picture);
    for (const auto& [colour, grown] : {std::pair(QColor(230, 227, 223), 2), std::pair(QColor(30, 20, 25), 0)})
        for (const QRect part : {QRect(201, 60, 110, 390), QRect(100, 161, 310, 60)})
            painter.fillRect(part.adjusted(-grown, -grown, grown, grown), colour);
    painter.end();
    const QImage still = prepareStill(figureIn(picture), {.canvas = square, .options = {.key = "black"}}).picture;
    int pale = 0;
    for (int y = 0; y < square.height(); ++y)
        for (int x = 0; x < square.width(); ++x) pale += qGray(still.pixel(x, y)) > 70;
    CHECK(pale == 0);
}

TEST_CASE("Nothing of the old backdrop or its shadow comes along") {
    const QColor backdrop = GENERATE(QColor(250, 3, 250), QColor(62, 176, 88), QColor(Qt::white));
    const Shadow shadow = GENERATE(Shadow::Soft, Shadow::Hard);
    CAPTURE(backdrop.name().toStdString(), shadow);
    const Stage stage(
        {.move = Move::Idle, .size = {480, 480}, .height = 320, .backdrop = backdrop, .faults = {.shadow = shadow}});
    const StillFigure cut = figureIn(stage.picture(0)), truth = figureIn(stage.cutOut(0));
    CHECK(std::abs(cut.cutout.height() - truth.cutout.height()) <= 2);
    CHECK(std::abs(cut.cutout.width() - truth.cutout.width()) <= 2);
    CHECK(std::abs(solidArea(cut) / solidArea(truth) - 1) < 0.015);
    if (backdrop == Qt::white) return;  // the fox has white of its own
    const QImage still = prepareStill(cut, {.canvas = square, .options = {.key = "black"}}).picture;
    int tinted = 0;
    for (int y = 0; y < square.height(); ++y)
        for (int x = 0; x < square.width(); ++x) {
            const QColor colour = still.pixelColor(x, y);
            tinted += std::abs(colour.hsvHue() - backdrop.hsvHue()) < 20 && colour.hsvSaturation() > 100 &&
                      colour.value() > 70;
        }
    CHECK(tinted < 10);
}

}  // namespace cw::test
