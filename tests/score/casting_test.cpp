#include "core/ops/import.h"

#include "core/ops/assemble.h"
#include "core/ops/generate/entrants.h"
#include "core/ops/generate/intake.h"
#include "core/project/edits.h"
#include "tests/support/catch.h"
#include "tests/support/filmed.h"
#include "tests/support/own_data_folder.h"

using namespace cw;
using namespace cw::test;

namespace {

/// A project with a fox and a wolf, and neither has an animation.
struct Troop {
    [[nodiscard]] QString film(double height, Move move = Move::Walk) const {
        const Filmed clip({.move = move, .frameCount = 40, .cycleFrames = 16, .height = height});
        return takeIn(*store, clip.path, Job()).id;
    }
    AnimationEntry cast(const QString& asset, const Casting& casting) {
        const Cast result = castClip(store, project, asset, casting, Job());
        project = result.project;
        REQUIRE(project.animation(result.animation));
        return *project.animation(result.animation);
    }
    [[nodiscard]] MoveSet shipped() const {
        Renderer renderer;
        return assemble(planOf(project, "fox", {[this](const QString& id) { return store->assets().pathOf(id); }}),
                        renderer, Job());
    }

    OwnDataFolder data;
    std::shared_ptr<Store> store = std::make_shared<Store>();
    Project project{.characters = {{"fox", "fox"}, {"wolf", "wolf"}}};
};

const Casting walkEast{"fox", "walk", Direction::East, true};

}  // namespace

TEST_CASE("A clip becomes the animation that it was made for, at its character's size") {
    Troop troop;
    const AnimationEntry walk = troop.cast(troop.film(140), walkEast);
    CHECK(walk.name == "walk_e");
    CHECK(walk.character == "fox");
    CHECK(walk.recipe.facing == Direction::East);
    CHECK(walk.recipe.action.playback == Playback::Loop);
    troop.project = withCharacterHeight(troop.project, "fox", 64);

    const AnimationEntry step = troop.cast(troop.film(100), {"fox", "side step", Direction::West, false});
    CHECK(step.name == "side_step_w");
    CHECK(actionOf(step) == "side step");
    CHECK(step.recipe.height == 64);
    CHECK(step.recipe.fit.isSet);
    const AnimationEntry leaps = troop.cast(troop.film(100, Move::Jump), {"fox", "hop", Direction::East, true});
    const MoveSet set = troop.shipped();
    REQUIRE(set.size() == 3);
    CHECK(!set[1].loops);
    CHECK(set[2].loops);
    CHECK(set[2].id == leaps.id);
}

TEST_CASE("The same clip twice is one animation, but another character may have it too") {
    Troop troop;
    const QString clip = troop.film(120);
    const QString id = troop.cast(clip, walkEast).id;
    const Project once = troop.project;
    CHECK(troop.cast(clip, walkEast).id == id);
    CHECK(troop.project == once);
    CHECK(troop.cast(clip, {"wolf", "walk"}).id != id);
    CHECK(castClip(troop.store, once, clip, {"gone", "walk"}, Job()).project == once);
    CHECK(errorFrom([&] { troop.cast("lost", walkEast); }).cause.contains("missing"));
}

TEST_CASE("A place ships one take, under one tag, whichever clips are added and kept") {
    Troop troop;
    const QStringList clips{troop.film(120), troop.film(110), troop.film(100)};
    QString expected = clips[0];
    for (const auto& [index, keeps] : {std::pair(0, false), {1, false}, {2, true}, {0, false}, {1, true}, {0, true}}) {
        Casting casting = walkEast;
        casting.displaces = keeps;
        troop.cast(clips[index], casting);
        if (keeps) expected = clips[index];
        const MoveSet set = troop.shipped();
        REQUIRE(set.size() == 1);
        CHECK(set[0].name == "walk_e");
        CHECK(troop.project.animation(set[0].id)->source == expected);
    }
    CHECK(troop.project.animations.size() == 3);

    // Looking at a rejected clip again does not put it back in the game.
    troop.project = withRejection(troop.project, {.asset = clips[0], .order = {.purpose = {.character = "fox"}}}, true);
    troop.cast(clips[0], walkEast);
    CHECK(troop.shipped().isEmpty());
}
