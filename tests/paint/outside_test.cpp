#include "tests/paint/sitter.h"

#include "core/recipe/touch_up.h"
#include "core/recipe/touch_up_outside.h"
#include "tests/support/files.h"

using namespace cw;
using namespace cw::test;
using Space = Layer::Space;

namespace {

struct Trip {
    explicit Trip(const Recipe& from, Space in = Space::Sheet) : recipe(from), space(in), sent(send("walk 12")) {}

    SentFrame send(const QString& name) const {
        return sendFrame(*sitter().cutouts, recipe, space, 12, folder.path(), name, Job());
    }

    void save(const QImage& picture) {
        REQUIRE(picture.save(sent.path));
        const QImage saved = readSaved(sent).value();
        recipe = withLayer(recipe, savedChanges(sent, saved));
        sent.lastSaved = saved;
    }

    [[nodiscard]] QImage shown() const {
        const Patch drawn = sitter().draw(recipe, 12, space);
        return (space == Space::Sheet && recipe.isMirrored ? mirrored(drawn) : drawn).picture;
    }

    QTemporaryDir folder;
    Recipe recipe;
    Space space;
    SentFrame sent;
};

}  // namespace

TEST_CASE("A frame looks as it was last saved outside, also after a change is taken back there") {
    Recipe recipe = sitter().recipe;
    recipe.isMirrored = GENERATE(false, true);
    Trip trip(recipe, GENERATE(Space::Source, Space::Sheet));
    const QImage original(trip.sent.path);
    REQUIRE(trimmed({original, {}}).picture == trip.shown());
    trip.save(original);
    CHECK(trip.recipe == recipe);

    QImage edited = painted({original, {}}, block({1, 2, 3, 4}, ink)).picture;
    edited.setPixel(edited.rect().center(), 0);
    trip.save(edited);
    CHECK(trip.shown() == trimmed({edited, {}}).picture);
    trip.save(original);
    CHECK(trip.shown() == trimmed({original, {}}).picture);
}

TEST_CASE("A save comes back to the right pixels after the clip was steadied anew") {
    Trip trip(sitter().recipe);
    for (Placement& placement : trip.recipe.track) placement.pivot += QPointF(7.3, -4.4);
    const QImage edited = painted({trip.sent.sent, {}}, block({30, 30, 2, 2}, ink)).picture;
    trip.save(edited);
    CHECK(trip.shown() == trimmed({edited, {}}).picture);
}

TEST_CASE("A half-written file is waited for, and one of another size is refused with both sizes") {
    const Trip trip(sitter().recipe);
    const QByteArray whole = bytesOf(trip.sent.path);
    for (const qsizetype length : {qsizetype(0), qsizetype(20), whole.size() / 2}) {
        writeBytes(trip.sent.path, whole.left(length));
        CHECK_FALSE(readSaved(trip.sent));
    }
    REQUIRE(block({0, 0, 17, 19}, ink).picture.save(trip.sent.path));
    const Error error = errorFrom([&] { (void)readSaved(trip.sent); });
    CHECK(error.cause.contains("17 × 19"));
    CHECK(error.cause.contains(QString::number(trip.sent.sent.width())));
}

TEST_CASE("Sending a frame never replaces a file or leaves its folder, whatever the animation is called") {
    const Trip trip(sitter().recipe);
    for (const char* name : {"walk 12", "WALK 12", "../../x; $(y) 12"}) (void)trip.send(name);
    CHECK(entriesOf(trip.folder.path()) == QStringList{"WALK 12_3.png", "walk 12.png", "walk 12_2.png", "x y 12.png"});
}
