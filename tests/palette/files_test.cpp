#include "core/media/png.h"
#include "core/media/png_chunks.h"
#include "core/pixel/palette/files.h"
#include "tests/palette/pictures.h"
#include "tests/support/files.h"

#include <QStringEncoder>

#include <bit>

using namespace cw;
using namespace cw::test;
using png::bigEndian;

namespace {

const Colours three{0xff102030, 0xffff8000, 0xff00ff7f};

Colours readAs(const QString& name, const QByteArray& bytes) {
    const QTemporaryDir folder;
    writeBytes(folder.filePath(name), bytes);
    return readPalette(folder.filePath(name));
}

QByteArray writtenAs(const QString& ending, const Colours& colours) {
    const QTemporaryDir folder;
    writePalette(folder.filePath("mine." + ending), colours);
    return bytesOf(folder.filePath("mine." + ending));
}

QString causeFor(const QString& name, const QByteArray& bytes) {
    const Error error = errorFrom([&] { (void)readAs(name, bytes); });
    CHECK(error.subject.endsWith(name));
    return error.cause;
}

QByteArray swatch(const QByteArray& model, std::initializer_list<float> values) {
    QByteArray block = bigEndian<quint16>(1) + bigEndian<quint16>(0) + model;
    for (const float value : values) block += bigEndian(std::bit_cast<quint32>(value));
    return bigEndian<quint16>(1) + bigEndian(quint32(block.size() + 2)) + block + bigEndian<quint16>(2);
}

QByteArray swatchFile(const QByteArrayList& blocks) {
    return "ASEF" + bigEndian<quint32>(0x10000) + bigEndian(quint32(blocks.size())) + blocks.join();
}

}  // namespace

TEST_CASE("A palette comes back from every format in its order, whatever the file is then called") {
    QRandomGenerator random(1);
    for (const QString& ending : paletteEndings())
        for (const int count : {1, 2, 96, 255, 256}) {
            CAPTURE(ending, count);
            const Colours colours = randomColours(random, count);
            for (const QString& name : {"a." + ending, QString("a.pal"), QString("a.act"), QString("a")})
                CHECK(readAs(name, writtenAs(ending.toUpper(), colours)) == colours);
        }
}

TEST_CASE("A colour table may start with any colour, and text may have a table's size") {
    for (const QRgb first : {0xffffd8ffU, 0xfffffe00U, 0xff415345U}) {
        const Colours colours{first, 0xff462030};
        CHECK(readAs("a.act", writtenAs("act", colours)) == colours);
        CHECK(readAs("a.act", writtenAs("act", colours).first(768)) == colours + Colours{0xff000000});
    }
    QRandomGenerator random(2);
    const Colours colours = randomColours(random, 96);
    CHECK(readAs("a.hex", writtenAs("hex", colours).replace("\n", "\r\n")) == colours);
}

TEST_CASE("Text reads as editors on any system save it") {
    for (const char* ending : {"gpl", "pal", "hex", "txt"}) {
        const QString text = QString(writtenAs(ending, three)).remove('\r');
        const auto with = [&](const QString& from, const QString& to) { return QString(text).replace(from, to); };
        for (const QString& variant : {text.trimmed(), "\n\n" + text + "\n \n", with("\n", "\r"), with("\n", " \t\r\n"),
                                       with("\n", "\n\n  "), with(" ", "\u00a0"), text.toUpper(), text + "\x1a"})
            for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
                CAPTURE(variant, encoding);
                CHECK(readAs("a", QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(variant)) == three);
            }
    }
}

TEST_CASE("Text reads as people and other programs write it") {
    const QByteArray text =
        GENERATE("#102030, #FF8000,\n0x00ff7f // mint\n#102030\n",
                 "# Caf\xe9\n#Name: mine\n#102030ff\n#12345600\n#ff8000 ; sun\n#00ff7f\n",
                 ";paint.net\nFF102030\n00FFFFFF\n80ff8000\nff00ff7f\n",
                 "GIMP Palette\nName: Caf\xe9\n#\n16 32 48 Deep sea\n255 128 0\n0 255 127\t0\n",
                 "GIMP Palette\nChannels: RGBA\n0 0 0 0 x\n16 32 48 255\n255 128 0 255\n0 255 127 9\n",
                 "JASC-PAL\n0100\n2\n16 32 48\n255 128 0 255\n0 255 127\n");
    CAPTURE(text);
    CHECK(readAs("a", text) == three);
    CHECK(readAs("a", QByteArray("; a stray ") + '\0' + " in a comment\n\x1b[32m102030\x1b[0m\nff8000\n00ff7f\n") ==
          three);
    CHECK(readAs("a", "#f80") == Colours{0xffff8800});
}

TEST_CASE("A broken line is named, with blank lines and comments counted") {
    const auto [text, named] = GENERATE(table<const char*, const char*>({
        {"102030\r\n\r\nff80\r\n", "Line 3, \"ff80\""},
        {"102030\n#ff80g0\n", "Line 2, \"#ff80g0\""},
        {"102030\n#ff80g0 #102030\n", "Line 2,"},
        {"16 32 48\n", "Line 1,"},
        {"; a\nFF10203\n", "Line 2,"},
        {"GIMP Palette\n#\n1 2 3\n1 2 256 x\n", "Line 4,"},
        {"GIMP Palette\n1 2\n", "Line 2,"},
        {"GIMP Palette\n1 2 3.5\n", "Line 2,"},
        {"GIMP Palette\n-1 2 3\n", "Line 2,"},
        {"JASC-PAL\n", "Line 2,"},
        {"JASC-PAL\n0100\nmany\n", "Line 3,"},
        {"JASC-PAL\n0100\n3\n1 2 3\n", "Line 3 promises 3"},
    }));
    CHECK_THAT(causeFor("a.txt", text).toStdString(), Catch::Matchers::StartsWith(named));
}

TEST_CASE("Swatches read in every colour model, and Microsoft's palette too") {
    const QByteArray groupEnd = bigEndian<quint16>(0xc002) + bigEndian<quint32>(0);
    CHECK(readAs("a.ase", swatchFile({swatch("RGB ", {1, 0.2F, 0}), groupEnd, swatch("Gray", {0.2F}),
                                      swatch("CMYK", {1, 0, 0, 0.2F}), swatch("LAB ", {0.5429F, 80.8F, 69.89F})})) ==
          Colours{0xffff3300, 0xff333333, 0xff00cccc, 0xffff0000});
    CHECK(causeFor("a.ase", swatchFile({swatch("Gray", {0}), swatch("HSV ", {0, 0, 0})})).contains("Swatch 2"));
    CHECK(causeFor("a.ase", swatchFile({swatch("Gray", {NAN})})).contains("damaged"));
    CHECK(readAs("a.pal", "RIFF" + QByteArray(4, 0) + "PAL data" +
                              QByteArray::fromHex("10000000 0003 0300 10203000 ff800000 00ff7f00")) == three);
}

TEST_CASE("A file that is cut off anywhere is refused") {
    for (const char* ending : {"ase", "png", "act"}) {
        const QByteArray whole = writtenAs(ending, three);
        for (int length = 0; length < std::min<qsizetype>(whole.size(), 768); length += 1 + length / 20)
            CHECK_FALSE(causeFor(QString("a.") + ending, whole.first(length)).isEmpty());
    }
}

TEST_CASE("A picture gives its colours in reading order, unless it has too many") {
    const QImage squares = paintedBy({32, 8}, [](int x, int) { return three.value(x / 8, 0x00abcdef); });
    CHECK(readAs("a.png", encodePng(squares, PngEffort::Fast)) == three);
    const QImage wash = paintedBy({20, 20}, [](int x, int y) { return qRgb(x, y, 0); });
    CHECK(causeFor("a.png", encodePng(wash, PngEffort::Fast)).contains("256"));
}

TEST_CASE("An unknown ending or an empty palette leaves the old file") {
    const QTemporaryDir folder;
    for (const QString& path : {folder.filePath("a.doc"), folder.filePath("a.gpl")}) {
        writeBytes(path, "old");
        CHECK_THROWS_AS(writePalette(path, path.endsWith("doc") ? three : Colours()), Error);
        CHECK(bytesOf(path) == "old");
    }
}

TEST_CASE("Each built-in palette has a dark for outlines, a light, and no two colours alike") {
    REQUIRE(builtInPalettes().size() >= 5);
    for (const BuiltInPalette& palette : builtInPalettes()) {
        CAPTURE(palette.word);
        CHECK(paletteNamed(palette.word.toUpper()) == palette.colours);
        CHECK(distanceTo(palette.colours, 0xff181818) < 0.1);
        CHECK(distanceTo(palette.colours, 0xfff8f8f0) < 0.1);
        for (int at = 1; at < palette.colours.size(); ++at)
            CHECK(distanceTo(palette.colours.first(at), palette.colours[at]) > 0.04);
    }
    CHECK(errorFrom([] { (void)paletteNamed("no-such"); }).remedy.contains("wayfarer"));
}
