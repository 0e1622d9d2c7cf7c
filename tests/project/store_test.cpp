#include "tests/project/home.h"

#include "core/project/asset_use.h"
#include "core/project/project_json.h"
#include "core/project/recoverable.h"

#include <future>

using namespace cw;
using namespace cw::test;

namespace {

Project painted(QRgb colour) {
    Layer layer{.picture = QImage(3, 2, QImage::Format_ARGB32)};
    layer.picture.fill(colour);
    return {{{"hero", "Hero"}}, {{"walk", "walk", "hero", "clip", {.touchUp = {{}, {layer}}}}}};
}

Asset addBytes(Store& store, const Home& home, const QByteArray& bytes) {
    const QString path = home.parent.filePath("clip.mp4");
    writeBytes(path, bytes);
    return store.addAsset({.name = "clip.mp4", .from = path, .size = {8, 6}, .frameCount = 300}, {path}, Job()).asset;
}

Project cutFrom(const Asset& asset) {
    return {{{"hero", "Hero"}}, {{"walk", "walk", "hero", asset.id}}};
}

}  // namespace

TEST_CASE("Backups rotate, and each opens as the project that it was") {
    const Home home(madeUpProject(0, 1));
    {
        Store store(home.folder, Opening::Saved);
        for (unsigned edit = 1; edit <= 30; ++edit) store.save(madeUpProject(edit, 1));
        for (int again = 0; again < 30; ++again) store.save(madeUpProject(30, 1));  // pushes nothing out
    }
    const QStringList backups = entriesOf(home.path("backups"));
    REQUIRE(backups.size() == Versions::backupsKept);
    const Store store(home.path("backups/" + backups.first()), Opening::Saved);
    CHECK(store.contents().project == madeUpProject(11, 1));
    CHECK(store.contents().saved == madeUpProject(30, 1));
}

TEST_CASE("A damaged project file gives way to the recovery copy, or else the last save, and says so") {
    const Home home(madeUpProject(1));
    Store(home.folder, Opening::Saved).save(madeUpProject(2));
    const bool hasRecovery = GENERATE(false, true);
    if (hasRecovery) Store(home.folder, Opening::Saved).writeRecovery(madeUpProject(3));
    const QByteArray spoilt =
        GENERATE(QByteArray(), QByteArray("{\"format\": 1, \"anim"), QByteArray(projectFileBytes + 1, ' '));
    writeBytes(home.path("project.json"), spoilt);

    Store store(home.folder, Opening::Saved);
    CHECK(store.contents().project == madeUpProject(hasRecovery ? 3 : 2));
    CHECK(store.contents().damage.value().cause.contains(hasRecovery ? "recovery copy" : "backup"));
    store.save(store.contents().project);
    CHECK(bool(filesUnder(home.path("backups")).values().contains(spoilt)));  // it may still be of use to someone
    store.close();
    CHECK(!home.opened().damage);
}

TEST_CASE("A project with no version that can be read is refused and left alone") {
    const Home home(madeUpProject(1));
    QDir(home.path("backups")).removeRecursively();
    writeBytes(home.path("project.json"), "{\n\n]");
    const auto before = filesUnder(home.folder);
    CHECK(errorFrom([&] { return home.opened(); }).cause.contains("line 3"));
    CHECK(filesUnder(home.folder) == before);
    CHECK(errorFrom([&] { Store(home.parent.path(), Opening::Saved); }).cause.contains("no Cyclewright project"));
}

TEST_CASE("A project that names frames which its clip lacks counts as damaged") {
    const Home home({});
    Store store(home.folder, Opening::Saved);
    Project project = cutFrom(addBytes(store, home, "clip"));
    project.animations[0].recipe.action.range = {0, 300};
    store.save(project);
    store.close();
    writeBytes(home.path("project.json"), bytesOf(home.path("project.json")).replace("300", "301"));
    CHECK(home.opened().damage.value().cause.contains("walk"));
    CHECK(home.opened().project == project);
}

TEST_CASE("Edits that were declined outlive later edits and any number of saves") {
    const Home home(madeUpProject(1, 1));
    Store(home.folder, Opening::Saved).writeRecovery(madeUpProject(2, 1));
    Store(home.folder, Opening::Saved).discardRecovery();
    Store store(home.folder, Opening::Saved);
    REQUIRE(store.contents().recovery == madeUpProject(2, 1));
    store.writeRecovery(madeUpProject(3, 1));
    for (unsigned edit = 4; edit < 30; ++edit) store.save(madeUpProject(edit, 1));
    store.removeUnused({});
    store.close();

    const QStringList unsaved = entriesOf(home.path("backups")).filter("unsaved");
    REQUIRE(unsaved.size() == 1);
    CHECK(Store(home.path("backups/" + unsaved[0]), Opening::Saved).contents().project == madeUpProject(2, 1));
}

TEST_CASE("A copy of an open project is not locked, though the original is") {
    const Home home(madeUpProject(1));
    const Store first(home.folder, Opening::Saved);
    const QString copy = home.parent.filePath("unzipped");
    const auto files = filesUnder(home.folder);
    REQUIRE(files.contains("project.lock"));
    for (const QString& name : files.keys()) {
        QDir().mkpath(QFileInfo(copy + '/' + name).path());
        writeBytes(copy + '/' + name, files[name]);
    }
    const Store second(copy, Opening::Saved);
    CHECK(!second.whyReadOnly());
    CHECK(second.contents().project == madeUpProject(1));
    CHECK(Store(home.folder, Opening::Saved).whyReadOnly());
    CHECK(filesUnder(home.folder) == files);
}

TEST_CASE("Looking for edits to recover never locks out someone who opens the project after a crash") {
    const Home home(madeUpProject(1, 0));
    Store(home.folder, Opening::Saved).writeRecovery(madeUpProject(2, 0));
    for (int round = 0; round < 50; ++round) {
        writeBytes(home.path("project.lock"), "left behind");
        const auto looking = std::async(std::launch::async, [&] { return findRecoverable({home.folder}); });
        const Store store(home.folder, Opening::Saved);
        looking.wait();
        REQUIRE(!store.whyReadOnly());
        REQUIRE(FolderLock::isTaken(home.folder));
    }
}

TEST_CASE("Lost paint is named, keeps its place through a save, and comes back with its file") {
    const Home home(painted(0x00123456));
    const QString file = home.path("assets/paint/" + entriesOf(home.path("assets/paint")).at(0));
    const QByteArray picture = bytesOf(file);
    GENERATE(true, false) ? writeBytes(file, picture.chopped(1)) : void(QFile::remove(file));
    {
        Store store(home.folder, Opening::Saved);
        const Project project = store.contents().project;
        CHECK(assetProblems(project, store.assets(), store.paintFolder()).at(0).subject ==
              QDir::toNativeSeparators(file));
        store.save(project);
    }
    writeBytes(file, picture);
    CHECK(home.opened().project == painted(0x00123456));
}

TEST_CASE("Clearing up spares what is in use or in a backup, and undo gets its paint back") {
    const Home home({});
    Store store(home.folder, Opening::Saved);
    const Asset old = addBytes(store, home, "old"), undone = addBytes(store, home, "undone");
    const Asset unused = addBytes(store, home, "unused"), recovered = addBytes(store, home, "recovered");
    const Project stroke = painted(0xff0000ff);
    store.save(cutFrom(old));
    store.save({});
    store.writeRecovery(stroke);
    store.writeRecovery(cutFrom(recovered));
    writeBytes(home.path("assets/notes.txt"), "mine");

    CHECK(store.removeUnused({undone.id}) == 1);
    CHECK(!store.assets().find(unused.id));
    CHECK(entriesOf(home.path("assets")).size() == 3 * 2 + 2);
    CHECK(entriesOf(home.path("assets/paint")).isEmpty());
    store.save(stroke);
    store.close();
    CHECK(home.opened().project == stroke);
}

TEST_CASE("An asset keeps its origin, is held once, and is of use without its record") {
    const Home home({});
    Store store(home.folder, Opening::Saved);
    const Asset asset = addBytes(store, home, "clip");
    CHECK(addBytes(store, home, "clip") == asset);
    store.close();
    CHECK(Store(home.folder, Opening::Saved).assets().list() == QList{asset});

    writeBytes(home.path("assets/" + asset.id + ".json"), "{");
    CHECK(bytesOf(Store(home.folder, Opening::Saved).assets().pathOf(asset.id)) == "clip");
    CHECK(store.assets().pathOf("../project.json").isEmpty());
}

TEST_CASE("Save As refuses a folder that is in use, and a failure or a cancel leaves nothing") {
    const Home home(madeUpProject(1)), other(madeUpProject(2));
    Store store(home.folder, Opening::Saved);
    std::ignore = addBytes(store, home, QByteArray(3 << 20, 'x'));
    const auto before = filesUnder(home.parent.path()), otherBefore = filesUnder(other.folder);
    const auto refusal = [&](const QString& folder) {
        return errorFrom([&] { store.saveAs(folder, {}, Job()); }).cause;
    };
    CHECK(refusal(other.folder).contains("Another project"));
    CHECK(refusal(home.parent.path()).contains("other files"));
    CHECK(refusal(home.parent.filePath("clip.mp4")).contains("file"));
    CHECK(refusal(home.parent.filePath("clip.mp4/under")).contains("cannot"));
    CHECK(refusal(home.path("assets/new/deep")).contains("inside"));

    const Job job([&job](double fraction, const QString&) {
        if (fraction > 0.2) job.cancel();
    });
    CHECK_THROWS_AS(store.saveAs(home.parent.filePath("new/deep"), {}, job), Cancelled);
    CHECK(!QFileInfo::exists(home.parent.filePath("new")));
    CHECK(store.folder() == home.folder);
    CHECK(bool(filesUnder(home.parent.path()) == before));
    CHECK(bool(filesUnder(other.folder) == otherBefore));
}

TEST_CASE("An edit made while Save As copies has its recovery copy in the new folder") {
    const Home home(madeUpProject(1));
    const QString copy = home.parent.filePath("copy");
    Store store(home.folder, Opening::Saved);
    store.saveAs(copy, madeUpProject(2), Job([&](double, const QString&) { store.writeRecovery(madeUpProject(3)); }));
    CHECK(!Store(home.folder, Opening::Saved).whyReadOnly());
    store.close();

    const Contents moved = Store(copy, Opening::Saved).contents();
    CHECK(moved.project == madeUpProject(2));
    CHECK(moved.recovery == madeUpProject(3));
    CHECK(home.opened(Opening::Recovered).project == madeUpProject(1));
}

TEST_CASE("Only untitled projects that hold work are kept and offered") {
    const OwnDataFolder data;
    Store idle, busy;
    CHECK(!QFileInfo::exists(untitledRoot()));
    busy.writeRecovery(painted(0xffffffff));
    CHECK(findRecoverable({}).isEmpty());  // it is open
    busy.close();
    const QString crashed = untitledRoot() + "/crashed";
    QDir().mkpath(crashed);
    writeBytes(crashed + "/project.json", projectToJson({}, {}));
    idle.writeRecovery(painted(0xff000000));
    idle.dropRecovery();
    idle.close();
    idle.clearUp();
    busy.clearUp();

    CHECK(entriesOf(untitledRoot()).size() == 1);
    const QList<Recoverable> found = findRecoverable({crashed});
    REQUIRE(found.size() == 1);
    CHECK(found[0].name == "Untitled (Hero)");
    CHECK(Store(found[0].folder, Opening::Saved).contents().project == painted(0xffffffff));
}
