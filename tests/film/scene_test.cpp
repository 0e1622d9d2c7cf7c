#include "core/formats/tiled_map/map_reader.h"
#include "core/ops/film/projector.h"
#include "core/ops/film/scenery.h"
#include "core/project/store.h"
#include "core/sprite/still/pixel_blocks.h"
#include "core/story/scene/scene_edits.h"
#include "tests/film/props.h"

#include <QRandomGenerator>
#include <QtEndian>

using namespace cw;
using namespace cw::test;

namespace {

using Kind = SceneLayer::Kind;

SceneLayer sprite(const QList<SceneKey>& keys) {
    return {.id = "fox", .kind = Kind::Sprite, .keys = keys};
}

/// A folder with a tileset of two tiles, each 2 px a side, and a project to import maps into.
struct MapDesk {
    QTemporaryDir folder;
    std::shared_ptr<Store> store = std::make_shared<Store>();

    MapDesk() {
        store->saveAs(folder.filePath("project"), {}, Job());
        REQUIRE(pictureOf("rgww b.ww").save(folder.filePath("tiles.png")));
        writeBytes(folder.filePath("two tiles.tsx"),
                   R"(<tileset tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>)");
    }

    NewScenery read(const QString& name, const QByteArray& text, QSize screen) {
        writeBytes(folder.filePath(name), text);
        Project project;
        project.storyboard = Storyboard{.nativeSize = screen};
        return importScenery(folder.filePath(name), *store, project, Job());
    }

    QString shown(const QString& name, const QByteArray& text, QSize screen, QPoint camera = {}) {
        PixelScene scene = withScenery({.camera = {{.place = camera}}}, read(name, text, screen));
        return lettersOf(drawScene(scene, 0, Projector(store).film({}).art(), {QPoint(), screen}));
    }

    static QByteArray map(const QByteArray& layers, const QByteArray& more = R"(orientation="orthogonal")") {
        return R"(<?xml version="1.0"?><map width="3" height="1" tilewidth="2" tileheight="2" )" + more +
               R"(><tileset firstgid="1" source="two tiles.tsx"/>)" + layers + "</map>";
    }
    static QByteArray layer(const QByteArray& data, const QByteArray& more = {}) {
        return R"(<layer name="Ground" width="3" height="1" )" + more + '>' + data + "</layer>";
    }
};

}  // namespace

TEST_CASE("A sprite stands on its pivot, and flips and turns about it") {
    Props props;
    props.add("idle", {"rg b."}, {0, 2});
    const auto shown = [&](bool isFlipped, int turns) {
        const SceneKey key{.place = {2, 2}, .isFlipped = isFlipped, .quarterTurns = turns, .animation = "idle"};
        return lettersOf(drawScene({.layers = {sprite({key})}}, 0, props.art({4, 4})));
    };
    CHECK(shown(false, 0) == "..rg ..b. .... ....");
    CHECK(shown(true, 0) == "gr.. .b.. .... ....");
    CHECK(shown(false, 1) == ".... .... ..br ...g");
    CHECK(shown(false, 2) == ".... .... .b.. gr..");
    CHECK(shown(false, -1) == "g... rb.. .... ....");
    CHECK(shown(true, 1) == "...g ..br .... ....");
}

TEST_CASE("Planes pass at their own speeds, and one that repeats never runs out") {
    const Props props{{{"far", pictureOf("rg.")}, {"near", pictureOf("b")}}};
    const PixelScene scene{.layers = {{.id = "far", .asset = "far", .repeats = true, .parallax = 0.5},
                                      {.id = "near", .asset = "near", .keys = {{.place = {4, 0}}}}},
                           .camera = {{}, {.frame = 2, .place = {4, 0}}, {.frame = 3, .place = {-6002, 0}}}};
    const SceneArt art = props.art({6, 1});
    CHECK(lettersOf(drawScene(scene, 0, art)) == "rg.rb.");
    CHECK(lettersOf(drawScene(scene, 1, art)) == "g.bg.r");
    CHECK(lettersOf(drawScene(scene, 9, art)) == ".rg.rg");
    CHECK(layerAt(scene, 1, {2, 0}, art) == "near");
    CHECK(layerAt(scene, 1, {5, 0}, art) == "far");
    CHECK(layerAt(scene, 1, {1, 0}, art) == "");
    CHECK(boxOfLayer(scene, scene.layers[1], 1, art) == QRect(2, 0, 1, 1));
}

TEST_CASE("A dimmed plane gains no colours, and keeps to the palette") {
    Props props{{{"wall", pictureOf("wwr")}}};
    const PixelScene scene{.layers = {{.asset = "wall", .dimming = 0.5}}};
    const QImage free = drawScene(scene, 0, props.art({3, 1}));
    CHECK(coloursIn(free).size() == 2);
    CHECK(qGreen(free.pixel(0, 0)) == 127);
    props.palette = {white, red, 0xff777788, 0xff601010, black};
    CHECK(coloursIn(drawScene(scene, 0, props.art({3, 1}))) == QSet<QRgb>{0xff777788, 0xff601010});
}

TEST_CASE("An animation starts anew at its key, and each of its events is heard once") {
    Props props;
    props.add("walk", {"r", "g"}, {}).cells[1].marks.events = {"footstep"};
    Animation& hit = props.add("hit", {"b", "w"}, {});
    hit.loops = false;
    hit.cells[1].marks.events = {"hit"};
    const PixelScene scene{.layers = {sprite({{.animation = "walk"},
                                              {.frame = 3, .animation = "walk"},
                                              {.frame = 5, .animation = "hit"},
                                              {.frame = 8, .isShown = false, .animation = "walk"},
                                              {.frame = 11, .animation = "walk"}})}};
    SceneArt art = props.art({1, 1});
    QString seen;
    for (int frame = 0; frame < 13; ++frame) seen += lettersOf(drawScene(scene, frame, art));
    CHECK(seen == "rgrgrbww...rg");
    CHECK(eventsOfScene(scene, 0, 13, art) ==
          QList<FilmEvent>{{1, "footstep"}, {3, "footstep"}, {6, "hit"}, {12, "footstep"}});
    art.rate = 2;  // which shows only the first cell
    CHECK(eventsOfScene(scene, 0, 3, art) == QList<FilmEvent>{{1, "footstep"}, {2, "footstep"}});
}

TEST_CASE("A cycle whose times were rounded to ms never slips against the frames") {
    Props props;
    for (Cell& cell : props.add("walk", {"r", "g"}, {}).cells) cell.duration = std::chrono::milliseconds(83);
    SceneArt art = props.art({1, 1});
    art.rate = 12;
    const PixelScene scene{.layers = {sprite({{.animation = "walk"}})}};
    QString seen;
    for (int frame = 0; frame < 600; ++frame) seen += lettersOf(drawScene(scene, frame, art));
    CHECK(seen == QString("rg").repeated(300));
}

TEST_CASE("A walk takes as long as its stride needs, and a camera that follows it never parts from it") {
    Props props;
    Animation& walk = props.add("walk", {"r"}, {});
    walk.strideSpeed = 30;
    PixelScene scene{.layers = {sprite({{.place = {100, 9}, .animation = "idle"}, {.frame = 9, .animation = "x"}})}};
    scene = withWalk(scene, "fox", 6, {1, 9}, walk, 12);
    const QList<SceneKey>& keys = scene.layers[0].keys;
    REQUIRE(keys.size() == 3);
    CHECK(keys[1] == SceneKey{6, {33, 3}, true, 0, true, "walk"});
    CHECK(keys[2] == SceneKey{6 + 13, {1, 9}, true, 0, true, "idle"});

    const PixelScene followed = withCameraFollowing(scene, "fox", 6, 19);
    for (int frame = 6; frame <= 19; ++frame)
        CHECK(keyAt(keys, frame).place - keyAt(followed.camera, frame).place == QPoint(33, 3));
}

TEST_CASE("Layers and keys are added, moved and removed") {
    PixelScene scene = withLayer(withLayer(withLayer({}, {.name = "a"}), {.name = "b"}), {.name = "c"}, 0);
    const QString first = scene.layers[0].id;
    scene = withLayer(withoutLayer(withLayerMoved(scene, first, 9), scene.layers[1].id), {.id = first, .name = "d"});
    REQUIRE(scene.layers.size() == 3);
    CHECK(scene.layers[0].name + scene.layers[1].name + scene.layers[2].name == "bcd");
    CHECK(QSet{scene.layers[0].id, scene.layers[1].id, scene.layers[2].id}.size() == 3);

    scene = withSceneKey(withSceneKey(scene, cameraOfScene, {8, {8, 0}}), cameraOfScene, {4, {1, 1}});
    scene = withSceneKeyMoved(scene, cameraOfScene, 8, 0);
    CHECK(scene.camera == QList<SceneKey>{{0, {8, 0}}, {4, {1, 1}}});
    scene = withoutSceneKey(withoutSceneKey(scene, cameraOfScene, 0), cameraOfScene, 4);
    CHECK(scene.camera == QList<SceneKey>{{4, {1, 1}}});
    CHECK(withSceneKey(scene, "gone", {}) == scene);
}

TEST_CASE("A tile is painted under the mouse, and the others stay, however the layer lies") {
    const Props props{{{"tiles", pictureOf("rgbwww gr.www")}}};
    const SceneArt art = props.art({24, 24});
    QRandomGenerator chance(5);
    for (int trial = 0; trial < 60; ++trial) {
        const SceneKey key{0, {10, 9}, chance.bounded(2) == 0, chance.bounded(-4, 5)};
        const SceneLayer whole{.id = "ground", .asset = "tiles", .keys = {key}};
        PixelScene scene{.layers = {cutIntoTiles(whole, {6, 2}, {3, 2})}};
        QImage expected = drawScene({.layers = {whole}}, 0, art);
        REQUIRE(drawScene(scene, 0, art) == expected);

        const QPoint mouse(chance.bounded(3, 21), chance.bounded(3, 21)),
            cell = cellAt(scene, scene.layers[0], 0, mouse);
        const QRect box = boxOfCell(scene, scene.layers[0], 0, cell);
        REQUIRE(box.contains(mouse));
        for (int y = box.top(); y <= box.bottom(); ++y)
            for (int x = box.left(); x <= box.right(); ++x) expected.setPixel(x, y, white);
        CHECK(lettersOf(drawScene(withTilesPainted(scene, "ground", cell, cell, 1), 0, art)) == lettersOf(expected));
    }
}

TEST_CASE("A fill stops at other tiles, and a stroke leaves no gaps") {
    PixelScene scene{.layers = {{.id = "ground", .kind = Kind::Tiles}}};
    scene = withTilesFilled(withTilesPainted(scene, "ground", {2, 0}, {0, 2}, 7), "ground", {0, 0}, 1);
    CHECK(scene.layers[0].grid.cells == QList{1, 1, 7, 1, 7, -1, 7, -1, -1});
    CHECK(withTilesPainted(scene, "ground", {-5, 0}, {-5, 0}, -1) == scene);
    CHECK(withTilesPainted(scene, "ground", {5000, 5000}, {5000, 5000}, 1) == scene);
}

TEST_CASE("A Tiled map looks the same in each of its encodings") {
    // The first tile, then flipped across, then turned clockwise.
    const std::array<quint32, 3> cells{qToLittleEndian(1U), qToLittleEndian(0x80000001U), qToLittleEndian(0xa0000001U)};
    const QByteArray raw(reinterpret_cast<const char*>(cells.data()), sizeof cells), packed = qCompress(raw).mid(4);
    const QString expected = "rggrbr b..b.g";
    MapDesk desk;
    for (const QByteArray& data :
         QByteArrayList{"<data encoding='csv'>\r\n1,2147483649,\r\n2684354561\r\n</data>",
                        "<data><tile gid='1'/><tile gid='2147483649'/><tile gid='2684354561'/></data>",
                        "<data encoding='base64'>\n  " + raw.toBase64() + "\n</data>",
                        "<data encoding='base64' compression='zlib'>" + packed.toBase64() + "</data>",
                        "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGBgZGBoAOIFAIH+VvMMAAAA</data>",
                        "<data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk>"
                        "<chunk x='1' y='0' width='2' height='1'>2147483649,2684354561</chunk></data>"}) {
        CAPTURE(data.toStdString());
        CHECK(desk.shown("Map.TMX", MapDesk::map(MapDesk::layer(data)), {6, 2}) == expected);
    }
    const QByteArray json = R"({"orientation": "orthogonal", "tilewidth": 2, "tileheight": 2,
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": ".\\tiles.png"}],
        "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2147483649, 2684354561]}]})";
    CHECK(desk.shown("map.tmj", "\xef\xbb\xbf" + json, {6, 2}) == expected);
}

TEST_CASE("A Tiled map keeps its groups, parallax, pictures and tile objects") {
    MapDesk desk;
    const QByteArray tiles = "<data encoding='csv'>0,2,0</data>";
    // The middle of the view is 4 px from the origin, so the plane is 2 px behind its place.
    const QByteArray group = "<group offsetx='-1' parallaxx='0.5'>" + MapDesk::layer(tiles) + "</group>";
    CHECK(desk.shown("a.tmx", MapDesk::map(group), {8, 2}) == "...ww... ...ww...");
    CHECK(desk.shown("a.tmx", MapDesk::map(group), {8, 2}, {4, 1}) == ".ww..... ........");
    CHECK(desk.shown("a.tmx", MapDesk::map(MapDesk::layer(tiles, "visible='0'")), {4, 1}) == "....");
    const QByteArray sky = "<imagelayer repeatx='1'><image source='tiles.png' trans='ffffff'/></imagelayer>";
    CHECK(desk.shown("a.tmx", MapDesk::map(sky), {6, 1}) == "rg..rg");
    const QByteArray things = "<objectgroup><object gid='1' x='1' y='2' width='4' height='2'/><object/></objectgroup>";
    CHECK(desk.shown("a.tmx", MapDesk::map(things), {6, 2}) == ".rrgg. .bb...");
}

TEST_CASE("A map that cannot be read is refused with its cause") {
    MapDesk desk;
    const auto refusal = [&](const QByteArray& text) {
        return errorFrom([&] { return desk.read("bad.tmx", text, {8, 8}); }).message();
    };
    const QByteArray good = MapDesk::map(MapDesk::layer("<data encoding='csv'>1,1,1</data>"));
    CHECK(refusal(good.chopped(20)).contains("Line 1"));
    CHECK(refusal(QByteArray(good).replace("1,1,1", "1,1")).contains("\"Ground\" are damaged"));
    CHECK(refusal(QByteArray(good).replace("'csv'", "'base64' compression='zstd'")).contains("zstd"));
    CHECK(refusal(QByteArray(good).replace("orthogonal", "hexagonal")).contains("hexagonal"));
    CHECK(refusal(QByteArray(good).replace("two tiles", "lost")).contains("lost.tsx"));
    CHECK(refusal(QByteArray(good).replace("height=\"1\"", "height=\"400000\"")).contains("too large"));
    CHECK(refusal("{}").contains("not a Tiled map"));
    CHECK(desk.store->assets().list().isEmpty());
}

TEST_CASE("Scenery comes to the native size, and pixel art keeps its pixels") {
    const QImage art = pictureOf("rgb. gbrw brgw");
    CHECK(atNativeSize(art, {32, 18}, {}, Job()) == art);
    CHECK(atNativeSize(inBlocks(art, 40), {32, 18}, {}, Job()) == art);

    QImage painting(400, 300, QImage::Format_ARGB32);
    for (int y = 0; y < 300; ++y)
        for (int x = 0; x < 400; ++x) painting.setPixel(x, y, qRgb(x * 255 / 400, y * 255 / 300, 90));
    const QImage native = atNativeSize(painting, {64, 36}, {}, Job());
    CHECK(native.size() == QSize(64, 48));
    CHECK(coloursIn(native).size() <= 48);
    CHECK(QSet{red, green, blue}.contains(coloursIn(atNativeSize(painting, {64, 36}, {red, green, blue}, Job()))));
}
