#include "tests/story/made_up_board.h"
#include "tests/support/catch.h"
#include "tests/support/own_data_folder.h"

#include "core/project/asset_use.h"
#include "core/project/edits.h"
#include "core/project/keeper.h"
#include "core/project/project_json.h"
#include "core/project/recoverable.h"
#include "core/story/edits.h"
#include "core/story/sounding.h"

#include <QJsonDocument>

using namespace cw;
using namespace cw::test;

namespace {

Project projectWith(const Storyboard& board) {
    Project project;
    project.storyboard = board;
    return project;
}

Storyboard twoShots() {
    Storyboard board{.title = "Dawn", .shots{{.id = "one", .frames = 31}, {.id = "two", .frames = 57}}};
    board.shots[1].pixels.layers.append({.id = "hills", .asset = "hillside", .keys{{.frame = 3}, {.frame = 9}}});
    board.sound.tracks.append({.id = "music", .name = "Music", .cues{{.id = "tune", .source{.asset = "song"}}}});
    return board;
}

QByteArray savedWith(const QByteArray& before, const QByteArray& after) {
    QByteArray text =
        QJsonDocument::fromJson(projectToJson(projectWith(twoShots()), "p")).toJson(QJsonDocument::Compact);
    REQUIRE(text.contains(before));
    return text.replace(before, after);
}

/// Four shots of 10, 20, 30 and 40 frames, and a bark 5 frames into the third.
Storyboard fourShots() {
    Storyboard board;
    for (const char* id : {"a", "b", "c", "d"})
        board.shots.append({.id = id, .frames = 10 * int(board.shots.size() + 1)});
    return withCuePlaced(withSoundTrack(board, {.id = "effects"}), {.id = "bark"}, "effects", 35);
}

QString orderOf(const Storyboard& board) {
    QString ids;
    for (const StoryShot& shot : board.shots) ids += shot.id;
    return ids;
}

int barkTime(const Storyboard& board) {
    return startOfCue(board, *findCue(board, "bark"));
}

}  // namespace

TEST_CASE("Any storyboard is the same after saving and opening") {
    for (unsigned seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        const Project project = projectWith(madeUpBoard(seed));
        const QByteArray text = projectToJson(project, "p");
        const Project opened = projectFromJson(text, "p").project;
        REQUIRE(opened == project);
        REQUIRE(projectToJson(opened, "p") == text);
    }
    CHECK_FALSE(projectToJson({}, "p").contains("storyboard"));
}

TEST_CASE("A damaged storyboard is refused, and the place is named") {
    const auto [before, after, place] = GENERATE(table<const char*, const char*, const char*>({
        {R"("frames":31)", R"("frames":0)", "/storyboard/shots/0/frames"},
        {R"("rate":24)", R"("rate":0)", "/storyboard/rate"},
        {"[320,180]", "[320,0]", "/storyboard/nativeSize"},
        {R"("id":"two")", R"("id":"one")", "/storyboard/shots/1/id"},
        {R"("frame":9)", R"("frame":1)", "/storyboard/shots/1/pixels/layers/0/keys"},
        {"hillside", "../hillside", "/storyboard/shots/1/pixels/layers/0/asset"},
        {R"("kind":"impact")", R"("kind":"banjo")", "/storyboard/sound/events/1/source/chip/kind"},
        {R"("beat":"move")", R"("beat":"dance")", "/storyboard/shots/0/beat"},
    }));
    try {
        std::ignore = projectFromJson(savedWith(before, after), "p");
        FAIL(place);
    } catch (const Error& error) {
        CHECK(error.cause.contains(QString(place) + ','));
    }
}

TEST_CASE("Of a newer format, the shots that make sense are shown") {
    const QByteArray text = savedWith(R"("frames":31)", R"("frames":"auto")").replace(R"("format":1)", R"("format":2)");
    Storyboard understood = twoShots();
    understood.shots.removeFirst();
    CHECK(*projectFromJson(text, "p").project.storyboard == understood);
}

TEST_CASE("What a storyboard shows and plays is in use, and is missed when it has gone") {
    Storyboard board = twoShots();
    board.font = "letters";
    board.shots[0].panel = "sketch";
    board.shots[0].take = "clip";
    CHECK(assetsNamedBy({projectWith(board)}) == QSet<QString>{"letters", "sketch", "clip", "hillside", "song"});
    const QList<Error> problems = assetProblems(projectWith(board), AssetShelf(), {});
    REQUIRE(problems.size() == 5);
    CHECK(problems[1].cause.contains("shot 2"));
}

TEST_CASE("An untitled project that has nothing but a script is offered for recovery") {
    const OwnDataFolder data;
    JobQueue jobs;
    Keeper keeper(jobs);
    keeper.createUntitled();
    keeper.wait();
    keeper.follow(projectWith({.title = "Dawn", .script = "The sun rises."}));
    keeper.close();
    keeper.wait();
    CHECK(findRecoverable({}).value(0).name == "Untitled (Dawn)");
}

TEST_CASE("Shots that are dragged together keep their order, and their sounds go with them") {
    CHECK(orderOf(withShotsMoved(fourShots(), {"c", "a"}, 4)) == "bdac");
    CHECK(orderOf(withShotsMoved(fourShots(), {"a", "d"}, 2)) == "badc");
    CHECK(withShotsMoved(fourShots(), {"b"}, 2) == fourShots());
    CHECK(barkTime(withShotsMoved(fourShots(), {"c"}, 0)) == 5);
}

TEST_CASE("A cue whose shot is deleted keeps its time, and goes on with the shot that plays there") {
    const Storyboard board = withoutShots(fourShots(), {"c"});
    CHECK(barkTime(board) == 35);
    CHECK(findCue(board, "bark")->shot == "d");
    CHECK(barkTime(withoutShots(board, {"a", "b", "d"})) == 35);
}

TEST_CASE("A cue is moved across shots and tracks, and is deleted") {
    Storyboard board = withSoundTrack(fourShots(), {.id = "music"});
    CHECK(board.sound.tracks[0].name != board.sound.tracks[1].name);
    board = withCuePlaced(board, *findCue(board, "bark"), "music", 10);
    CHECK(board.sound.tracks[0].cues.isEmpty());
    CHECK(board.sound.tracks[1].cues == QList<SoundCue>{{.id = "bark", .shot = "b"}});
    CHECK_FALSE(findCue(withoutCues(board, {"bark"}), "bark"));
    CHECK_FALSE(findCue(withoutSoundTrack(board, "music"), "bark"));
}

TEST_CASE("Copies follow the last of their originals, with their sounds") {
    const Storyboard board = withShotsCopied(fourShots(), {"a", "c"}, newId);
    CHECK(board.starts() == QList{0, 10, 30, 60, 70, 100, 140});
    CHECK(shotsAdded(fourShots(), board) == QStringList{board.shots[3].id, board.shots[4].id});
    REQUIRE(board.sound.tracks[0].cues.size() == 2);
    CHECK(startOfCue(board, board.sound.tracks[0].cues[1]) == 75);
}

TEST_CASE("A take, its lines and its sounds play on through a split") {
    Storyboard board = withShotTake(fourShots(), "c", "clip");
    board.shots[2].dialogue = {{"Fox", "Hi."}, {"Owl", "Good evening to you, and mind the step."}};
    board.shots[2].fadeOut = 6;
    board = withShotSplit(board, "c", 4, "x");
    CHECK(orderOf(board) == "abcxd");
    const StoryShot &first = board.shots[2], &second = board.shots[3];
    CHECK((first.frames == 4 && first.fadeOut == 0 && first.dialogue.size() == 1));
    CHECK((second.frames == 26 && second.skipped == 4 && second.take == "clip" && second.fadeOut == 6));
    CHECK(second.dialogue.value(0).speaker == "Owl");
    CHECK((barkTime(board) == 35 && findCue(board, "bark")->shot == "x"));
    CHECK(withShotSplit(board, "c", 4, "y") == board);
}

TEST_CASE("A trim keeps sounds with the picture, and stops at the take's beginning") {
    const Storyboard filmed = withShotTake(fourShots(), "c", "clip"), trimmed = withShotTrimmed(filmed, "c", 3, 2);
    CHECK((trimmed.shots[2].frames == 25 && trimmed.shots[2].skipped == 3 && barkTime(trimmed) == 32));
    CHECK(withShotTrimmed(trimmed, "c", -50, -2) == filmed);
    CHECK(withShotTrimmed(filmed, "c", 0, 500).shots[2].frames == 1);
    CHECK(withShotTrimmed(fourShots(), "c", -6, 0).shots[2].frames == 36);
}

TEST_CASE("At another rate every cut and cue is within half a frame of its time") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        const Storyboard before = madeUpBoard(seed), after = withStoryRate(before, 12 + int(seed));
        const double factor = double(after.rate) / before.rate;
        for (qsizetype cut = 0; cut <= before.shots.size(); ++cut)
            CHECK(std::abs(after.starts()[cut] - factor * before.starts()[cut]) <= 0.5);
        for (const SoundTrack& track : before.sound.tracks)
            for (const SoundCue& cue : track.cues)
                CHECK(std::abs(startOfCue(after, *findCue(after, cue.id)) - factor * startOfCue(before, cue)) <= 0.5);
        CHECK(withStoryRate(withStoryRate(before, 2 * before.rate), before.rate) == before);
    }
}

TEST_CASE("After any edits the board can be saved") {
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        QRandomGenerator dice(seed);
        Storyboard board = madeUpBoard(seed);
        for (int step = 0; step < 30; ++step) {
            const QString id = board.shots.value(dice.bounded(int(board.shots.size()) + 1)).id;
            const int number = dice.bounded(4) == 0 ? dice.bounded(-90'000, 90'000) : dice.bounded(-20, 60);
            board =
                QList{withShotsAdded(board, {blankShot(board, newId(), id)}, id),
                      withShotsCopied(board, {id}, newId),
                      withoutShots(board, {id}),
                      withShotsMoved(board, {id}, number),
                      withShotSplit(board, id, number, newId()),
                      withShotTrimmed(board, id, number, -number / 2),
                      withStoryRate(board, number),
                      withCuePlaced(board, {.id = newId(), .frames = number}, board.sound.tracks.value(0).id, number)}
                    .value(dice.bounded(8));
        }
        CHECK(*projectFromJson(projectToJson(projectWith(board), "p"), "p").project.storyboard == board);
    }
}
