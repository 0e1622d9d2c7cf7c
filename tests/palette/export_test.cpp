#include "core/formats/pixel_art.h"
#include "core/media/aseprite/document.h"
#include "core/pixel/palette/files.h"
#include "core/sprite/still/pixel_blocks.h"
#include "tests/engines/shipped.h"
#include "tests/moving/exported_files.h"
#include "tests/palette/pictures.h"

using namespace cw;
using namespace cw::test;

namespace {

QList<OutputFile> allFilesFor(const Engine& engine, const MoveSet& set, const PackOptions& packing = {}) {
    const Sheet sheet = pack(set, engine.adjust ? engine.adjust(packing) : packing, "hero", Job());
    const Shipment shipment{sheet, "hero", true};
    return sheetFiles(shipment) + (engine.write ? engine.write(shipment) : QList<OutputFile>());
}

QString textsFor(const char* word, const MoveSet& set) {
    QString text;
    for (const OutputFile& file : allFilesFor(engineNamed(word), set))
        if (!file.name.endsWith(".png")) text += QString::fromUtf8(file.bytes);
    return text;
}

/// Checks that the file shows each cell for its whole time, and nothing else.
void checkPlays(const OutputFile& file, const Animation& animation, int times, int levelsOff) {
    CAPTURE(file.name);
    const Played played(file);
    const auto shows = [&](const QImage& picture, const Cell& cell) {
        const Difference difference(withoutBlocks(picture, times), cell.picture);
        return difference.mostAlpha == 0 && difference.mostColour <= levelsOff;
    };
    Time start{};
    for (const Cell& cell : animation.cells) {
        CHECK(shows(played.at(toSeconds(start + cell.duration / 2)), cell));
        start += cell.duration;
    }
    for (const QImage& picture : played.pictures)
        CHECK(std::ranges::any_of(animation.cells, [&](const Cell& cell) { return shows(picture, cell); }));
}

}  // namespace

TEST_CASE("Every picture of pixel art is indexed, with the palette in its order, also if it repeats a colour") {
    MoveSet set = madePixelSet(1);
    for (Animation& animation : set) animation.palette.insert(1, animation.palette[3]);
    const QList<QRgb> palette = set.first().palette;
    for (const Engine& engine : engines())
        for (const OutputFile& file : allFilesFor(engine, set, {.mostSide = 104})) {
            if (!file.name.endsWith("png")) continue;
            CAPTURE(engine.word, file.name);
            CHECK(QImage::fromData(file.bytes).colorTable() == palette + QList<QRgb>{0});
        }
}

TEST_CASE("Painted art, or a set with some in it, stays in full colour and may be smooth") {
    MoveSet set = madePixelSet(2);
    set.last().isPixelArt = false;
    CHECK(QImage::fromData(allFilesFor(engineNamed("sheet"), set).first().bytes).format() == QImage::Format_ARGB32);
    CHECK(textsFor("love", set).contains("filter = \"linear\",\n  snapsToPixels = false"));
}

TEST_CASE("Engines are told to keep pixels sharp and whole, even with smooth scaling on") {
    const auto [word, setting] = GENERATE(table<const char*, const char*>({
        {"phaser", "isSmooth = false;\nconst snapsToPixels = true"},
        {"pixi", "isSmooth = false;\nconst snapsToPixels = true"},
        {"godot", "texture_filter = 1"},
        {"godot", "snaps_to_pixels = true"},
        {"unity", "filterMode: 0"},
        {"unreal", "filter to Nearest"},
        {"gamemaker", "between pixels\" off"},
        {"love", "filter = \"nearest\",\n  snapsToPixels = true"},
    }));
    CAPTURE(word);
    CHECK(textsFor(word, madePixelSet(3)).contains(setting));
}

TEST_CASE("Moving pictures of pixel art have its very pixels, and hold frames without blending") {
    const MoveSet set = madePixelSet(GENERATE(4, 5), {"walk"}, {23, 31});
    for (const char* word : {"gif", "apng", "webp", "aseprite"}) checkPlays(filesFor(word, set).first(), set[0], 1, 0);
    const QList<OutputFile> videos = filesFor("video", set);
    checkPlays(videos.first(), set[0], 4, 2);
    checkPlays(videos.last(), set[0], 1, 0);
    CHECK_FALSE(lossesFor("gif", set).contains("255 colours"));
    CHECK(lossesFor("video", set).contains("enlarged 4 times"));
}

TEST_CASE("A GIF has the palette in its order, and all 256 colours if nothing is clear") {
    QRandomGenerator random(6);
    Animation tile = countingFor({0.1, 0.2});
    tile.isPixelArt = true;
    tile.palette = randomColours(random, 256);
    for (Cell& cell : tile.cells)
        cell.picture = paintedBy({16, 16}, [&](int x, int y) { return tile.palette[16 * x + y]; });
    const OutputFile gif = filesFor("gif", {tile}).first();
    checkPlays(gif, tile, 1, 0);
    constexpr int startOfTable = 13;
    for (const int entry : {0, 1, 255})
        CHECK(gif.bytes.mid(startOfTable + 3 * entry, 3).toHex().toUInt(nullptr, 16) ==
              (tile.palette[entry] & RGB_MASK));
    checkPlays(filesFor("aseprite", {tile}).first(), tile, 1, 0);
}

TEST_CASE("The Aseprite file is indexed, and serves as the palette") {
    const MoveSet set = madePixelSet(7);
    const QTemporaryDir folder;
    const QString path = folder.filePath("hero.aseprite");
    writeBytes(path, filesFor("aseprite", set).first().bytes);
    const ase::Document document = ase::readDocument(path);
    CHECK(document.pixelBytes == 1);
    CHECK(document.clearIndex == set.first().palette.size());
    CHECK(readPalette(path) == set.first().palette);
}

TEST_CASE("Paint beyond the palette is kept, and the export says when that is too much to index") {
    MoveSet set = madePixelSet(8, {"idle"});
    set[0].cells[0].picture.setPixel(0, 0, 0x80123456);
    for (const char* word : {"apng", "aseprite"}) checkPlays(filesFor(word, set).first(), set[0], 1, 0);
    CHECK(lossesFor("gif", set).contains("no soft edges"));
    const Sheet painted = pack(set, {}, "hero", Job());
    CHECK(pixelArtNotes({painted, "hero"}).isEmpty());

    set[0].cells[0].picture = paintedBy({24, 32}, [](int x, int y) { return qRgb(x, y, 0); });
    for (const char* word : {"apng", "aseprite"}) checkPlays(filesFor(word, set).first(), set[0], 1, 0);
    const Sheet flooded = pack(set, {}, "hero", Job());
    CHECK(pixelArtNotes({flooded, "hero"}).join(' ').contains("full colour"));
}
