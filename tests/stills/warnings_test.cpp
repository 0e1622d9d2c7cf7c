#include "tests/stills/doll.h"
#include "tests/support/catch.h"

namespace cw::test {
namespace {

constexpr QSize square(480, 480);

PreparedStill stillOf(const Doll& doll, const StillPlan& plan = {square}) {
    return prepareStill(figureIn(doll.picture()), plan);
}

/// Of the one warning's first place, in the figure's heights from its top.
double levelOfWarning(const PreparedStill& still, const QString& words) {
    REQUIRE(still.warnings.size() == 1);
    CHECK(still.warnings.first().contains(words));
    REQUIRE_FALSE(still.places.first().isEmpty());
    return (still.places.first().first().center().y() - still.figure.top()) / still.figure.height();
}

}  // namespace

TEST_CASE("A figure whose limbs stand clear gets no warning") {
    const QColor backdrop = GENERATE(QColor(Qt::transparent), QColor(Qt::white), QColor(Qt::magenta));
    CHECK(stillOf({.backdrop = backdrop}).warnings.isEmpty());
    CHECK(stillOf({.elbow = {110, 104}, .hand = {190, 104}, .backdrop = backdrop}).warnings.isEmpty());
    CHECK(stillOf({.elbow = {90, 70}, .hand = {110, 10}, .backdrop = backdrop}).warnings.isEmpty());
    CHECK(stillOf({.elbow = {62, 170}, .hand = {72, 240}, .backdrop = backdrop}).warnings.isEmpty());
}

TEST_CASE("Limbs that touch are named, and marked where they do") {
    const QColor backdrop = GENERATE(QColor(Qt::transparent), QColor(Qt::white), QColor(Qt::magenta));
    CHECK(std::abs(levelOfWarning(stillOf({.elbow = {46, 170}, .hand = {44, 235}, .backdrop = backdrop}), "arms") -
                   0.5) < 0.1);
    CHECK(levelOfWarning(stillOf({.foot = 14, .backdrop = backdrop}), "legs") > 0.8);
    CHECK(std::abs(
              levelOfWarning(stillOf({.elbow = {95, 165}, .hand = {42, 215}, .backdrop = backdrop}), "closes a gap") -
              0.4) < 0.1);
}

TEST_CASE("What has no limbs gets no warning of them") {
    QImage picture(400, 400, QImage::Format_ARGB32);
    for (const QRect shape : {QRect(50, 100, 300, 220), QRect(120, 40, 160, 320), QRect(180, 20, 40, 360)}) {
        picture.fill(0);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::darkRed);
        painter.drawEllipse(shape);
        painter.end();
        CAPTURE(shape.width());
        CHECK(prepareStill(figureIn(picture), {.canvas = square, .isItem = shape.width() < 200}).warnings.isEmpty());
    }
}

TEST_CASE("A figure that runs off its picture is marked there, mirrored or not") {
    const Doll doll{.backdrop = Qt::white, .top = {120, 56}};
    const bool isMirrored = GENERATE(false, true);
    const PreparedStill still = stillOf(doll, {square, {}, isMirrored});
    CHECK(std::abs(levelOfWarning(still, "edge of its picture") - 0.56) < 0.05);
    CHECK(std::abs(still.places[0][0].center().x() - (isMirrored ? still.figure.right() : still.figure.left())) < 4);
}

TEST_CASE("A cut-out that is only trimmed to its outline is not taken for cut off") {
    CHECK(prepareStill(figureIn(figureIn(Doll().picture()).cutout), {square}).warnings.isEmpty());
    CHECK(stillOf({.top = {256, 330}}).warnings.join(' ').contains("edge of its picture"));
}

TEST_CASE("A figure that is made too large for the still is marked where it leaves it") {
    const PreparedStill still = stillOf({}, {.canvas = square, .options = {.size = 115}});
    REQUIRE(still.warnings.size() == 1);
    CHECK(still.warnings.first().contains("edge of the still"));
    CHECK(still.places[0][0].top() == 0);
}

}  // namespace cw::test
