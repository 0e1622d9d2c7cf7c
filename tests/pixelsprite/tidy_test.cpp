#include "core/pixel/tidy.h"
#include "tests/pixelsprite/art.h"
#include "tests/support/catch.h"

#include <opencv2/core.hpp>

using namespace cw;
using namespace cw::test;

namespace {

const Colours palette{inkColour, skinColour, coatColour, coatShade, hairColour, whiteColour};

QStringList tidiedSketch(const QStringList& rows) {
    return lettersOf(tidied(sketched(rows)));
}

QStringList outlinedSketch(const QStringList& rows, const QString& rule, const QString& light = "top-left") {
    return lettersOf(outlined(sketched(rows), {.light = light, .outline = rule}, palette));
}

}  // namespace

TEST_CASE("Hardening leaves every pixel solid or wholly clear") {
    QImage soft(2, 1, QImage::Format_ARGB32);
    soft.setPixel(0, 0, qRgba(9, 9, 9, 127));
    soft.setPixel(1, 0, qRgba(9, 9, 9, 128));
    CHECK(hardened(soft).pixel(0, 0) == 0);
    CHECK(hardened(soft).pixel(1, 0) == qRgb(9, 9, 9));
}

TEST_CASE("A speck and a pinhole go, and an eye and a glint stay") {
    CHECK(tidiedSketch({"sssssss..", "s.sesws.c", "sssssss.."}) == QStringList{"sssssss..", "sssesws..", "sssssss.."});
}

TEST_CASE("A lone pixel of nearly its surroundings' colour goes") {
    const QImage flat = sketched({"ccc", "ccc", "ccc"});
    QImage noisy = flat;
    noisy.setPixel(1, 1, coatColour + 0x0c0c0c);
    CHECK(tidied(noisy) == flat);
}

TEST_CASE("The doubled corners of a slanted line go, and it stays unbroken") {
    CHECK(tidiedSketch({"sssssssss", "s###sssss", "sss###sss", "sssss###s", "sssssssss"}) ==
          QStringList{"sssssssss", "s##ssssss", "sss##ssss", "sssss###s", "sssssssss"});
}

TEST_CASE("A box keeps its corners, and a small eye its shape") {
    const QStringList drawn{"ssssssssss", "s####ss##s", "s#ss#ss#ss", "s#ss#sssss", "s####sssss", "ssssssssss"};
    CHECK(tidiedSketch(drawn) == drawn);
}

TEST_CASE("Tidying any picture keeps its size and adds no colour") {
    cv::RNG random(GENERATE(range(1, 30)));
    QStringList rows(random.uniform(1, 12));
    const int width = random.uniform(1, 12);
    for (QString& row : rows)
        while (row.size() < width) row += "..#sc"[random.uniform(0, 5)];
    const QStringList after = tidiedSketch(rows);
    REQUIRE(after.size() == rows.size());
    for (const QString& row : after) {
        CHECK(row.size() == width);
        for (const QChar letter : row) CHECK((letter == '.' || rows.join("").contains(letter)));
    }
}

TEST_CASE("A figure without an outline gets one round it, with no doubled corners") {
    const QStringList bare{".....", ".ccc.", ".ccc.", ".ccc.", "....."};
    CHECK(outlinedSketch(bare, "none") == bare);
    CHECK(outlinedSketch(bare, "dark") == QStringList{".###.", "#ccc#", "#ccc#", "#ccc#", ".###."});
}

TEST_CASE("Where there is no room, the outline takes the figure's own rim") {
    CHECK(outlinedSketch({"ccc.", "ccc.", "ccc."}, "dark") == QStringList{"####", "#cc#", "####"});
}

TEST_CASE("A drawn outline is recoloured and not doubled, and a light string beside it is not lost") {
    CHECK(outlinedSketch(
              {"..........", "..hhhh....", ".hssssh...", ".hssssh...", ".hsssshww.", "..hhhh....", ".........."},
              "dark") == QStringList{"..........", "..####....", ".#ssss#...", ".#ssss###.", ".#ssss#ww#", "..####.##.",
                                     ".........."});
}

TEST_CASE("A selective outline is a shade of the fill towards the light, and dark away from it") {
    const QStringList bare{".......", ".ccccc.", ".ccccc.", ".ccccc.", ".ccccc.", ".ccccc.", "......."};
    CHECK(outlinedSketch(bare, "selective", "top-left")[3] == "dccccc#");
    CHECK(outlinedSketch(bare, "selective", "top-right")[3] == "#cccccd");
    CHECK(outlinedSketch(bare, "selective", "top")[3] == "#ccccc#");
    CHECK(outlinedSketch(bare, "selective", "top").first() == ".ddddd.");
    CHECK(outlinedSketch(bare, "selective", "top").last() == ".#####.");
}
