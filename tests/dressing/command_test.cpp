#include "tests/dressing/styled.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cw;
using namespace cw::test;

TEST_CASE("spritify makes pixel art of any option that only pixel art has") {
    const QTemporaryDir out;
    writeBytes(out.filePath("two.hex"), "101020\nf0e0c0\n");
    const auto [flags, most] = GENERATE(table<QStringList, int>(
        {{{"--pixel"}, 64}, {{"--colors", "6"}, 6}, {{"--outline", "dark"}, 64}, {{"--palette", "two.hex"}, 2}}));
    CAPTURE(flags.join(' ').toStdString());
    QStringList command{"spritify", clipOf("walk_e"), clipOf("jump"), "--out", out.path(), "--height", "40", "--json"};
    const Outcome outcome = run((command + flags).replaceInStrings("two.hex", out.filePath("two.hex")));
    REQUIRE(outcome.status == 0);
    const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
    CHECK(report["height"] == 40);
    Colours palette;
    for (const QJsonValue& name : report["palette"].toArray()) palette.append(QColor(name.toString()).rgb());
    CHECK(palette.size() <= most);
    const QImage sheet(out.filePath("walk_e.png"));
    CHECK(sheet.format() == QImage::Format_Indexed8);
    CHECK(holds(palette, coloursIn(sheet)));
}

TEST_CASE("Pixel art with an outline still fits the cell that was asked for") {
    const QTemporaryDir out;
    const Outcome outcome = run({"spritify", clipOf("walk_e"), clipOf("jump"), "--out", out.path(), "--cell", "32x32",
                                 "--outline", "dark", "--json"});
    REQUIRE(outcome.status == 0);
    CHECK(QJsonDocument::fromJson(outcome.out.toUtf8())["notes"].toArray().isEmpty());
}

TEST_CASE("Style options that contradict each other are refused before anything is written") {
    const QTemporaryDir out;
    const QStringList flags =
        GENERATE(QStringList{"--pixel", "--grain", "20"}, QStringList{"--colors", "8", "--line-weight", "1"});
    CHECK(run(QStringList{"spritify", clipOf("walk_e"), "--out", out.path()} + flags).status == 2);
    CHECK(QDir(out.path()).isEmpty());
}

TEST_CASE("Pixel art that is true already comes out with the same pixels, from any whole enlargement") {
    const QTemporaryDir out;
    const int height = GENERATE(20, 45), times = GENERATE(1, 3, 8);
    CAPTURE(height, times);
    const auto sheetOf = [&](const QString& input, const QStringList& flags) {
        REQUIRE(run(QStringList{"spritify", input, "--out", out.path(), "--name", "sheet"} + flags).status == 0);
        return trimmed({QImage(out.filePath("sheet.png")).convertToFormat(QImage::Format_ARGB32), {}}).picture;
    };
    const QImage native =
        sheetOf(clipOf("walk_e"), {"--frames", "1", "--colors", "12", "--height", QString::number(height)});
    const QImage roomy = onCanvas({native, {}}, native.rect().adjusted(-3, -3, 3, 3));
    REQUIRE(roomy.scaled(times * roomy.size()).save(out.filePath("given.png")));
    CHECK(sheetOf(out.filePath("given.png"), {"--pixel"}) == native);
}
