#include "tests/support/catch.h"

#include "core/ops/bible/dressed_project.h"
#include "core/ops/generate/intake.h"
#include "core/ops/puppet/project/puppet_following.h"
#include "core/ops/puppet/project/puppet_sight.h"
#include "core/ops/renderer.h"
#include "core/project/asset_use.h"
#include "core/project/copies.h"
#include "core/project/edits.h"
#include "core/project/project_json.h"
#include "core/project/store.h"
#include "core/project/style_edits.h"
#include "core/recipe/edits.h"
#include "core/recipe/touch_up.h"
#include "tests/support/own_data_folder.h"
#include "tests/support/painted_toy.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace cw;
using namespace cw::test;

namespace {

constexpr QRgb paint = 0xffff00ff;

/// A project with one puppet, which walks in four frames.
class Theatre {
public:
    explicit Theatre(const QImage& drawing = paintedToy()) {
        REQUIRE(drawing.save(folder.filePath("toy.png")));
        const QString picture = takeIn(store, folder.filePath("toy.png"), Job()).id;
        const NewPuppet made = puppetOfAsset(rack, store.assets(), picture, {"walk"}, Job());
        project = withPuppet({}, made.entry, made.name);
        changeMove([](PuppetMove& move) { move.frames = 4; });
        follow();
    }

    [[nodiscard]] PuppetEntry puppet() const { return project.puppets->entries.first(); }
    [[nodiscard]] AnimationEntry walk() const { return *project.animation(puppet().clips.first().id); }
    [[nodiscard]] Animation drawn(const AnimationEntry& entry) {
        return renderer.draw(itemOf(project, entry, pathsIn(store)), Job());
    }

    void changeMove(const std::function<void(PuppetMove&)>& change) {
        PuppetClip clip = puppet().clips.first();
        change(clip.move);
        project = withPuppetClipChanged(project, clip);
    }
    void moveJoint(const QString& joint, QPointF by) {
        const PuppetRecipe recipe = puppet().recipe;
        project =
            withPuppetRecipe(project, puppet().id, withJointAt(recipe, joint, recipe.markers[joint].toPointF() + by));
    }
    void editWalk(const Recipe& recipe) { project = withRecipe(project, walk().id, recipe); }
    void paintOn(Layer::Space space, int frame, QPoint fromPivot) {
        QImage dab(6, 6, QImage::Format_ARGB32);
        dab.fill(paint);
        const Placement placement = walk().recipe.placementOf(frame);
        const QPointF inSource = placement.pivot + QPointF(fromPivot) / placement.scaleAt(walk().recipe.height);
        editWalk(withPaint(walk().recipe, {space, frame},
                           {dab, space == Layer::Space::Sheet ? fromPivot : inSource.toPoint()}));
    }
    QStringList follow() {
        const PuppetArrival arrival = withDrawnClips(
            project, drawClips(project, staleClipsOf(project, store.assets()), rack, store, Job()), store.assets());
        project = arrival.project;
        return arrival.spared;
    }

    OwnDataFolder data;
    QTemporaryDir folder;
    Store store;
    PuppetRack rack;
    Renderer renderer;
    Project project;
};

QRgb pixelAt(const Animation& animation, int cell, QPoint fromPivot) {
    return animation.cells[cell].picture.pixel(animation.pivot + fromPivot);
}

QSet<QRgb> coloursOf(const QImage& picture) {
    QSet<QRgb> colours;
    for (int y = 0; y < picture.height(); ++y)
        for (int x = 0; x < picture.width(); ++x)
            if (qAlpha(picture.pixel(x, y)) > 0) colours.insert(picture.pixel(x, y));
    return colours;
}

Project reread(const Project& project) {
    return projectFromJson(projectToJson(project, "project.json"), "project.json").project;
}

}  // namespace

TEST_CASE("A puppet's motion is an animation of its character, which follows the puppet and the character's height") {
    Theatre theatre;
    const AnimationEntry before = theatre.walk();
    CHECK(theatre.project.character(before.character)->name == "toy");
    CHECK(before.name == "walk");
    const Animation walk = theatre.drawn(before);
    REQUIRE(walk.cells.size() == 4);
    CHECK(walk.loops);
    CHECK(walk.cells[0].picture != walk.cells[2].picture);
    CHECK(trimmed({walk.cells[0].picture, {}}).picture.height() == Approx(128).margin(8));
    CHECK(staleClipsOf(theatre.project, theatre.store.assets()).isEmpty());

    theatre.project = withAnimationName(theatre.project, before.id, "stroll");
    CHECK(staleClipsOf(theatre.project, theatre.store.assets()).isEmpty());
    theatre.moveJoint("left_knee", {0, 25});
    theatre.follow();
    CHECK(theatre.project.animations.size() == 1);
    CHECK(theatre.walk().name == "stroll");
    CHECK(theatre.drawn(theatre.walk()).cells != walk.cells);

    theatre.project = withCharacterHeight(theatre.project, before.character, 300);
    theatre.follow();
    CHECK(theatre.walk().recipe.height == 300);
    CHECK(theatre.walk().recipe.track.first().span >= 300);  // nothing is enlarged
}

TEST_CASE("Paint, holds, nudges and events stay with their frames when the puppet changes") {
    Theatre theatre;
    const QPoint onSheet(-3, -70), onSource(20, -30);
    theatre.paintOn(Layer::Space::Sheet, 1, onSheet);
    theatre.paintOn(Layer::Space::Source, 2, onSource);
    Recipe edited = withNudge(withHold(theatre.walk().recipe, {0, 1}, fromSeconds(0.5)), {3, 4}, {2, 0});
    edited.picks[1].marks.events = {"step"};
    theatre.editWalk(edited);

    // A raised hand makes the stored frames larger, and moves their pivot.
    theatre.changeMove([](PuppetMove& move) { move.keys = withJointKey({}, "right_wrist", {0, {120, -200}}); });
    CHECK(theatre.follow().isEmpty());
    REQUIRE(theatre.walk().recipe.track.first() != edited.track.first());
    CHECK(theatre.walk().recipe.picks == edited.picks);
    const Animation walk = theatre.drawn(theatre.walk());
    CHECK(pixelAt(walk, 1, onSheet + QPoint(3, 3)) == paint);
    CHECK(pixelAt(walk, 2, onSheet + QPoint(3, 3)) != paint);
    CHECK(qGreen(pixelAt(walk, 2, onSource + QPoint(1, 1))) < 20);
    CHECK(qAlpha(pixelAt(walk, 2, onSource + QPoint(1, 1))) > 235);

    theatre.changeMove([](PuppetMove& move) { move.motion.speed = 2; });
    theatre.follow();
    CHECK(toSeconds(theatre.walk().recipe.picks.first().duration) == Approx(0.25).margin(0.001));
}

TEST_CASE("With another number of frames, an edited take stays as a spare and an untouched one does not") {
    Theatre theatre;
    const bool isPainted = GENERATE(true, false);
    theatre.editWalk(withMirror(withSpeed(theatre.walk().recipe, 1.5), true));
    if (isPainted) theatre.paintOn(Layer::Space::Sheet, 3, {0, -70});
    const Recipe edited = theatre.walk().recipe;
    theatre.changeMove([](PuppetMove& move) { move.frames = 3; });
    CHECK(theatre.follow().size() == int(isPainted));
    CHECK(theatre.walk().recipe.picks.size() == 3);
    CHECK(theatre.walk().recipe.speed == 1.5);
    CHECK(theatre.walk().recipe.isMirrored);
    REQUIRE(theatre.project.animations.size() == 1 + int(isPainted));
    if (!isPainted) return;
    CHECK(theatre.project.animations.last().recipe == edited);
    CHECK_FALSE(theatre.project.animations.last().isShipped);
}

TEST_CASE("Frames that were drawn before a later edit do not reach the project") {
    Theatre theatre;
    theatre.moveJoint("left_knee", {0, 10});
    const QList<DrawnClip> late = drawClips(theatre.project, staleClipsOf(theatre.project, theatre.store.assets()),
                                            theatre.rack, theatre.store, Job());
    if (GENERATE(true, false))
        theatre.moveJoint("left_knee", {0, 10});
    else
        theatre.project = withoutAnimation(theatre.project, theatre.walk().id);
    CHECK(withDrawnClips(theatre.project, late, theatre.store.assets()).project == theatre.project);
}

TEST_CASE("Deleting an animation deletes its motion, and a character takes its puppet along, also into a copy") {
    Theatre theatre;
    const QString character = theatre.puppet().character;
    const Project copied = withCharacterCopy(theatre.project, character, "twin");
    REQUIRE(copied.puppets->ofCharacter("twin"));
    CHECK(copied.animation(copied.puppets->ofCharacter("twin")->clips.first().id)->character == "twin");
    CHECK(staleClipsOf(copied, theatre.store.assets()).isEmpty());
    CHECK(withoutCharacter(copied, "twin") == theatre.project);
    CHECK(withoutAnimation(theatre.project, theatre.walk().id).puppets->entries.first().clips.isEmpty());
    CHECK(assetsNamedBy({theatre.project}).contains(theatre.puppet().source));
}

TEST_CASE("Pixel art keeps its grid and its colours in the project, and a painting takes the bible's pixel style") {
    if (GENERATE(true, false)) {
        QImage cells = toy::inTPose().scaled(50, 55);
        for (int y = 0; y < cells.height(); ++y)
            for (int x = 0; x < cells.width(); ++x)
                cells.setPixel(x, y, qAlpha(cells.pixel(x, y)) < 128 ? 0 : (cells.pixel(x, y) & 0xc0c0c0) | 0xff000000);
        Theatre theatre(cells.scaled(cells.size() * 8));
        CHECK(theatre.walk().recipe.height == trimmed({cells, {}}).picture.height());
        for (const Cell& cell : theatre.drawn(theatre.walk()).cells)
            CHECK(coloursOf(cells).contains(coloursOf(cell.picture)));

        const AnimationEntry onGrid = theatre.walk();
        theatre.project = reread(withPuppetGrid(theatre.project, theatre.puppet().id, false, onGrid.recipe.height));
        theatre.follow();
        CHECK(theatre.walk().recipe.height == 128);
        CHECK_FALSE(coloursOf(cells).contains(coloursOf(theatre.drawn(theatre.walk()).cells.first().picture)));
        theatre.project = withPuppetGrid(theatre.project, theatre.puppet().id, true, onGrid.recipe.height);
        theatre.follow();
        CHECK(theatre.walk().source == onGrid.source);
        return;
    }
    Theatre theatre;
    theatre.project = withBible(theatre.project, {{.isPixelArt = true, .colours = 8}});
    theatre.project = withCharacterDressed(theatre.project, theatre.puppet().character, pathsIn(theatre.store),
                                           theatre.renderer, Job());
    theatre.follow();
    CHECK(theatre.walk().recipe.height == 64);
    CHECK(coloursOf(theatre.drawn(theatre.walk()).cells.first().picture).size() <= 8);
}

TEST_CASE("Any puppet is saved as it is, and is not drawn again for having been opened") {
    Theatre theatre;
    QRandomGenerator chance(9);
    const auto anywhere = [&] { return QPointF(chance.bounded(400.0), chance.bounded(400.0)); };
    for (int round = 0; round < 4; ++round) {
        PuppetRecipe recipe = withJointAt(theatre.puppet().recipe, "right_elbow", anywhere());
        recipe.view = PuppetRecipe::View(chance.bounded(3));
        recipe.isLeftArmFree = chance.bounded(2) == 0;
        recipe.strokes.append(
            {PuppetPart(chance.bounded(11)), float(chance.bounded(9.0)), QList{anywhere(), anywhere()}});
        theatre.project = withPuppetRecipe(theatre.project, theatre.puppet().id, recipe);
        theatre.changeMove([&](PuppetMove& move) {
            move.keys = withJointKey(move.keys, "chin", {chance.bounded(1.0), anywhere() / 20});
            move.settings.sway = chance.bounded(2.0);
            move.motion.speed = 0.5 + chance.bounded(2.0);
        });
        theatre.follow();
        const Project opened = reread(theatre.project);
        CHECK(opened.puppets == theatre.project.puppets);
        CHECK(staleClipsOf(opened, theatre.store.assets()).isEmpty());
    }
}

TEST_CASE("A damaged puppet in a project's file is refused, with its place") {
    const Theatre theatre;
    const QByteArray text = projectToJson(theatre.project, "project.json");
    for (const auto& [sound, damaged] :
         {std::pair("\"preset\"", "\"keyed\""), {"\"front\"", "\"behind\""}, {"\"frames\": 4", "\"frames\": -4"}}) {
        REQUIRE(text.contains(sound));
        try {
            std::ignore = projectFromJson(QByteArray(text).replace(sound, damaged), "project.json");
            FAIL("It was taken");
        } catch (const Error& error) {
            CHECK(error.cause.contains("/puppets/0/"));
        }
    }
}

TEST_CASE("A ghost's frame goes by the puppet's moment and the lead, round and round") {
    Animation ghost{.loops = true};
    ghost.cells = QList<Cell>(4, {{}, fromSeconds(0.1)});
    CHECK(ghostCellAt(ghost, {}, 0.25) == 1);
    CHECK(ghostCellAt(ghost, {.lead = 0.5}, 0.75) == 1);
    ghost.loops = false;
    CHECK(ghostCellAt(ghost, {}, 1) == 3);
}
