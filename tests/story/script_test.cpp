#include "tests/support/files.h"

#include "core/base/error.h"
#include "core/project/edits.h"
#include "core/story/script/script.h"

#include <QRandomGenerator>
#include <QStringEncoder>

using namespace cw;
using namespace cw::test;

namespace {

using Beat = StoryShot::Beat;
using Framing = StoryShot::Framing;
using CameraMove = StoryShot::CameraMove;

const QString screenplay = R"(Title:
    _**The Lantern**_
Draft date: spring

FADE IN:

# Act one
= The act's own synopsis.

EXT. OLD MILL - NIGHT #1A#
= The fox finds the light.

Fog lies on the millpond. [[blue, not grey]]

The fox trots along the *very* edge of the **water**.

ZOË (V.O.)
It began with a light.

CLOSE ON a lantern in the reeds. PUSH IN.

/* INT. CUT SCENE - DAY

Nobody sees this. */

DISSOLVE TO:

int. loft - later

Zoë climbs the ladder.

ZOË
(out of breath)
Who left this here?

@McOwl
Not I.

THE FOX ^
Nor I.

!BANG
A shutter flies open.

.ROOFTOP

> THE END <

FADE OUT.
)";

ScriptReading read(const QString& text, const QStringList& characters = {"fox"}) {
    return readScript(text, characters, 24);
}

/// Each shot's action, title and lines.
QStringList wordsOf(const QList<StoryShot>& shots) {
    QStringList all;
    for (const StoryShot& shot : shots) {
        QStringList words{shot.action, shot.title};
        for (const SpokenLine& line : shot.dialogue) words << '<' + line.speaker + '>' << line.words;
        all << words.join(' ').simplified();
    }
    return all;
}

QStringList headingsOf(const QList<StoryScene>& scenes) {
    QStringList headings;
    for (const StoryScene& scene : scenes) headings << scene.heading;
    return headings;
}

QStringList idsOf(const Storyboard& board) {
    QStringList ids;
    for (const StoryShot& shot : board.shots) ids << shot.id;
    return ids;
}

ScriptRevision revised(const Storyboard& board, const QString& text, const QSet<QString>& inWork = {}) {
    return revisedByScript(board, text, {"fox"}, newId, inWork);
}

ScriptRevision rewritten(const Storyboard& board, const QString& before, const QString& after) {
    REQUIRE(board.script.contains(before));
    return revised(board, QString(board.script).replace(before, after));
}

}  // namespace

TEST_CASE("A screenplay is split into its scenes, shots and cast") {
    const ScriptReading script = read(screenplay);
    CHECK((script.form == ScriptForm::Fountain && script.title == "The Lantern"));
    CHECK(script.scenes == QList<StoryScene>{{"0", "EXT. OLD MILL - NIGHT", "1A", "The fox finds the light."},
                                             {"1", "int. loft - later"},
                                             {"2", "ROOFTOP"}});
    REQUIRE(wordsOf(script.shots) ==
            QStringList{"Fog lies on the millpond.",
                        "The fox trots along the very edge of the water. <ZOË> It began with a light.",
                        "CLOSE ON a lantern in the reeds. PUSH IN.", "Zoë climbs the ladder.",
                        "ZOË (out of breath) <ZOË> Who left this here?", "<McOwl> Not I. <fox> Nor I.",
                        "BANG A shutter flies open.", "THE END"});
    const QList<StoryShot>& shots = script.shots;
    CHECK(
        (shots[0].beat == Beat::Establish && shots[0].framing == Framing::Wide && shots[0].notes == "blue, not grey"));
    CHECK((shots[1].beat == Beat::Move && shots[1].cast == QStringList{"fox"}));
    CHECK((shots[2].framing == Framing::Close && shots[2].cameraMove == CameraMove::PushIn));
    CHECK((shots[3].scene == "1" && shots[3].cast == QStringList{"ZOË"} && shots[4].beat == Beat::React));
    CHECK((shots[0].fadeIn == 12 && shots[1].fadeIn == 0 && shots[3].fadeIn == 12 && shots[7].fadeOut == 12));
    CHECK(castOf(shots) == QStringList{"fox", "ZOË", "McOwl"});
}

TEST_CASE("A script reads the same however it was saved") {
    const QTemporaryDir folder;
    const auto with = [](const char* before, const char* after) {
        return QString(screenplay).replace(before, after).toUtf8();
    };
    const QList<QByteArray> forms{with("\n", "\r\n"),
                                  with("\n", "\r"),
                                  with("\n", "  \n"),
                                  with("\n", "\t\n"),
                                  with("\n\n", "\n\n\n"),
                                  "\xef\xbb\xbf\n\n" + screenplay.toUtf8().trimmed(),
                                  screenplay.normalized(QString::NormalizationForm_D).toUtf8(),
                                  QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(screenplay)};
    for (const QByteArray& bytes : forms) {
        CAPTURE(&bytes - forms.data());
        writeBytes(folder.filePath("Zoë's script.TXT"), bytes);
        const ScriptReading script = read(readScriptFile(folder.filePath("Zoë's script.TXT")));
        CHECK(script.shots == read(screenplay).shots);
        CHECK((script.scenes == read(screenplay).scenes && script.title == "The Lantern"));
    }
    for (const QByteArray& bytes : {screenplay.toLatin1(), QByteArray("PK\3\4\0\0", 6), QByteArray("%PDF-1.7")}) {
        writeBytes(folder.filePath("other"), bytes);
        CHECK_THROWS_AS(readScriptFile(folder.filePath("other")), Error);
    }
}

TEST_CASE("What only looks like Fountain's marks is read as Fountain says") {
    const auto [text, words] = GENERATE(table<QString, QStringList>({
        {"...and then.", {"...and then."}},
        {"Two * three \\*is\\* fox_tail.", {"Two * three *is* fox_tail."}},
        {"A [[note\n\nthat never ends]].", {"A [[note", "that never ends]]."}},
        {"A /* boneyard that never ends.", {"A /* boneyard that never ends."}},
        {"OWL\nOne.\n  \nTwo.\n\nThree.", {"Cave.", "<OWL> One. Two.", "Three."}},
        {"OWL\nOne \n   \nand two.\n    \nThree.", {"Cave.", "<OWL> One and two.", "Three."}},
        {"OWL\n[[softly]]\n~La la.", {"Cave.", "<OWL> La la."}},
        {"23\nIs no name.", {"23 Is no name."}},
        {"CLOSE ON OWL\nIt blinks.", {"CLOSE ON OWL It blinks."}},
        {"One.\n\n===\n\n> BURN TO PINK.\n\nTwo.", {"One.", "Two."}},
        {"INTERIOR designers arrive.", {"INTERIOR designers arrive."}},
        {"- One.\n- Two.", {"One.", "Two."}},
    }));
    const ScriptReading script = read("INT. CAVE\n\n" + text);
    CHECK(wordsOf(script.shots) == words);
    CHECK(script.scenes.size() == 1);
}

TEST_CASE("A shot lasts as long as its words need, and a long speech is cut") {
    const ScriptReading script =
        read("INT. CAVE\n\nDrip. (7.5s)\n\nOWL\nNo.\n\nFOX\n" + QString("I tell you that it was so. ").repeated(8));
    REQUIRE(script.shots.size() == 5);
    CHECK((script.shots[0].frames == 180 && script.shots[0].action == "Drip."));
    CHECK(script.shots[1].frames == 36);
    CHECK((script.shots[2].frames >= 7 * 24 && script.shots[2].frames <= 9 * 24));
}

TEST_CASE("Only directions move the camera") {
    const auto [text, move] = GENERATE(table<QString, CameraMove>({
        {"The knight pulls out a sword.", CameraMove::Still},
        {"She pushes in the door.", CameraMove::Still},
        {"We pull back to see the town.", CameraMove::PullOut},
        {"Pan left along the wall.", CameraMove::PanLeft},
        {"The tower. TILT UP.", CameraMove::TiltUp},
        {"She runs, and the camera follows.", CameraMove::Follow},
    }));
    CHECK(read("- " + text).shots.value(0).cameraMove == move);
}

TEST_CASE("An outline's headings are scenes, and its items shots") {
    const ScriptReading script =
        read("# Lantern\n\nAn intro for the game.\n\n## Act I\n\n### Scene 4: The *forest*\n"
             "- Mist in [the trees](trees.png).\n- The fox trots in\n  from the left. She stops.\n"
             "  - She listens.\n\n### The mill\n1. Mara opens up. \"Who's there?\" Mara calls.\n"
             "2) Fox: Only me.\n");
    CHECK((script.form == ScriptForm::Outline && script.title == "Lantern"));
    CHECK(headingsOf(script.scenes) == QStringList{"The forest", "The mill"});
    REQUIRE(wordsOf(script.shots) == QStringList{"Mist in the trees.", "The fox trots in from the left. She stops.",
                                                 "She listens.", "Mara opens up. <Mara> Who's there?",
                                                 "<fox> Only me."});
    CHECK(script.shots[0].notes == "An intro for the game.");
    CHECK(script.shots[2].cast == QStringList{"fox"});

    for (const char* text : {"1. Village\n   a. Smoke.\n   b. A gate.\n2. Cave\n\t* A dragon.",
                             "Village:\n- Smoke.\n- A gate.\nCave:\n- A dragon.",
                             "Village\n-------\n• Smoke.\n• A gate.\n\nCave\n----\n• A dragon.",
                             "Scene 1 - Village\nSmoke.\n\nA gate.\n\nSCENE 2: Cave\nA dragon."}) {
        CAPTURE(text);
        CHECK(headingsOf(read(text).scenes) == QStringList{"Village", "Cave"});
        CHECK(wordsOf(read(text).shots) == QStringList{"Smoke.", "A gate.", "A dragon."});
    }
}

TEST_CASE("Prose is split by its sentences, its speeches and its jumps in time") {
    const ScriptReading script =
        read("Mr. Finch stood at the window of the mill and watched\nthe river rise. The \"Otter\" "
             "lay ready below.\n\n“We should go,” said Mara. “The bridge won’t hold.”\n\n"
             "'Not yet!' the fox barked.\n\nThe next morning, Finch rowed away.\n\n* * *\n\nRain.");
    CHECK((script.form == ScriptForm::Prose && script.scenes.size() == 3));
    CHECK(wordsOf(script.shots) == QStringList{"Mr. Finch stood at the window of the mill and watched the river rise.",
                                               "The \"Otter\" lay ready below.", "<Mara> We should go.",
                                               "<Mara> The bridge won’t hold.", "<fox> Not yet!",
                                               "The next morning, Finch rowed away.", "Rain."});
    CHECK(castOf(script.shots) == QStringList{"Finch", "Mara", "fox"});
    CHECK(wordsOf(read("狐が森の中をゆっくりと歩いていく。「誰かいるの?」そして静かに立ち止まって耳を澄ませた。").shots)
              .size() == 2);
}

TEST_CASE("Accents are composed wherever they fall in a long script") {
    const QString line = QString("Zoë 한글 é ").repeated(40).trimmed();
    CHECK(read("- " + line.normalized(QString::NormalizationForm_D)).shots.value(0).action == line);
}

TEST_CASE("A script of too many shots is refused") {
    CHECK_THROWS_AS(read(QString("- Drip.\n").repeated(mostShots + 1)), Error);
}

TEST_CASE("Editing the script keeps the shots, and what was done to them") {
    Storyboard board = revised({}, screenplay).board;
    board.shots[1].panel = "sketch";
    board.shots[1].framing = Framing::Detail;
    board.shots[3].action = "Zoë scrambles up.";
    const QStringList ids = idsOf(board);
    REQUIRE(revised(board, screenplay).board == board);

    SECTION("a passage is reworded") {
        const ScriptRevision revision = rewritten(board, "trots along the *very* edge", "creeps along the far side");
        CHECK((idsOf(revision.board) == ids && revision.changed == QStringList{ids[1]}));
        const StoryShot& shot = revision.board.shots[1];
        CHECK((shot.action.contains("creeps") && shot.panel == "sketch" && shot.framing == Framing::Detail));
    }
    SECTION("one that was edited by hand is reworded") {
        const ScriptRevision revision = rewritten(board, "climbs the ladder", "climbs the old ladder");
        CHECK(revision.board.shots[3].action == "Zoë scrambles up.");
        CHECK((revision.overruled == QStringList{ids[3]} && revision.summary().contains("shot 4")));
    }
    SECTION("a scene is put first, and another renamed") {
        Storyboard next = rewritten(board, "EXT. OLD MILL", "EXT. SKY\n\nThe moon.\n\nEXT. OLD MILL").board;
        next = rewritten(next, "int. loft", "INT. ATTIC").board;
        CHECK(idsOf(next).mid(1) == ids);
        CHECK((next.scenes.size() == 4 && next.scenes[2].id == board.scenes[1].id));
    }
    SECTION("a passage goes, and comes back") {
        const QString gone = screenplay.sliced(screenplay.indexOf("The fox trots")).section("/*", 0, 0);
        const ScriptRevision cut = rewritten(board, gone, "");
        CHECK((cut.stranded == QStringList{ids[1]} && cut.dropped == QStringList{ids[2]}));
        CHECK((cut.board.shots[1].hasLeftScript && cut.summary().contains("shot 2")));
        const Storyboard back = revised(cut.board, screenplay).board;
        CHECK((back.shots.size() == 8 && back.shots[1] == board.shots[1]));
    }
    SECTION("another script takes its place") {
        const Storyboard other = revised(board, "EXT. SEA\n\nWaves.", {ids[6]}).board;
        CHECK(idsOf(other).mid(0, 3) == QStringList{ids[1], ids[3], ids[6]});
        CHECK(sceneLabel(other, other.shots[0].scene) == "EXT. OLD MILL - NIGHT");
    }
    SECTION("shots were moved, added and deleted by hand") {
        board = withShotsAdded(withShotsMoved(withoutShots(board, {ids[2]}), {ids[6]}, 0), {{.id = "own"}}, ids[0]);
        const ScriptRevision revision = rewritten(board, "ladder.", "ladder.\n\nDust falls.");
        QStringList expected = idsOf(board);
        expected.insert(expected.indexOf(ids[3]) + 1, revision.added.value(0));
        CHECK(idsOf(revision.board) == expected);
    }
    SECTION("the rate has changed, and a character has joined the project") {
        const ScriptRevision revision =
            revisedByScript(withStoryRate(board, 25), screenplay.section("int. loft", 0, 0), {"Zoe", "shutter"}, newId);
        CHECK(revision.stranded == QStringList{ids[3]});
    }
}

TEST_CASE("Through any edits of a script, each panel stays with its passage") {
    const QStringList things{"fox", "owl", "miller", "storm", "lantern", "river", "knight", "wagon", "bell", "dragon"};
    const QStringList deeds{"circles", "wakes", "follows", "startles", "outshines", "buries", "greets", "mimics"};
    for (unsigned seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        QRandomGenerator dice(seed);
        const auto any = [&](qsizetype count) { return dice.bounded(int(count)); };
        int serial = 100;
        const auto passage = [&] {
            return QString("The %1 %2 the %3 on day %4.")
                .arg(things[any(10)], deeds[any(8)], things[any(10)])
                .arg(++serial);
        };
        QStringList passages;
        while (passages.size() < 12) passages << (any(4) == 0 ? "OWL\nNo." : passage());
        const auto script = [&] { return "INT. MILL\n\nDark.\n\n" + passages.join("\n\n"); };
        Storyboard board = revised({}, script()).board;
        for (StoryShot& shot : board.shots) shot.panel = shot.action.right(4).left(3);
        const QList<StoryShot> made = board.shots;
        for (int step = 0; step < 8; ++step) {
            const int at = any(passages.size()), kind = any(4);
            if (kind == 0) passages.insert(at, passage());
            if (kind == 1) passages.removeAt(at);
            if (kind == 2) passages.move(at, any(passages.size()));
            if (kind == 3) passages[at].replace("The ", "Then, slowly, the ");
            board = revised(board, script()).board;
            QList<StoryShot> scripted = board.shots;
            scripted.removeIf([](const StoryShot& shot) { return shot.hasLeftScript; });
            REQUIRE(wordsOf(scripted) == wordsOf(read(script()).shots));
        }
        for (const StoryShot& shot : made)
            if (!shot.panel.isEmpty())
                REQUIRE((board.shot(shot.id) && board.shot(shot.id)->action.contains(shot.panel)));
    }
}

TEST_CASE("Any text is read, and reading it again changes nothing") {
    const QStringList pieces{"\n", "\n\n",   "  ",   "INT. ", ".",      "A",  "fox", "(",   ")",   "[[",
                             "]]", "/*",     "*/",   "*",     "_",      "\\", "#",   "=",   "===", ">",
                             "<",  "^",      "@",    "!",     "~",      "- ", "1. ", "\"",  "“",   "'",
                             ": ", "Title:", " TO:", "(3s)",  " said ", "狐", "🦊",  "---", "\t",  "Scene 1"};
    for (unsigned seed = 0; seed < 1500; ++seed) {
        QRandomGenerator dice(seed);
        QString text;
        for (int left = dice.bounded(40); left > 0; --left) text += pieces[dice.bounded(int(pieces.size()))];
        CAPTURE(text);
        const Storyboard board = revised({}, text).board;
        REQUIRE(revised(board, text).board == board);
        REQUIRE(revised(board, "").board.shots.isEmpty());
    }
}
