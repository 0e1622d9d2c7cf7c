#include "tests/support/catch.h"

#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "tests/support/knight.h"
#include "tests/support/own_data_folder.h"
#include "widgets/common/session.h"
#include "widgets/common/style/dresser.h"

#include <QRandomGenerator>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

struct DressingRoom {
    DressingRoom() {
        QObject::connect(&session, &Session::reported, [this](const Error& error) { errors.append(error.message()); });
        session.createUntitled();
        settle();
    }

    void settle() {
        const auto isAtRest = [this] {
            return !session.isOpening() && !session.jobs().isBusy() && !session.isEditPending();
        };
        REQUIRE(QTest::qWaitFor(isAtRest, 120'000));
        CHECK(errors.join('\n') == QString());
    }
    void import() {
        session.importFiles({knightClip()});
        settle();
    }
    /// Without waiting.
    void restyle(const StyleOptions& options) {
        StyleBible bible = session.project().bible;
        bible.style = options;
        session.apply("Style", withBible(session.project(), bible));
    }
    [[nodiscard]] QString character() const { return session.project().characters.first().id; }
    [[nodiscard]] Palette palette() const { return paletteInUse(session.project(), character()); }
    [[nodiscard]] int height() const { return session.project().animations.first().recipe.height; }

    OwnDataFolder data;
    QStringList errors;
    Session session;
};

}  // namespace

TEST_CASE("Height and palette come within the edit that called for them") {
    DressingRoom room;
    room.import();
    const Project painted = room.session.project();
    room.restyle({.isPixelArt = true});
    CHECK(room.session.isEditPending());
    room.settle();
    CHECK(std::abs(room.height() - knightHeight) <= 1);
    CHECK(room.palette().colours.size() >= 6);
    const Project dressed = room.session.project();
    room.session.history().undo();
    CHECK(room.session.project() == painted);
    room.session.history().redo();
    CHECK_FALSE(room.session.isEditPending());
    CHECK(room.session.project() == dressed);
}

TEST_CASE("An undo that comes before the style is worked out leaves nothing of it") {
    DressingRoom room;
    room.import();
    const Project painted = room.session.project();
    room.restyle({.isPixelArt = true});
    room.session.history().undo();
    CHECK_FALSE(room.session.isEditPending());
    QTest::qWait(200);
    CHECK(room.session.project() == painted);
}

TEST_CASE("A clip that comes into a pixel-art project is dressed within its own undo step") {
    DressingRoom room;
    room.restyle({.isPixelArt = true});
    const Project empty = room.session.project();
    room.import();
    CHECK(room.height() < 2 * knightHeight + 8);
    CHECK_FALSE(room.palette().colours.isEmpty());
    room.session.history().undo();
    CHECK(room.session.project() == empty);
}

TEST_CASE("Cancelled work waits to be asked for again") {
    DressingRoom room;
    room.import();
    room.restyle({.isPixelArt = true});
    room.session.dresser().runner().cancel();
    room.settle();
    CHECK(room.session.dresser().hasGivenUpOn(room.character()));
    CHECK(room.palette().colours.isEmpty());
    room.session.dresser().retry();
    room.settle();
    CHECK_FALSE(room.palette().colours.isEmpty());
}

TEST_CASE("The result waits for an edit of a recipe that is still being worked out") {
    DressingRoom room;
    room.import();
    room.session.setEditPending(true);
    room.restyle({.isPixelArt = true});
    REQUIRE(QTest::qWaitFor([&] { return !room.session.dresser().runner().isBusy(); }, 120'000));
    CHECK(room.palette().colours.isEmpty());
    room.session.setEditPending(false);
    room.settle();
    CHECK_FALSE(room.palette().colours.isEmpty());
}

TEST_CASE("A palette made anew is one step that keeps its locks, and an undo meanwhile drops it") {
    DressingRoom room;
    room.import();
    room.restyle({.isPixelArt = true});
    room.settle();
    const Project before = room.session.project();
    const Colours pink{0xffff00aa};
    room.session.apply("Pink", withPalette(before, room.character(), {pink, pink}));
    room.session.dresser().remakePalette(room.character(), "Anew");
    if (GENERATE(false, true)) {
        room.session.history().undo();
        room.settle();
        CHECK(room.session.project() == before);
        CHECK(room.session.history().redoText() == "Pink");
        return;
    }
    room.settle();
    CHECK(room.palette().colours.size() > 3);
    CHECK(room.palette().colours.contains(pink.first()));
    room.session.history().undo();
    CHECK(room.palette().colours == pink);
}

TEST_CASE("Through any rush of edits, undos and redos, a character is either dressed or pending") {
    DressingRoom room;
    room.import();
    Session& session = room.session;
    const Project painted = session.project();
    QRandomGenerator random(GENERATE(1, 2));
    const auto isUndressed = [&] {
        return needsDressing(planOf(session.project(), room.character(), session.paths()));
    };
    for (int step = 0; step < 60; ++step) {
        switch (random.bounded(7)) {
        case 0:
            if (session.history().index() > 1) session.history().undo();
            break;
        case 1:
            session.history().redo();
            break;
        case 2:
            session.apply("Height", withCharacterHeight(session.project(), room.character(), 20 + step));
            break;
        case 3:
            room.settle();
            break;
        default:
            room.restyle({.isPixelArt = random.bounded(4) > 0,
                          .colours = 4 * random.bounded(3),
                          .colourLock = 50 * random.bounded(2)});
        }
        REQUIRE((session.isEditPending() || !isUndressed()));
        QTest::qWait(random.bounded(8));
    }
    room.settle();
    CHECK_FALSE(isUndressed());
    session.history().setIndex(1);
    CHECK(session.project() == painted);
}
