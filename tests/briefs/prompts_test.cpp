#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/generate/prompts/motion_memory.h"
#include "tests/support/catch.h"

#include <QMap>
#include <QRandomGenerator>

using namespace cw;

TEST_CASE("An action is known by any of its usual words, and the artist's own get ample room") {
    CHECK(presetFor(" Walking ").word == "walk");
    CHECK(presetFor("Hurt").word == "hit");
    CHECK(presetFor("Jump: landing").word == "jump_land");
    CHECK(presetFor("zombie walk").loops);
    CHECK_FALSE(presetFor("run attack").loops);
    CHECK(presetFor("kneel, then rise").parts == QStringList{"kneel", "rise"});
    CHECK(presetFor("backflip").room.top() > presetFor("walk").room.top());
    CHECK(presetFor("spinning jump").room.top() == presetFor("jump").room.top());
    for (const Mover mover : {Mover::Figure, Mover::Item, Mover::Effect})
        for (const ActionPreset& preset : actionPresets(mover)) {
            CHECK(presetFor(preset.label).word == preset.word);
            for (const QString& part : preset.parts) CHECK_FALSE(presetFor(part).motion.isEmpty());
        }
}

TEST_CASE("A strike has its room on the side that the character faces") {
    const QMarginsF east = roomFor("attack", Direction::East), west = roomFor("attack", Direction::West);
    CHECK(east.right() > east.left());
    CHECK(west.left() == east.right());
    CHECK(roomFor("attack", Direction::South).left() == roomFor("attack", Direction::South).right());
    CHECK(roomFor("attack", Direction::South).bottom() > east.bottom());
}

TEST_CASE("A walk's prompt asks for a loop on the spot, facing one way, on the still's own backdrop") {
    const MotionWords words =
        composedWords({.facing = "w", .details = "with a limp"}, {.description = "a fox"}, "blue");
    for (const char* wanted : {"walks", "With a limp.", "faces to the left", "treadmill", "camera is locked",
                               "seamless loop", "solid blue background", "no shadow", "wholly in frame"})
        CHECK(words.prompt.contains(wanted));
    CHECK_FALSE(words.prompt.contains("a fox"));
    CHECK(composedWords({.road = "text"}, {.description = "a fox"}, "blue").prompt.contains("of a fox."));
}

TEST_CASE("Each choice of the brief changes the prompt") {
    const QString usual = composedWords({}, {}, "green").prompt;
    for (const Field<Brief>& field : Brief::clipFields())
        for (const Choice& choice : field.info.choices) {
            Brief brief;
            setField(brief, field, choice.word);
            CAPTURE(field.info.key, choice.word);
            const bool isUsual = brief == Brief() || brief.playback == "loop" || brief.road == "text";
            CHECK((composedWords(brief, {}, "green").prompt == usual) == isUsual);
        }
}

TEST_CASE("A pixel brief asks for stepped motion, and an effect may glow and change its shape") {
    const MotionWords pixels = composedWords({}, {.isPixelArt = true}, "green");
    CHECK(pixels.prompt.contains("Stepped motion"));
    CHECK(pixels.prompt.contains("no blur"));
    CHECK(pixels.negative.contains("anti-aliasing"));
    const MotionWords effect = composedWords({.action = "burst"}, {.framing = "effect"}, "black");
    CHECK_FALSE(effect.prompt.contains("faces"));
    CHECK_FALSE(effect.negative.contains("morphing"));
    CHECK(composedWords({}, {.elevation = "isometric"}, "green").prompt.contains("isometric"));
}

TEST_CASE("Every preset's prompt fits the strictest model, and its folded list names nothing that is unwanted") {
    for (const QString framing : {"side", "item", "effect"})
        for (const ActionPreset& preset : actionPresets(moverOf(framing))) {
            const GuiseOptions guise{.framing = framing, .elevation = "top-down", .isPixelArt = true};
            const MotionWords words = composedWords({.action = preset.word, .facing = "ne"}, guise, "magenta");
            CHECK(foldedPrompt(words).size() <= 1000);
            CHECK(words.negative.size() <= 500);
            for (const QString& term : words.negative.split(", "))
                CHECK_FALSE(foldedNegative(words.negative).contains(term, Qt::CaseInsensitive));
        }
    CHECK(foldedNegative("Zoom, hats\nrain").endsWith("Avoid hats, rain."));
    CHECK(foldedNegative(" ").isEmpty());
}

TEST_CASE("An edited prompt follows the still to another backdrop, and gives way when it is as composed again") {
    const MotionWords composed = composedWords({}, {}, "green");
    const Brief edited = withWords({}, {}, "green", {composed.prompt + " Green eyes.", composed.negative});
    const QString prompt = wordsFor(edited, {}, "magenta").prompt;
    CHECK(prompt == composedWords({}, {}, "magenta").prompt + " Green eyes.");
    CHECK(withWords(edited, {}, "magenta", composedWords({}, {}, "magenta")) == Brief());
}

TEST_CASE("However the artist goes about, edited words and details stay with their own action and direction") {
    const QStringList actions{"walk", "attack", "a/b \"c\"", "tänzelt"};
    for (quint32 seed = 1; seed <= 50; ++seed) {
        CAPTURE(seed);
        QRandomGenerator chance(seed);
        Brief brief;
        QMap<QString, QString> prompts, details;
        for (int step = 0; step < 40; ++step) {
            brief = briefFor(brief, actions[chance.bounded(4)], allDirections.at(chance.bounded(3)));
            const QString place = brief.action + brief.facing;
            REQUIRE(brief.details == details.value(brief.action));
            const MotionWords composed = composedWords(brief, {}, "green");
            REQUIRE(wordsFor(brief, {}, "green").prompt == prompts.value(place, composed.prompt));
            if (chance.bounded(3) == 0) brief.details = details[brief.action] = QString("détail %1").arg(step);
            if (chance.bounded(3) > 0) continue;
            prompts[place] = QString("{\"mine\"}\n%1").arg(step);
            brief = withWords(brief, {}, "green", {prompts[place], composed.negative});
        }
    }
}

TEST_CASE("A memory that was spoilt by hand gives the usual choices") {
    for (const char* memory : {"{", "[1]", R"({"choices":{"run":{"tempo":"warp","seconds":-4}},"words":3})"}) {
        const Brief brief = briefFor({.memory = memory}, "run", Direction::East);
        CHECK(wordsFor(brief, {}, "green") == composedWords({.action = "run"}, {}, "green"));
        CHECK(brief.seconds == 2);
    }
}
