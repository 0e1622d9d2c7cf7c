#include "core/ops/generate/style.h"
#include "tests/mending/props.h"

#include <QProcess>

using namespace cw;
using namespace cw::test;

TEST_CASE("A style's ZIP unpacks to the chosen pictures, on white, each with its caption") {
    Shelved shelved;
    const QTemporaryDir folder;
    const auto picture = [&](QSize size, QRgb colour) {
        QImage made(size, QImage::Format_ARGB32);
        made.fill(colour);
        made.setPixel(0, 0, 0);
        writeBytes(folder.filePath("é ..png"), pngOf(made));
        return shelved.take(folder.filePath("é ..png")).id;
    };
    const StyleLesson lesson{{{picture({600, 400}, 0xffc83214), "un renard\nà l'épée"},
                              {picture({32, 16}, 0xff1432c8), " "},
                              {picture({3000, 1500}, 0xff14c832), ""}},
                             "a game sprite"};
    const Draft draft = draftStyle(shelved.store, lesson, "fox", shelved.model("fal-ai/z-image-trainer"), {}, Job());
    CHECK(draft.purpose.kind == "style");
    CHECK(lessonOf({.purpose = draft.purpose}) == lesson);

    const QString zip = shelved.store.assets().pathOf(assetsIn(draft.request.input).value(0));
    const QDir out(folder.filePath("out"));
    REQUIRE(QDir().mkpath(out.path()));
    QProcess unzip;
    unzip.setWorkingDirectory(out.path());
    unzip.start(CYCLEWRIGHT_CMAKE, {"-E", "tar", "xf", zip});
    REQUIRE(unzip.waitForFinished());
    CHECK(unzip.readAllStandardError() == "");
    REQUIRE(unzip.exitCode() == 0);
    REQUIRE(entriesOf(out.path()) == QStringList{"001.png", "001.txt", "002.png", "002.txt", "003.png", "003.txt"});
    CHECK(QString::fromUtf8(bytesOf(out.filePath("001.txt"))) == "un renard à l'épée");
    CHECK(bytesOf(out.filePath("002.txt")) == "a game sprite");
    const QImage first(out.filePath("001.png")), small(out.filePath("002.png"));
    CHECK(first.size() == QSize(600, 400));
    CHECK(first.pixel(0, 0) == 0xffffffff);
    CHECK(first.pixel(1, 0) == 0xffc83214);
    CHECK(small.size() == QSize(512, 256));
    CHECK(small.pixel(15, 15) == 0xffffffff);
    CHECK(small.pixel(16, 15) == 0xff1432c8);
    CHECK(QImage(out.filePath("003.png")).size() == QSize(1024, 512));
}

TEST_CASE("A style with no pictures, a missing one or no caption is not ordered") {
    Shelved shelved;
    const Model& trainer = shelved.model("fal-ai/z-image-trainer");
    const QString fox = shelved.take(Street({160, 120}, 1).frames() + "/0.png").id;
    for (const StyleLesson& lesson : {StyleLesson{{}, "a sprite"}, {{{fox}}, " "}, {{{fox}, {"lost"}}, "a sprite"}})
        CHECK_THROWS_AS(draftStyle(shelved.store, lesson, "fox", trainer, {}, Job()), Error);
    CHECK(shelved.store.assets().list().size() == 1);
}
