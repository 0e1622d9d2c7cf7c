#include "core/base/parallel.h"
#include "core/ops/delivery.h"
#include "core/ops/ledger.h"
#include "tests/support/files.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

struct Game {
    Delivered receive(const QList<OutputFile>& files, const Consent& consent = {},
                      const QString& label = "hero") const {
        return deliver({{label, files}}, folder, consent, Job());
    }
    [[nodiscard]] QString path(const QString& name) const { return folder + '/' + name; }

    QTemporaryDir home;
    QString folder = home.filePath("my gäme");
};

}  // namespace

TEST_CASE("An export writes only what has changed") {
    const Game game;
    CHECK(game.receive({{"a.png", "1"}, {"anims/b.anim", "2"}}).written.size() == 2);
    CHECK(game.receive({{"a.png", "1"}, {"anims/b.anim", "2"}}).written.isEmpty());
    CHECK(game.receive({{"a.png", "1"}, {"anims/b.anim", "3"}}).written == QStringList{"anims/b.anim"});
    CHECK(bytesOf(game.path("anims/b.anim")) == "3");
}

TEST_CASE("A file from elsewhere, or one changed since, stops the whole export until the artist agrees") {
    const Game game;
    game.receive({{"a.png", "1"}, {"b.json", "1"}});
    writeBytes(game.path("b.json"), "edited");
    writeBytes(game.path("c.tres"), "theirs");
    const QList<OutputFile> next{{"a.png", "2"}, {"b.json", "2"}, {"c.tres", "2"}};

    const Delivered refused = game.receive(next, {{"b.json"}});
    REQUIRE(refused.clashes.size() == 1);
    CHECK(refused.clashes[0].name == "c.tres");
    CHECK_FALSE(refused.clashes[0].wasOurs);
    CHECK(game.receive(next).clashes[0].wasOurs);
    CHECK(bytesOf(game.path("a.png")) == "1");
    CHECK(bytesOf(game.path("b.json")) == "edited");

    CHECK(game.receive(next, {{"b.json", "c.tres"}}).written.size() == 3);
    CHECK(bytesOf(game.path("c.tres")) == "2");
}

TEST_CASE("A changed file stays, unasked, while the export has nothing new for it") {
    const Game game;
    game.receive({{"a.png", "1"}, {"a.tscn", "scene"}});
    writeBytes(game.path("a.tscn"), "scene with a script");
    const Delivered again = game.receive({{"a.png", "2"}, {"a.tscn", "scene"}});
    CHECK(again.kept == QStringList{"a.tscn"});
    CHECK(bytesOf(game.path("a.png")) == "2");
    CHECK(bytesOf(game.path("a.tscn")) == "scene with a script");
    CHECK(game.receive({{"a.png", "2"}, {"a.tscn", "new scene"}}).clashes.size() == 1);
}

TEST_CASE("Line ends that version control has changed are no edit") {
    const Game game;
    game.receive({{"a.json", "{\n}\n"}});
    writeBytes(game.path("a.json"), "{\r\n}\r\n");
    writeBytes(game.path(Ledger::fileName), bytesOf(game.path(Ledger::fileName)).replace("\n", "\r\n"));
    CHECK(game.receive({{"a.json", "{ }\n"}}).written == QStringList{"a.json"});
}

TEST_CASE("Files that a sheet no longer has go, unless they were changed or belong to another") {
    const Game game;
    game.receive({{"a.png", "1"}, {"old/walk.anim", "1"}, {"edited.anim", "1"}});
    game.receive({{"fox.png", "1"}}, {}, "fox");
    writeBytes(game.path("edited.anim"), "mine now");
    CHECK(game.receive({{"a.png", "1"}}).removed == QStringList{"old/walk.anim"});
    CHECK(entriesOf(game.folder) == QStringList{Ledger::fileName, "a.png", "edited.anim", "fox.png"});
}

TEST_CASE("Another character's files are neither replaced nor removed unasked, though they have the same names") {
    const Game game;
    std::ignore = deliver({{"hero", {{"a.png", "1"}, {"jump.anim", "1"}}, "one"}}, game.folder, {}, Job());
    const QList<Consignment> other{{"hero", {{"a.png", "2"}}, "other"}};
    CHECK(deliver(other, game.folder, {}, Job()).clashes.size() == 1);
    CHECK(deliver(other, game.folder, {{"a.png"}}, Job()).removed.isEmpty());
    CHECK(bytesOf(game.path("a.png")) == "2");
}

TEST_CASE("Exports into one folder at the same time keep each other's records") {
    const Game game;
    constexpr int count = 6;
    REQUIRE(QDir().mkdir(game.folder));
    parallelFor(count, Job(),
                [&](int each) { game.receive({{QString::number(each), "1"}}, {}, QString::number(each)); });
    CHECK(Ledger::of(game.folder).files.size() == count);
}

TEST_CASE("With a damaged ledger every file is someone else's") {
    const Game game;
    game.receive({{"a.png", "1"}});
    writeBytes(game.path(Ledger::fileName), "<<<<<<< HEAD");
    CHECK(game.receive({{"a.png", "2"}}).clashes.size() == 1);
    CHECK(game.receive({{"a.png", "1"}}).clashes.isEmpty());
    CHECK(game.receive({{"a.png", "2"}}).written.size() == 1);
}

TEST_CASE("Nothing outside the folder is written or removed") {
    const Game game;
    game.receive({{"a.png", "1"}});
    const QString outside = game.home.filePath("outside");
    REQUIRE(QDir().mkdir(outside));
    writeBytes(outside + "/a.png", "1");

    writeBytes(game.path(Ledger::fileName),
               bytesOf(game.path(Ledger::fileName)).replace("\"a.png\"", "\"../outside/a.png\""));
    game.receive({{"b.png", "1"}});
    CHECK_THROWS_AS(game.receive({{"../outside/b.png", "1"}}), Error);
#ifndef Q_OS_WIN  // where QFile::link() makes a shortcut
    REQUIRE(QFile::link(outside, game.path("frames")));
    CHECK_THROWS_AS(game.receive({{"frames/c.png", "1"}}), Error);
    REQUIRE(QFile::link(outside + "/a.png", game.path("d.png")));
    CHECK(game.receive({{"d.png", "2"}}).clashes.size() == 1);
    game.receive({{"d.png", "2"}}, {{}, true});
#endif
    CHECK(entriesOf(outside) == QStringList{"a.png"});
    CHECK(bytesOf(outside + "/a.png") == "1");
}

TEST_CASE("Names that differ only in letter case are refused, as some systems would lose one") {
    const Game game;
    CHECK(errorFrom([&] { game.receive({{"Walk.gif", "1"}, {"walk.gif", "2"}}); }).cause.contains("Two files"));
    CHECK_FALSE(QFile::exists(game.folder));
}

TEST_CASE("No run of exports loses what the artist wrote") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        QRandomGenerator random(seed);
        const Game game;
        REQUIRE(QDir().mkdir(game.folder));
        QMap<QString, QByteArray> theirs;
        for (int step = 0; step < 30; ++step) {
            const QString name = QString::number(random.bounded(5));
            if (const int roll = random.bounded(6); roll == 0) {
                writeBytes(game.path(name), theirs[name] = "by hand " + QByteArray::number(step));
            } else if (roll == 1) {
                QFile::remove(game.path(name));
                theirs.remove(name);
            } else {
                game.receive({{name, QByteArray::number(random.bounded(2))}}, {}, QString::number(random.bounded(2)));
            }
            for (auto file = theirs.begin(); file != theirs.end(); ++file)
                REQUIRE(bytesOf(game.path(file.key())) == *file);
        }
    }
}
