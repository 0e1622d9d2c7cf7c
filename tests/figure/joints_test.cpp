#include "core/render/puppet/figure/figure_study.h"
#include "core/rig/markers/marker_edits.h"
#include "tests/figure/drawn_person.h"
#include "tests/support/catch.h"

#include <QRandomGenerator>

#include <functional>

using namespace cw;
using enum PuppetPart;
using test::DrawnPerson;
using View = PuppetRecipe::View;

namespace {

struct Studied {
    explicit Studied(const DrawnPerson& drawn) : person(drawn) {}

    DrawnPerson person;
    FigureStudy study{person.picture()};
    PuppetProposal proposal = study.propose(Job());
    const PuppetRecipe& recipe = proposal.recipe;
    PartMap map = study.partsOf(recipe);
    QImage truth = person.parts();

    /// As a share of the figure's height.
    [[nodiscard]] double errorOf(const QString& name) const {
        return QLineF(recipe.markers[name].toPointF(), person.joint(name)).length() /
               (DrawnPerson::floor - DrawnPerson::crown);
    }

    /// Of the pixels that are drawn as `part`, from row `top` down, the share that is mapped as `as`.
    [[nodiscard]] double shareOf(PuppetPart part, PuppetPart as, double top = 0) const {
        double found = 0, all = 0;
        for (int y = int(top); y < truth.height(); ++y)
            for (int x = 0; x < truth.width(); ++x)
                if (qBlue(truth.pixel(x, y)) == int(part)) ++all, found += map.at(x, y) == as ? 1 : 0;
        return found / all;
    }

    [[nodiscard]] double shareOf(PuppetPart part) const { return shareOf(part, part); }
};

QImage painted(const std::function<void(QPainter&)>& paint) {
    QImage picture(400, 400, QImage::Format_ARGB32);
    picture.fill(0);
    QPainter painter(&picture);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(80, 150, 90));
    paint(painter);
    return picture;
}

bool coversExactly(const PartMap& map, const QImage& cutout) {
    for (int y = 0; y < cutout.height(); ++y)
        for (int x = 0; x < cutout.width(); ++x)
            if ((map.at(x, y) == Nothing) != (qAlpha(cutout.pixel(x, y)) == 0)) return false;
    return map.parts.size() == cutout.size();
}

}  // namespace

TEST_CASE("A figure seen from the front gets its joints and parts, whatever its build and however it holds its arms") {
    const float headRadius = GENERATE(34.F, 50.F, 85.F), armAngle = GENERATE(4.F, 40.F, 90.F, 125.F);
    CAPTURE(headRadius, armAngle);
    const Studied studied({.headRadius = headRadius, .armAngle = armAngle});
    CHECK(studied.recipe.view == View::Front);
    CHECK(studied.proposal.doubts.join(' ') == "");
    for (const QString& name : humanoidMarkerNames()) {
        CAPTURE(name);
        CHECK(studied.errorOf(name) < 0.06);
    }
    for (const PuppetPart part : {Head, Body, LeftArm, RightArm, LeftLeg, RightLeg}) {
        CAPTURE(part);
        CHECK(studied.shareOf(part) > 0.8);
    }
    CHECK(coversExactly(studied.map, studied.study.cutout()));
}

TEST_CASE("Legs that touch are parted along the line between them") {
    const Studied studied({.feetApart = 17});
    REQUIRE(studied.recipe.areLegsFree);
    CHECK(studied.shareOf(LeftLeg) > 0.8);
    CHECK(studied.shareOf(RightLeg) > 0.8);
}

TEST_CASE("A figure in profile faces its way, swings its nearer arm, and keeps its one leg whole") {
    const int facing = GENERATE(1, -1);
    const Studied studied({.armAngle = 0, .facing = facing});
    REQUIRE(studied.recipe.view == (facing > 0 ? View::FacingRight : View::FacingLeft));
    const PuppetPart arm = facing > 0 ? RightArm : LeftArm, leg = facing > 0 ? RightLeg : LeftLeg;
    CHECK(studied.proposal.doubts.isEmpty());
    CHECK(studied.shareOf(arm) > 0.85);
    CHECK(studied.shareOf(leg) > 0.85);
    CHECK(studied.shareOf(Body) > 0.8);
    CHECK(studied.map.backToFront.indexOf(arm) > studied.map.backToFront.indexOf(Body));
}

TEST_CASE("A skirt hangs over the legs, and a cape behind them") {
    const Studied skirted({.hasSkirt = true}), caped({.armAngle = 80, .hasCape = true});
    CHECK(skirted.shareOf(Skirt) > 0.8);
    CHECK(skirted.shareOf(LeftLeg) > 0.9);
    const double hips = caped.person.joint("left_hip").y() + 20;
    CHECK(caped.shareOf(Loose, Loose, hips) > 0.85);
    CHECK(caped.shareOf(LeftLeg) > 0.8);
    CHECK(caped.shareOf(RightLeg) > 0.8);
    CHECK(caped.map.backToFront.indexOf(Loose) < caped.map.backToFront.indexOf(LeftLeg));
}

TEST_CASE("A sword, a staff and a shield are props in the hand, and not more arm or a third leg") {
    const bool hasStaff = GENERATE(false, true);
    CAPTURE(hasStaff);
    const Studied studied({.armAngle = 65, .hasSword = !hasStaff, .hasShield = true, .hasStaff = hasStaff});
    CHECK(studied.proposal.doubts.isEmpty());
    CHECK(studied.errorOf("right_wrist") < 0.06);
    CHECK(studied.errorOf("right_ankle") < 0.06);
    CHECK(studied.shareOf(RightProp) > 0.85);
    CHECK(studied.shareOf(LeftProp) > 0.75);
}

TEST_CASE("A long ear is not taken for the head") {
    const QImage rabbit = painted([](QPainter& painter) {
        for (const int x : {115, 220}) painter.drawEllipse(x, 5, 65, 130);
        painter.drawEllipse(115, 100, 170, 140);
        painter.drawRect(160, 230, 80, 90);
        for (const int x : {160, 208}) painter.drawRect(x, 310, 32, 80);
    });
    const FigureStudy study(rabbit);
    const PuppetRecipe recipe = study.propose(Job()).recipe;
    CHECK(recipe.markers["pelvis"].y() > 260);
    CHECK(study.partsOf(recipe).at(175, 360) == RightLeg);
}

TEST_CASE("The pale insides of ears are not taken for the face") {
    const QImage fox = painted([](QPainter& painter) {
        for (const int x : {125, 220}) painter.drawEllipse(x, 5, 55, 110);
        painter.drawEllipse(115, 70, 170, 120);
        painter.drawRect(165, 180, 70, 120);
        for (const int x : {165, 207}) painter.drawRect(x, 290, 28, 100);
        painter.setBrush(QColor(250, 215, 180));
        for (const int x : {138, 233}) painter.drawEllipse(x, 35, 30, 45);
    });
    CHECK(FigureStudy(fox).propose(Job()).recipe.markers["chin"].y() == Approx(182).margin(15));
}

TEST_CASE("A stick figure faces us whichever way its feet point, and its legs start at the fork") {
    const int toes = GENERATE(-22, 22);
    const QImage stick = painted([&](QPainter& painter) {
        painter.drawEllipse(160, 10, 80, 80);
        painter.setPen(QPen(Qt::black, 4));
        painter.drawLines(QList<QLine>{{200, 90, 200, 290}, {200, 140, 100, 180}, {200, 140, 300, 180}});
        for (const int x : {150, 250}) painter.drawPolyline(QList<QPoint>{{200, 290}, {x, 390}, {x + toes, 390}});
    });
    const PuppetRecipe recipe = FigureStudy(stick).propose(Job()).recipe;
    CHECK(recipe.view == View::Front);
    CHECK(recipe.areLegsFree);
    CHECK(recipe.markers["left_hip"].y() == Approx(290).margin(12));
}

TEST_CASE("Two thin legs with long toes step, even under a wide body, and four do not") {
    const int width = GENERATE(150, 280);
    const bool hasFour = GENERATE(false, true);
    CAPTURE(width, hasFour);
    const QImage bird = painted([&](QPainter& painter) {
        painter.drawEllipse(200 - width / 2, 90, width, 160);
        painter.setPen(QPen(Qt::black, 4));
        for (const int x : hasFour ? QList{140, 180, 220, 260} : QList{165, 235})
            painter.drawLines(QList<QLine>{{x, 200, x, 390}, {x, 355, x - 15, 390}, {x, 355, x + 15, 390}});
    });
    CHECK(FigureStudy(bird).propose(Job()).recipe.areLegsFree == !hasFour);
}

TEST_CASE("No two of an insect's six arms are picked to swing") {
    const QImage insect = painted([](QPainter& painter) {
        painter.drawEllipse(165, 10, 70, 70);
        painter.drawRect(190, 70, 20, 30);
        painter.drawRect(160, 95, 80, 190);
        for (const int y : {100, 145, 190}) painter.drawRect(40, y, 320, 14);
        for (const int x : {160, 215}) painter.drawRect(x, 280, 25, 110);
    });
    const PuppetRecipe recipe = FigureStudy(insect).propose(Job()).recipe;
    CHECK(recipe.areLegsFree);
    CHECK_FALSE((recipe.isLeftArmFree || recipe.isRightArmFree));
}

TEST_CASE("A robe does not step, and the doubt says why") {
    const Studied studied({.hasRobe = true});
    CHECK_FALSE(studied.recipe.areLegsFree);
    CHECK(studied.proposal.doubts.join(' ').contains("robe"));
    CHECK(studied.recipe.isLeftArmFree);
}

TEST_CASE("A beast, a blob and an item move as a whole") {
    const QImage beast = painted([](QPainter& painter) {
        painter.drawEllipse(50, 130, 260, 120);
        painter.drawEllipse(270, 80, 100, 90);
        for (const int x : {75, 120, 220, 262}) painter.drawRect(x, 210, 24, 110);
    });
    const QImage blob = painted([](QPainter& painter) { painter.drawEllipse(60, 100, 280, 220); });
    const QImage sword = painted([](QPainter& painter) {
        painter.drawRect(185, 20, 30, 360);
        painter.drawRect(130, 290, 140, 20);
    });
    const QImage tree = painted([](QPainter& painter) {
        painter.drawEllipse(100, 20, 200, 190);
        painter.drawRect(180, 190, 40, 190);
    });
    for (const auto& [picture, word] : {std::pair{beast, "four"}, {blob, "blob"}, {sword, "item"}, {tree, ""}}) {
        CAPTURE(word);
        const auto [recipe, doubts] = FigureStudy(picture).propose(Job());
        CHECK_FALSE((recipe.areLegsFree || recipe.isLeftArmFree || recipe.isRightArmFree));
        CHECK(doubts.value(0).contains(word));
        CHECK(recipe.markers.size() == humanoidMarkerNames().size());
    }
}

TEST_CASE("A limb that is not free is body, and strokes overrule the markers") {
    const Studied studied({});
    const QPoint elbow = studied.person.joint("left_elbow").toPoint(),
                 knee = studied.person.joint("left_knee").toPoint();
    PuppetRecipe recipe = studied.recipe;
    recipe.isLeftArmFree = false;
    recipe.strokes = {{Loose, 6, QList<QPointF>{{0, double(knee.y())}, {256, double(knee.y())}}},
                      {Nothing, 5, QList<QPointF>{knee}},
                      {LeftArm, 5, QList<QPointF>{{256, 200}}}};
    const PartMap map = studied.study.partsOf(recipe);
    CHECK(map.at(elbow.x(), elbow.y()) == Body);
    CHECK(map.at(256, 200) == Body);
    CHECK(map.at(512 - knee.x(), knee.y()) == Loose);
    CHECK(map.at(5, knee.y()) == Nothing);
    CHECK(map.at(knee.x(), knee.y()) == Nothing);
    CHECK(map.at(knee.x(), knee.y() + 12) == LeftLeg);
}

TEST_CASE("Markers that are put on an arm free it, though it was not found") {
    const Studied studied({.armAngle = 4, .isHollow = true});
    PuppetRecipe recipe = studied.recipe;
    for (const QString& name : humanoidMarkerNames()) recipe.markers[name] = QVector3D(studied.person.joint(name));
    recipe.isLeftArmFree = true;
    const PartMap map = studied.study.partsOf(recipe);
    for (const char* name : {"left_elbow", "left_hand"}) {
        const QPoint point = studied.person.joint(name).toPoint();
        CHECK(map.at(point.x(), point.y()) == LeftArm);
    }
    CHECK(map.at(276, 220) == Body);
}

TEST_CASE("Every pixel of any picture gets a part, wherever the markers are") {
    QRandomGenerator random(9);
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        const auto side = [&] { return random.bounded(5) == 0 ? random.bounded(1, 4) : random.bounded(4, 300); };
        QImage picture(side(), side(), QImage::Format_ARGB32);
        picture.fill(0);
        QPainter painter(&picture);
        const auto place = [&] {
            return QPointF(random.bounded(1.4) - 0.2, 0) * picture.width() +
                   QPointF(0, random.bounded(1.4) - 0.2) * picture.height();
        };
        for (int stroke = random.bounded(12); stroke > 0; --stroke) {
            painter.setPen(
                QPen(QColor::fromRgba(random.generate() | (round % 4 == 0 ? 0 : 0xff000000U)), random.bounded(1, 50)));
            painter.drawLine(QLineF{place(), place()});
        }
        painter.end();
        const FigureStudy study(picture);
        PuppetRecipe recipe = study.propose(Job()).recipe;
        for (const QVector3D& marker : recipe.markers) REQUIRE(std::isfinite(marker.lengthSquared()));
        REQUIRE(coversExactly(study.partsOf(recipe), picture));
        recipe = {.view = View(round % 3)};
        for (const QString& name : humanoidMarkerNames())
            if (random.bounded(20) > 0) recipe.markers[name] = round % 7 == 0 ? QVector3D(2, 2, 0) : QVector3D(place());
        REQUIRE(coversExactly(study.partsOf(recipe), picture));
    }
}
