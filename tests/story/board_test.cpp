#include "tests/story/made_up_board.h"
#include "tests/support/catch.h"

#include "core/project/asset_use.h"
#include "core/project/project_json.h"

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
