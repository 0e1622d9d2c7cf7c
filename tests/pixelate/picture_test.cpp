#include "tests/pixelate/made_art.h"

#include "core/ops/pixelate/pixelate.h"
#include "core/pixel/palette/files.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cw;
using namespace cw::test;

namespace {

constexpr QRgb ink = 0xff181420, cloth = 0xffc04838;

struct Bench {
    QTemporaryDir folder;
    QString out = folder.filePath("out.png");

    [[nodiscard]] QString saved(const QImage& picture) const {
        return savedPicture(picture, folder.filePath("in.png"));
    }
    [[nodiscard]] QImage result() const { return QImage(out).convertToFormat(QImage::Format_ARGB32); }
    /// What --json prints.
    QJsonObject pixelate(const QImage& picture, const QStringList& flags = {}) const {
        const Outcome outcome = run(QStringList{"pixelate", saved(picture), "--out", out, "--json"} + flags);
        INFO(outcome.errors.toStdString());
        REQUIRE(outcome.status == 0);
        return QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    }
};

QImage generated(const QImage& art) {
    return grainy(art.scaled(art.size() * 9.4), 3, 1);
}

/// An outlined figure with a hole through it, and an eye of the backdrop's colour if that is white.
QImage ringOn(QRgb backdrop) {
    QImage art = withBlock(pictureBy({28, 28}, [&](int, int) { return backdrop; }), {4, 4, 20, 20}, ink);
    const QImage detail = mosaic(art.size(), 2);
    for (int y = 5; y < 23; ++y)
        for (int x = 5; x < 23; ++x) art.setPixel(x, y, qRed(detail.pixel(x, y)) > 100 ? cloth : 0xff803028);
    return withBlock(withBlock(withBlock(art, {13, 13, 6, 6}, ink), {14, 14, 4, 4}, backdrop), {7, 7, 3, 2},
                     0xffffffff);
}

}  // namespace

TEST_CASE("A generated picture becomes an indexed PNG of its native size, and the report says so") {
    const Bench bench;
    const QImage art = mosaic({30, 22}, GENERATE(1U, 2U));
    const QJsonObject report = bench.pixelate(generated(art));
    CHECK(shareApart(bench.result(), art, 3) == 0);
    CHECK(QImage(bench.out).format() == QImage::Format_Indexed8);
    CHECK(report["outcome"] == "found");
    CHECK(QSize(report["width"].toInt(), report["height"].toInt()) == art.size());
    CHECK(report["colors"].toArray().size() == 6);
    CHECK(report["runnersUp"].isArray());
    CHECK(report["seconds"].toObject().contains("grid"));
}

TEST_CASE("Native art stays as it is, soft pixels and all") {
    const Bench bench;
    const QImage art = withBlock(withBlock(mosaic({32, 32}, 4), {0, 0, 5, 32}, 0), {5, 0, 1, 4}, 0x60204060);
    CHECK(bench.pixelate(art)["outcome"] == "native");
    CHECK(bench.result() == art);
}

TEST_CASE("Art with no grid is reduced, and the artist is told") {
    const Bench bench;
    const Outcome outcome = run({"pixelate", bench.saved(wash({600, 300})), "--out", bench.out});
    CHECK(outcome.out.contains("No grid"));
    CHECK(bench.result().size() == QSize(256, 128));
    bench.pixelate(wash({600, 300}), {"--height", "40"});
    CHECK(bench.result().size() == QSize(80, 40));
}

TEST_CASE("A height or a typed size is always what comes out") {
    const Bench bench;
    const QImage picture = generated(mosaic({30, 22}, 1));
    for (const int height : {11, 21, 22, 23, 60}) {
        bench.pixelate(picture, {"--height", QString::number(height)});
        CHECK(bench.result().height() == height);
    }
    for (const auto& [typed, size] : {std::pair("15x11", QSize(15, 11)), {"x22", {30, 22}}, {"30x", {30, 22}}}) {
        CHECK(bench.pixelate(picture, {"--size", typed})["outcome"] == "typed");
        CHECK(bench.result().size() == size);
    }
}

TEST_CASE("Without a grid the size is kept, and only a number or a palette caps the colours") {
    const Bench bench;
    const QImage picture = wash({90, 60});
    bench.pixelate(picture, {"--no-grid"});
    CHECK(bench.result() == picture);
    bench.pixelate(picture, {"--no-grid", "--colors", "7"});
    CHECK(distinctIn(bench.result()).size() == 7);

    const Colours given{0xff000000, 0xffff0000, 0xff00ff00, 0xff0000ff, 0xff808080, 0xffffffff};
    const QString file = bench.folder.filePath("given.gpl");
    writePalette(file, given);
    for (const QStringList& more : {QStringList(), {"--dither"}, {"--colors", "3"}}) {
        bench.pixelate(picture, QStringList{"--no-grid", "--palette", file} + more);
        CHECK(QSet(given.begin(), given.end()).contains(distinctIn(bench.result())));
    }
    CHECK(distinctIn(bench.result()).size() <= 3);
}

TEST_CASE("An enlarged result has whole squares, and the saved palette has just its colours") {
    const Bench bench;
    const QImage art = mosaic({17, 13}, 1);
    const QString file = bench.folder.filePath("palettes/own.hex");
    bench.pixelate(art, {"--no-grid", "--scale", "3", "--save-palette", file});
    CHECK(bench.result() == pictureBy(art.size() * 3, [&](int x, int y) { return art.pixel(x / 3, y / 3); }));
    const Colours colours = readPalette(file);
    CHECK(QSet(colours.begin(), colours.end()) == distinctIn(art));
}

TEST_CASE("The backdrop goes, also in holes, and the figure keeps every pixel and its eye") {
    const Bench bench;
    const QImage art = ringOn(GENERATE(0xffffffffU, 0xfff608f6U, 0xff184648U, 0xffcdc8c3U));
    const QImage picture = GENERATE(false, true) ? generated(art) : art;
    bench.pixelate(picture, {"--cut-out", "--size", "28x28"});
    CHECK(shareApart(bench.result(), ringOn(0), 4) == 0);
    bench.pixelate(picture, {"--cut-out", "--size", "28x28", "--holes", "none"});
    CHECK(qAlpha(bench.result().pixel(15, 15)) == 255);
    CHECK(qAlpha(bench.result().pixel(1, 1)) == 0);
}

TEST_CASE("No sprite of a sheet is lost with the backdrop, not even in a corner") {
    const Bench bench;
    const auto sheetOn = [](QRgb backdrop) {
        const QImage one = ringOn(backdrop);
        return pictureBy(one.size() * 5, [&](int x, int y) { return one.pixel(x % 28, y % 28); });
    };
    bench.pixelate(sheetOn(0xff0cbe14), {"--cut-out"});
    CHECK(bench.result() == sheetOn(0));
}

TEST_CASE("An outline is drawn round a figure that has none") {
    const Bench bench;
    const QImage art = withBlock(pictureBy({16, 16}, [](int, int) { return 0U; }), {4, 4, 8, 8}, 0xfff0c060);
    bench.pixelate(art, QStringList{"--no-grid", "--outline", "dark"} +
                            GENERATE(QStringList(), QStringList{"--colors", "4"}));
    CHECK(qAlpha(bench.result().pixel(3, 8)) == 255);
    CHECK(qGray(bench.result().pixel(3, 8)) < 80);
    CHECK(bench.result().pixel(8, 8) == art.pixel(8, 8));
}

TEST_CASE("A numbered run becomes a folder of frames, and older ones beyond it are pointed out") {
    const Bench bench;
    const QImage art = mosaic({20, 16}, 1);
    const QString out = savedRun(QList<QImage>(4, art), bench.folder.filePath("out"));
    const Outcome outcome =
        run({"pixelate", savedRun(QList<QImage>(3, generated(art)), bench.folder.filePath("in")), "--out", out});
    CHECK(entriesOf(out) == QStringList{"0000.png", "0001.png", "0002.png", "0003.png"});
    CHECK(outcome.out.contains("0003.png"));
    CHECK(shareApart(QImage(out + "/0002.png").convertToFormat(QImage::Format_ARGB32), art, 3) == 0);
}

TEST_CASE("What is refused says why, spares the source and leaves nothing behind") {
    const Bench bench;
    const QString picture = bench.saved(wash({300, 200})), out = bench.folder.filePath("new/out.png");
    const QString frames = savedRun(QList<QImage>(2, wash({40, 40})), bench.folder.filePath("run"));
    const QString broken = bench.folder.filePath("broken.hex");
    writeBytes(broken, "102030\nnonsense\n");
    const QByteArray before = bytesOf(picture), frameBefore = bytesOf(frames + "/0000.png");
    const QList<std::pair<QStringList, int>> refusals{
        {{picture, "--out", picture}, 1},
        {{picture, "--out", bench.folder.path()}, 1},
        {{frames, "--out", frames + "/."}, 1},
        {{picture, "--out", out, "--colors", "4", "--save-palette", picture}, 1},
        {{picture, "--out", out, "--save-palette", bench.folder.filePath("new/many.gpl")}, 1},
        {{picture, "--out", out, "--palette", broken}, 1},
        {{picture, "--out", out, "--height", "201"}, 1},
        {{picture, "--out", out, "--size", "301x"}, 1},
        {{picture, "--out", out, "--size", "20x20", "--height", "20"}, 2},
        {{picture, "--out", out, "--size", "20"}, 2},
        {{picture, "--out", out, "--dither"}, 2},
        {{picture, "--out", out, "--save-palette", "colours.doc"}, 2},
        {{picture, "--out", bench.folder.filePath("out.jpg")}, 2},
        {{frames, "--out", out}, 2},
        {{picture}, 2},
    };
    for (const auto& [arguments, status] : refusals) {
        INFO(arguments.join(' ').toStdString());
        const Outcome outcome = run(QStringList{"pixelate"} + arguments);
        CHECK(outcome.status == status);
        CHECK_FALSE(outcome.errors.isEmpty());
        CHECK(entriesOf(bench.folder.path()) == QStringList{"broken.hex", "in.png", "run"});
    }
    CHECK(bytesOf(picture) == before);
    CHECK(bytesOf(frames + "/0000.png") == frameBefore);
}

TEST_CASE("A cancel at any point leaves nothing") {
    const Bench bench;
    const QString frames = savedRun(QList<QImage>(9, generated(mosaic({12, 12}, 1))), bench.folder.filePath("run"));
    const double stop = GENERATE(0.1, 0.5, 0.8, 1.0);
    const Job job([&](double fraction, const QString&) {
        if (fraction >= stop) throw Cancelled();
    });
    CHECK_THROWS_AS(pixelate(frames, bench.folder.filePath("out"), {}, job), Cancelled);
    CHECK(entriesOf(bench.folder.path()) == QStringList{"run"});
}

TEST_CASE("Pictures and clips of any small shape come through") {
    const Bench bench;
    const QSize size = GENERATE(QSize(1, 1), QSize(1, 40), QSize(300, 2), QSize(5, 5));
    const QImage picture = GENERATE(false, true) ? wash(size) : pictureBy(size, [](int, int) { return 0U; });
    PixelateOptions options;
    options.colours = GENERATE(0, 2);
    options.height = GENERATE(0, 1);
    CHECK_FALSE(pixelate(bench.saved(picture), bench.out, options, Job()).size.isEmpty());
    const QString frames = savedRun(QList<QImage>(9, picture), bench.folder.filePath("run"));
    CHECK(pixelate(frames, bench.folder.filePath("out"), options, Job()).frameCount == 9);
}

TEST_CASE("A file that was not named, and a drawing that was taken for swatches, are never replaced") {
    const Bench bench;
    const QString photo = bench.folder.filePath("hero.jpg"), own = bench.folder.filePath("hero.png");
    const QString drawing = bench.folder.filePath("hero.ase");
    const QByteArray drawingStart = QByteArray::fromHex("80000000e0a5").leftJustified(128, '\0');
    REQUIRE(wash({64, 64}).save(photo));
    writeBytes(own, "the artist's own");
    writeBytes(drawing, drawingStart);
    for (const QString& folder : {bench.folder.path(), bench.folder.path() + '/'})
        CHECK(run({"pixelate", photo, "--out", folder}).status == 1);
    CHECK(run({"pixelate", photo, "--out", bench.out, "--colors", "4", "--save-palette", drawing}).status == 1);
    CHECK(bytesOf(own) == "the artist's own");
    CHECK(bytesOf(drawing) == drawingStart);
}
