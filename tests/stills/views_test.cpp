#include "core/ops/generate/stills.h"
#include "tests/support/catch.h"

#include <QSet>

namespace cw {

TEST_CASE("A direction is animated from its own view, else its opposite's, else the main picture") {
    Guise guise{.picture = "main"};
    const auto shown = [&](Direction facing) {
        const ViewStill still = stillFacing(guise, facing);
        return still.asset + (still.isMirrored ? " mirrored" : "");
    };
    CHECK(shown(Direction::East) == "main");
    CHECK(shown(Direction::West) == "main mirrored");
    CHECK(shown(Direction::South) == "");

    guise.options.facing = "w";
    CHECK(shown(Direction::East) == "main mirrored");
    CHECK(shown(Direction::West) == "main");

    guise.views = {{"e", "side"}, {"ne", "behind"}};
    CHECK(shown(Direction::East) == "side");
    CHECK(shown(Direction::West) == "side mirrored");
    CHECK(shown(Direction::NorthWest) == "behind mirrored");
    CHECK(shown(Direction::North) == "");
}

TEST_CASE("An item has no front, so its picture serves every direction") {
    for (const Direction facing : allDirections) {
        CHECK(stillFacing({.options = {.framing = "item"}, .picture = "coin"}, facing).asset == "coin");
        CHECK(stillFacing({.options = {.framing = "item"}}, facing).asset.isEmpty());
    }
}

TEST_CASE("The first request has the frozen seed, and no later one repeats a seed") {
    const Guise guise{.seed = 1234};
    CHECK(seedFor(guise, "walk e", 0) == 1234);
    QSet<int> seeds;
    for (int earlier = 0; earlier < 500; ++earlier) seeds.insert(seedFor(guise, "walk e", earlier));
    CHECK(seeds.size() == 500);
    CHECK(*std::ranges::min_element(seeds) >= 0);
    CHECK(seeds.contains(seedFor(guise, "walk e", 7)));
    CHECK_FALSE(seeds.contains(seedFor({.seed = 1235}, "walk e", 7)));
}

}  // namespace cw
