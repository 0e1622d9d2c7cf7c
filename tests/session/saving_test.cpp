#include "tests/session/sitting.h"

#include "core/media/clip.h"

using namespace cw;
using namespace cw::test;

TEST_CASE("A dropped clip becomes an animation that is still there after saving, moving and opening") {
    const Room room;
    Sitting session;
    session.drop({walkClip()});
    REQUIRE(session.errors == QStringList());
    const Project made = session.project();
    REQUIRE(made.animations.size() == 1);
    CHECK(session.currentAnimation() == made.animations[0].id);
    CHECK(made.animations[0].recipe.picks.size() >= 6);
    CHECK((session.isUntitled() && session.isModified()));

    session.saveNow(room.path("first"));
    CHECK(!(session.isUntitled() || session.isModified() || session.isSaving()));
    session.closeNow();
    CHECK(entriesOf(untitledRoot()).isEmpty());
    REQUIRE(QDir().rename(room.path("first"), room.path("déplacé ici")));
    session.openNow(room.path("déplacé ici/project.json"));
    CHECK(session.project() == made);
    CHECK(session.name() == "déplacé ici");
    CHECK(Clip(session.pathOf(made.animations[0].source)).frameCount() == 40);
    CHECK(session.problems() == "");
    CHECK(session.errors == QStringList());
}

TEST_CASE("The recovery copy follows edits that never pause, and is offered after closing") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    session.openNow(home);
    int edits = 0;
    waitUntil([&] {
        session.rename(QString("edit %1").arg(++edits));
        return QFileInfo::exists(home + "/recovery.json");
    });
    session.rename("last");
    session.closeNow();
    REQUIRE(findRecoverable({home}).size() == 1);

    session.openNow(home);
    CHECK((session.firstName() == "walk" && session.hasRecovery() && !session.isModified()));
    session.closeNow();  // declined
    session.openNow(home);
    session.takeRecovery();
    CHECK((session.firstName() == "last" && !session.hasRecovery() && session.isModified()));
    session.history().undo();
    CHECK((session.firstName() == "walk" && !session.isModified()));
}

TEST_CASE("Edits that are saved, undone or not wanted are not offered again") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    session.openNow(home);
    session.rename("run");
    session.waitForWrites();
    SECTION("saved") {
        session.save();
    }
    SECTION("undone") {
        session.history().undo();
    }
    SECTION("not wanted") {
        session.discardUnsaved();
    }
    session.closeNow();
    CHECK(findRecoverable({home}).isEmpty());
    session.openNow(home);
    CHECK(!session.hasRecovery());
}

TEST_CASE("An edit made while a save is under way stays unsaved, and is kept") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    session.openNow(home);
    session.rename("run");
    const QString target = GENERATE(false, true) ? room.path("copy") : home;
    session.saveAs(target);
    session.history().undo();
    session.close();
    session.openNow(target);
    CHECK(session.firstName() == "run");
    session.takeRecovery();
    CHECK(session.firstName() == "walk");
    CHECK(session.errors == QStringList());
}

TEST_CASE("An untitled project outlives the window, unless it is not wanted") {
    const Room room;
    Sitting().drop({walkClip()});
    Sitting session;
    session.openNow(findRecoverable({}).at(0).folder, Opening::Recovered);
    CHECK((session.firstName() == "walk" && session.isUntitled() && session.isModified()));

    // The artist lets it go for a project that then fails to open.
    session.discardUnsaved();
    session.openNow(room.path("nothing"));
    CHECK((session.errors.size() == 1 && session.firstName() == "walk"));
    CHECK(QFileInfo::exists(session.folder() + "/recovery.json"));

    session.discardUnsaved();
    session.createUntitled();
    session.closeNow();
    CHECK(entriesOf(untitledRoot()).isEmpty());
}

TEST_CASE("A failed save and a failed recovery copy stay on screen until one succeeds") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    session.openNow(home);
    waitUntil([&] { return QDir().rename(home, room.path("away")); });
    session.rename("run");
    session.saveNow();
    CHECK((session.errors.size() == 1 && session.isModified() && !session.isSaving()));
    CHECK((session.problems().contains("not saved") && session.problems().contains("no recovery copy")));
    CHECK(!QFileInfo::exists(home));

    REQUIRE(QDir().rename(room.path("away"), home));
    waitUntil([&] { return !session.problems().contains("no recovery copy"); });
    CHECK(session.problems().contains("not saved"));
    session.saveNow();
    CHECK(!session.problems().contains("not saved"));
    CHECK(!session.isModified());
}

TEST_CASE("A second window can look at a project and save a copy, but cannot change it") {
    const Room room;
    const QString home = room.savedProject();
    Sitting first, second;
    first.openNow(home);
    first.rename("run");
    first.openNow(home);  // it is open already
    CHECK((first.firstName() == "run" && !first.isReadOnly()));

    second.openNow(home);
    CHECK((second.isReadOnly() && !second.hasRecovery() && second.problems().contains("another window")));
    second.rename("hop");
    second.saveNow();
    second.drop({walkClip()});
    CHECK((second.firstName() == "walk" && second.errors.size() == 2));

    second.saveNow(home);
    second.saveNow(room.path("copy"));
    second.rename("hop");
    CHECK((second.firstName() == "hop" && second.problems().isEmpty()));
    CHECK(bytesOf(home + "/recovery.json").contains("run"));
}

TEST_CASE("Save As in the middle of imports loses none of them") {
    const Room room;
    writeBytes(room.path("second.mp4"), bytesOf(walkClip()) + QByteArray("\0\0\0\x08"
                                                                         "free",
                                                                         8));
    Sitting session;
    session.importFiles({walkClip(), room.path("second.mp4")});
    QTest::qWait(GENERATE(0, 5, 40, 200));
    session.saveAs(room.path("home"));
    session.settle();
    session.save();
    session.close();
    session.openNow(room.path("home"));
    REQUIRE(session.project().animations.size() == 2);
    for (const AnimationEntry& entry : session.project().animations)
        CHECK(Clip(session.pathOf(entry.source)).frameCount() == 40);
    CHECK(session.errors == QStringList());
    CHECK(entriesOf(untitledRoot()).isEmpty());
}

TEST_CASE("An export that is waiting still finds its clip when an untitled project is thrown away") {
    const Room room;
    int frames = 0;
    {
        Sitting session;
        session.drop({walkClip()});
        const auto work = [&frames, path = session.pathOf(session.assets().at(0).id)](const Job&) {
            QThread::msleep(100);
            frames = Clip(path).frameCount();
        };
        session.jobs().add("Export", work, [] {}, AtExit::Finish);
        session.discardUnsaved();
        session.closeNow();
    }
    CHECK(frames == 40);
    CHECK(entriesOf(untitledRoot()).isEmpty());
}

TEST_CASE("Undo and redo show the animation that they change") {
    const Room room;
    Sitting session;
    session.drop({walkClip()});
    const QString first = session.currentAnimation();
    session.addAnimationFrom(session.assets().at(0).id);
    session.settle();
    const QString second = session.currentAnimation();
    REQUIRE(second != first);
    session.rename("run");
    session.setCurrentAnimation(first);
    session.history().undo();
    CHECK(session.currentAnimation() == second);
    session.apply("Delete", withoutAnimation(session.project(), second));
    CHECK(session.currentAnimation() == first);
    session.history().undo();
    CHECK(session.currentAnimation() == second);
    session.history().setIndex(0);
    CHECK((session.currentAnimation().isEmpty() && session.project() == Project() && !session.isModified()));
    session.history().redo();
    CHECK(session.currentAnimation() == first);
}

TEST_CASE("Save As rescues the edits of a project whose folder is gone, and names the clip that went with it") {
    const Room room;
    const QString home = room.savedProject();
    Sitting session;
    session.openNow(home);
    waitUntil([&] { return QDir().rename(home, room.path("away")); });
    session.rename("run");
    session.saveNow(room.path("rescued"));
    CHECK(session.problems().startsWith("walk.mp4: The project's copy is missing"));
    session.drop({walkClip()});
    session.close();
    session.openNow(room.path("rescued"));
    CHECK((session.firstName() == "run" && session.problems().isEmpty()));
}
