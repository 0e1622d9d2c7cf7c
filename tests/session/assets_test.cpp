#include "tests/session/sitting.h"
#include "tests/support/stage/writers.h"

#include "core/ops/import_groups.h"

#include <QPainter>
#include <QProcess>
#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

QImage sheetOfSix() {
    const Stage stage({.size = {200, 200}, .frameCount = 24});
    QImage sheet(600, 400, QImage::Format_ARGB32);
    QPainter painter(&sheet);
    for (int pose = 0; pose < 6; ++pose) painter.drawImage(pose % 3 * 200, pose / 3 * 200, stage.picture(pose * 4));
    return sheet;
}

QStringList namesIn(const Project& project) {
    QStringList names;
    for (const AnimationEntry& entry : project.animations) names.append(entry.name);
    return names;
}

}  // namespace

TEST_CASE("Pictures that differ only in a number go together, in order") {
    const QList<QStringList> groups =
        groupImports({"/a/v2_run_10.png", "/a/walk1.mp4", "/a/v2_run_9.PNG", "/a/walk2.mp4", "/b/v2_run_1.png",
                      "/a/idle.png", "/a/v2_run_9.PNG", "/hop/1.png", "/hop/2.png"});
    QStringList names;
    for (const QStringList& group : groups) names.append(nameOfGroup(group));
    CHECK(names == QStringList{"v2_run", "walk1.mp4", "walk2.mp4", "v2_run_1.png", "idle.png", "hop"});
    CHECK((groups[0].size() == 2 && groups[0][0].endsWith("9.PNG")));
}

TEST_CASE("Numbered pictures are one animation, the same as their folder, and numbered GIFs are several") {
    const Room room;
    writePngs(Stage({.frameCount = 12, .cycleFrames = 6}), room.path("run"));
    QStringList frames;
    for (const QString& name : entriesOf(room.path("run"))) frames.prepend(room.path("run/" + name));
    Sitting session;
    session.drop(frames);
    session.drop({room.path("run")});
    CHECK(namesIn(session.project()) == QStringList{"run", "run_2"});
    REQUIRE(session.assets().size() == 1);
    CHECK(session.assets()[0].frameCount == 12);

    for (const char* name : {"hop1.gif", "hop2.gif"})
        REQUIRE(QProcess::execute("ffmpeg", {"-v", "error", "-i", room.path("run/%04d.png"), room.path(name)}) == 0);
    session.drop({room.path("hop1.gif"), room.path("hop2.gif")});
    CHECK(namesIn(session.project()) == QStringList{"run", "run_2", "hop1", "hop2"});
    CHECK(session.project().characters.size() == 1);
    CHECK(session.history().count() == 4);
    CHECK(session.errors == QStringList());
}

TEST_CASE("A new animation has the height of the one in view") {
    const Room room;
    Sitting session;
    session.drop({walkClip()});
    Project smaller = session.project();
    smaller.animations[0].recipe.height = 48;
    session.apply("Resize", smaller);
    session.drop({walkClip()});
    CHECK(session.project().animations.at(1).recipe.height == 48);
}

TEST_CASE("A dropped or pasted sheet becomes frames, which keep the sheet beside them") {
    const Room room;
    Sitting session;
    const bool isPasted = GENERATE(false, true);
    REQUIRE(sheetOfSix().save(room.path("sheet.png")));
    isPasted ? session.importPicture(sheetOfSix()) : session.importFiles({room.path("sheet.png")});
    session.settle();
    REQUIRE(session.errors == QStringList());
    const QList<Asset> assets = session.assets();
    REQUIRE(assets.size() == 2);
    CHECK(assets[0].origin == (isPasted ? Asset::Origin::Pasted : Asset::Origin::Imported));
    CHECK((assets[1].origin == Asset::Origin::Sliced && assets[1].from == assets[0].id));
    CHECK(session.project().animations.at(0).source == assets[1].id);
    CHECK(session.project().animations.at(0).recipe.picks.size() == 6);
    CHECK(session.unusedAssets().isEmpty());
}

TEST_CASE("A busy scene becomes an animation that waits for strokes, and can be saved") {
    const Room room;
    QRandomGenerator dice(3);
    QImage scene(20, 15, QImage::Format_RGB32);
    for (int index = 0; index < 20 * 15; ++index) scene.setPixel(index % 20, index / 20, dice.generate());
    QDir().mkpath(room.path("street"));
    for (const char* name : {"street/1.png", "street/2.png"}) REQUIRE(scene.scaled(320, 240).save(room.path(name)));
    Sitting session;
    session.drop({room.path("street")});
    session.saveNow(room.path("home"));
    REQUIRE(session.errors == QStringList());
    CHECK(session.project().animations.at(0).recipe.picks.isEmpty());
}

TEST_CASE("A bad, empty or cancelled import is named as the artist knows it, and leaves no asset") {
    const Room room;
    const QString home = room.savedProject();
    const QStringList before = entriesOf(home + "/assets");
    writeBytes(room.path("cut off.mp4"), bytesOf(walkClip()).left(3000));
    QImage bare(200, 200, QImage::Format_RGB32);
    bare.fill(Qt::green);
    REQUIRE(bare.save(room.path("bare.png")));
    REQUIRE((bare.save(room.path("odd1.png")) && bare.scaled(90, 90).save(room.path("odd2.png"))));
    REQUIRE(sheetOfSix().save(room.path("sheet.png")));
    Sitting session;
    session.openNow(home);
    session.drop({room.path("cut off.mp4"), room.path("bare.png"), room.path("gone.gif"), room.path("odd1.png"),
                  room.path("odd2.png")});
    REQUIRE(session.errors.size() == 4);
    for (const char* name : {"cut off.mp4", "bare.png", "gone.gif", "odd2.png"})
        CHECK(session.errors.takeFirst().contains(name));

    // Too late a cancel changes nothing, and then the animation is there.
    session.importFiles({room.path("sheet.png")});
    QThread::msleep(GENERATE(0, 10, 40));
    session.jobs().cancel(session.jobs().entries().last().id);
    session.settle();
    const bool isCancelled = session.jobs().entries().last().state == JobQueue::Entry::State::Cancelled;
    CHECK((entriesOf(home + "/assets") == before) == isCancelled);
    CHECK(session.isModified() != isCancelled);
}

TEST_CASE("A missing or damaged clip is named, the rest opens, and importing it again mends it") {
    const Room room;
    const QString home = room.savedProject();
    const QString copy = home + "/assets/" + entriesOf(home + "/assets").filter(".mp4").at(0);
    const bool isMissing = GENERATE(true, false);
    isMissing ? void(QFile::remove(copy)) : writeBytes(copy, bytesOf(copy).replace(4000, 2, "??"));
    Sitting session;
    session.openNow(home);
    waitUntil([&] { return session.problems().contains(isMissing ? "missing" : "damaged"); });
    CHECK(session.problems().startsWith("walk.mp4"));
    CHECK(session.firstName() == "walk");

    session.drop({walkClip()});
    CHECK(session.problems() == "");
    CHECK((session.news.size() == 1 && !session.isModified()));
    CHECK(bool(bytesOf(session.pathOf(session.assets().at(0).id)) == bytesOf(walkClip())));
}

TEST_CASE("An asset is unused only once undo cannot bring it back, and goes only on request") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    session.openNow(home);
    session.importPicture(Stage({}).picture(0));
    session.settle();
    session.history().undo();
    session.removeUnusedAssets();
    session.settle();
    CHECK((session.assets().size() == 2 && session.unusedAssets().isEmpty()));

    session.rename("run");
    session.saveNow();
    REQUIRE(session.assets().size() == 2);
    CHECK(session.unusedAssets() == QStringList{session.assets()[1].id});
    session.removeUnusedAssets();
    session.settle();
    CHECK(session.assets().size() == 1);
    CHECK(entriesOf(home + "/assets").size() == 2);
}

TEST_CASE("Thumbnails are kept between sittings, and made again if the cache is deleted") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    const auto shown = [&] {
        waitUntil([&] { return !session.thumbnail(session.currentAnimation()).isNull(); });
        return session.thumbnail(session.currentAnimation());
    };
    session.openNow(home);
    QImage cell(400, 100, QImage::Format_ARGB32);
    cell.fill(Qt::red);
    session.setThumbnail(session.currentAnimation(), cell);
    CHECK(shown().size() == QSize(96, 24));
    session.close();
    session.openNow(home);
    CHECK(shown().pixelColor(5, 5) == Qt::red);

    session.closeNow();
    REQUIRE(QDir(home + "/cache").removeRecursively());
    session.openNow(home);
    CHECK(shown().size() == QSize(96, 72));
    CHECK(session.problems() == "");
}
