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
