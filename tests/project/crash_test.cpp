#include "tests/project/home.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QThread>

using namespace cw;
using namespace cw::test;

namespace {

constexpr int patience = 60'000;  // ms

/// The number of the edit that `project` is, which must be whole.
unsigned editOf(const Project& project) {
    const unsigned edit = project.characters.value(0).name.toUInt();
    REQUIRE(project == madeUpProject(edit));
    return edit;
}

/// The edits that the folder is known to hold.
struct Promised {
    unsigned saved = 0, kept = 0;
    int refusals = 0;

    void hear(QProcess& writer) {
        while (writer.canReadLine()) {
            const QList<QByteArray> words = writer.readLine().trimmed().split(' ');
            if (words[0] == "refused") ++refusals;
            if (words[0] == "saved") saved = words[1].toUInt();
            if (words[0] == "saved" || words[0] == "kept") kept = words[1].toUInt();
        }
    }
};

QByteArray start(QProcess& writer, const QStringList& arguments) {
    writer.start(PROJECT_WRITER, arguments);
    while (!writer.canReadLine()) REQUIRE(writer.waitForReadyRead(patience));
    return writer.readLine().trimmed();
}

}  // namespace

TEST_CASE("Killed at 200 random moments, a project opens with the last edit that was saved or kept") {
    const Home home(madeUpProject(0));
    QRandomGenerator dice(1);
    Promised promised;
    for (int round = 0; round < 200; ++round) {
        CAPTURE(round);
        QProcess writer;
        REQUIRE(start(writer, {home.folder, QString::number(promised.kept + 1), "1000000"}) == "open");
        // One edit gets through first now and then, so that even a slow machine is killed in every kind of step.
        if (round % 4 == 0) REQUIRE((writer.canReadLine() || writer.waitForReadyRead(patience)));
        QThread::usleep(dice.bounded(20'000));
        writer.kill();
        REQUIRE(writer.waitForFinished(patience));
        promised.hear(writer);

        const Store store(home.folder, Opening::Recovered);
        REQUIRE(!store.whyReadOnly());
        REQUIRE(!store.contents().damage);
        // The edit that was under way may have got there too.
        const unsigned kept = editOf(store.contents().project), saved = editOf(store.contents().saved.value());
        CAPTURE(kept, saved, promised.kept, promised.saved);
        REQUIRE((kept == promised.kept || kept == promised.kept + 1));
        REQUIRE((saved == promised.saved || (saved == kept && kept == promised.kept + 1)));
        promised = {saved, kept};
    }
    CHECK(promised.saved > 40);
}

TEST_CASE("A second program gets a project read-only until the first is dead") {
    const Home home(madeUpProject(0));
    QProcess writer;
    REQUIRE(start(writer, {home.folder, "1", "1000000"}) == "open");
    CHECK(Store(home.folder, Opening::Saved).whyReadOnly().value().cause.contains("another window"));
    writer.kill();
    REQUIRE(writer.waitForFinished(patience));
    CHECK(!Store(home.folder, Opening::Saved).whyReadOnly());
}

#ifdef Q_OS_UNIX
TEST_CASE("With too little room for some writes, a project opens with the last one that went through") {
    const Home home(madeUpProject(0));
    Promised promised;
    unsigned next = 1;
    // From less than a painted picture needs to more than most of the texts do.
    for (const int room : {300, 4096, 12'000, 16'384, 18'000, 20'000, 22'000, 26'000, 500, 19'000}) {
        CAPTURE(room);
        QProcess writer;
        REQUIRE(start(writer, {home.folder, QString::number(next), "9", QString::number(room)}) == "open");
        REQUIRE(writer.waitForFinished(patience));
        REQUIRE((writer.exitStatus() == QProcess::NormalExit && writer.exitCode() == 0));
        next += 9;
        const unsigned savedBefore = promised.saved;
        promised.hear(writer);

        const Contents contents = home.opened(Opening::Recovered);
        REQUIRE(!contents.damage);
        CHECK(editOf(contents.saved.value()) == promised.saved);
        // A failed save stands until the next, though recovery copies may get through meanwhile.
        CHECK(editOf(contents.project) >= std::max(promised.kept, savedBefore));
        promised.kept = editOf(contents.project);
    }
    CHECK(promised.refusals >= 27);
    CHECK(promised.saved > 0);
}

TEST_CASE("A project in a folder that may not be written opens read-only, and says so") {
    const Home home(madeUpProject(0));
    constexpr auto readable =
        QFile::ReadOwner | QFile::ExeOwner | QFile::ReadGroup | QFile::ExeGroup | QFile::ReadOther | QFile::ExeOther;
    REQUIRE(QFile::setPermissions(home.parent.path(), readable | QFile::WriteOwner));
    REQUIRE(QFile::setPermissions(home.folder, readable));
    QProcess writer;
    CHECK(start(writer, {home.folder, "1", "1", "--guest"}).contains("cannot be written"));
    CHECK(writer.waitForFinished(patience));
    QFile::setPermissions(home.folder, readable | QFile::WriteOwner);
}
#endif
