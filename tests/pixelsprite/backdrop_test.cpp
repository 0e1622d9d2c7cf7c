#include "core/sprite/style/pixel_halo.h"
#include "core/sprite/style/pixel_height.h"
#include "core/sprite/style/pixel_pockets.h"
#include "tests/pixelsprite/art.h"
#include "tests/support/catch.h"

#include <QPainter>

using namespace cw;
using namespace cw::test;

TEST_CASE("White that is left between the legs and in a crevice goes, and eyes, a shirt and a toe cap stay") {
    QImage picture(200, 400, QImage::Format_ARGB32);
    picture.fill(0);
    const QRect slit(95, 300, 10, 70), crevice(62, 150, 10, 8), eye(60, 40, 8, 16), shirt(85, 130, 30, 90),
        toe(134, 380, 12, 16);
    QPainter painter(&picture);
    painter.fillRect(50, 0, 100, 400, QColor(coatShade));
    for (const QRect& white : {slit, crevice, eye, shirt, toe}) painter.fillRect(white, QColor(whiteColour));
    painter.setCompositionMode(QPainter::CompositionMode_Clear);
    painter.fillRect(50, 150, 12, 8, Qt::black);
    painter.end();
    const QImage cleared = withoutWhitePockets({picture, {}}, 400).picture;
    for (const QRect& pocket : {slit, crevice}) CHECK(cleared.pixel(pocket.center()) == 0);
    for (const QRect& drawn : {eye, shirt, toe}) CHECK(cleared.copy(drawn) == picture.copy(drawn));
}

TEST_CASE("A key's tint goes from stretches of the rim, but not from an outline that is drawn in it") {
    const QRgb tinted = GENERATE(qRgb(90, 20, 90), qRgb(20, 90, 20));
    const auto withRim = [&](int tintedRows) {
        QImage picture(24, 24, QImage::Format_ARGB32);
        picture.fill(0);
        QPainter painter(&picture);
        painter.fillRect(2, 2, 20, 20, QColor(20, 20, 20));
        painter.fillRect(2, 2, 20, tintedRows, QColor(tinted));
        painter.fillRect(3, 3, 18, 18, QColor(skinColour));
        painter.end();
        return picture;
    };
    CHECK(pixels::withoutKeyTint(withRim(6)) == withRim(0));
    CHECK(pixels::withoutKeyTint(withRim(20)) == withRim(20));
}

TEST_CASE("Without a grid, a bold outline tells the native height and a fine one does not") {
    const auto heightAt = [](int line) {
        QImage picture(300, 480, QImage::Format_ARGB32);
        picture.fill(0);
        QPainter painter(&picture);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(inkColour));
        painter.drawEllipse(picture.rect());
        painter.setBrush(QColor(skinColour));
        painter.drawEllipse(picture.rect().adjusted(line, line, -line, -line));
        painter.end();
        return heightByOutline({picture, {}}, 480);
    };
    CHECK(heightAt(5) == 96);
    CHECK(heightAt(8) == 64);
    CHECK(heightAt(2) == 0);
    CHECK(heightAt(0) == 0);
}
