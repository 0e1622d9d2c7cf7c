#include "tests/support/catch.h"

#include "widgets/common/player.h"

#include <QRandomGenerator>
#include <QTest>

using namespace cw;
using std::chrono::milliseconds;

namespace {

Animation heldFor(const QList<int>& holds, bool loops = true) {
    Animation animation;
    animation.loops = loops;
    for (const int hold : holds) animation.cells.append({QImage(), milliseconds(hold), 0});
    return animation;
}

}  // namespace

TEST_CASE("Each frame stays for exactly its own duration, cycle after cycle") {
    QRandomGenerator random(GENERATE(range(0, 20)));
    QList<int> holds(random.bounded(1, 13));
    for (int& hold : holds) hold = random.bounded(1, 400);
    const Animation animation = heldFor(holds);

    Time start = animation.length() * random.bounded(1000);
    for (int cell = 0; cell < holds.size(); ++cell) {
        const Time hold = animation.cells[cell].duration;
        CHECK(positionAt(animation, start).cell == cell);
        CHECK(positionAt(animation, start).left == hold);
        CHECK(positionAt(animation, start + hold - Time(1)).cell == cell);
        start += hold;
    }
    CHECK(positionAt(animation, start).cell == 0);
}

TEST_CASE("A one-shot rests on its last frame before it is shown again") {
    const Animation jump = heldFor({50, 100, 50}, false);
    CHECK(positionAt(jump, jump.length() + oneShotRest - Time(1)).cell == 2);
    CHECK(positionAt(jump, jump.length() + oneShotRest).cell == 0);
}

TEST_CASE("Play moves on by itself, and stepping pauses and wraps round") {
    Player player;
    player.setAnimation(heldFor({10, 10, 10}));
    player.setPlaying(true);
    REQUIRE(QTest::qWaitFor([&] { return player.cell() == 2; }, 60'000));
    player.showCell(3);
    CHECK(player.cell() == 0);
    CHECK_FALSE(player.isPlaying());
    player.showCell(-1);
    CHECK(player.cell() == 2);
}

TEST_CASE("A paused picture keeps its pose when the animation is cut again") {
    Player player;
    player.setAnimation(heldFor({83, 84, 83, 83}));
    const int cell = GENERATE(0, 1, 2, 3);
    player.showCell(cell);
    player.setAnimation(heldFor({83, 84, 83, 83}));
    CHECK(player.cell() == cell);
    player.setAnimation(heldFor({167, 166}));
    CHECK(player.cell() == cell / 2);
}
