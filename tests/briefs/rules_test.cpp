#include "core/ops/generate/campaign_rules.h"
#include "tests/support/catch.h"

#include <QRandomGenerator>

using namespace cw;

namespace {

/// A move set whose orders end in a random order, and in every way that an order can.
struct Simulation {
    QList<MoveTally> tallies;
    Quota quota;
    double dollars = 0;
    QList<std::pair<int, double>> open{};  // move and price
    QList<Halt> halts{};

    QList<int> order() {
        const NextOrders next = nextOrders(tallies, quota, dollars);
        for (const int move : next.moves) {
            MoveTally& tally = tallies[move];
            open.append({move, tally.priceOf(tally.attempts++)});
            dollars -= open.last().second;
            ++tally.pending;
        }
        halts = next.halts;
        return next.moves;
    }

    void deliver(qsizetype which, bool isAcceptable) {
        MoveTally& tally = tallies[open.takeAt(which).first];
        --tally.pending;
        tally.hasResult = true;
        tally.acceptable += isAcceptable;
    }

    void fail(qsizetype which, bool isBilled, bool isRefusal) {
        const auto [move, price] = open.takeAt(which);
        --tallies[move].pending;
        tallies[move].isRefused |= isRefusal;
        if (!isBilled) dollars += price;
    }

    void finish(const std::function<bool(int move)>& isAcceptable) {
        for (order(); !open.isEmpty(); order()) deliver(0, isAcceptable(open.first().first));
    }
};

QList<MoveTally> fresh(int count, double price) {
    return QList<MoveTally>(count, MoveTally{.prices = {price}});
}

}  // namespace

TEST_CASE("A move stops at three acceptable candidates, and one that never gets any at five attempts") {
    Simulation set{fresh(2, 0.1), {}, 20};
    CHECK(leastOutlay(set.tallies, {}).orders == 6);
    CHECK(mostOutlay(set.tallies, {}).orders == 10);
    set.finish([](int move) { return move == 0; });
    CHECK(set.tallies[0].attempts == 3);
    CHECK(set.tallies[1].attempts == 5);
    CHECK(set.halts == QList{Halt::Enough, Halt::Attempts});
}

TEST_CASE("A small budget buys every move one good clip before any gets a second") {
    Simulation set{fresh(4, 0.1), {}, 0.7};
    int failuresLeft = 2;
    set.finish([&](int move) { return move != 3 || failuresLeft-- <= 0; });
    for (const MoveTally& tally : set.tallies) CHECK(tally.acceptable >= 1);
    CHECK(set.tallies[3].attempts == 3);
    CHECK(set.halts == QList<Halt>(4, Halt::Budget));
    CHECK(std::abs(set.dollars) < 1e-9);
}

TEST_CASE("A refused prompt costs one attempt") {
    Simulation set{fresh(1, 0.1), {}, 20};
    REQUIRE(set.order().size() == 1);
    set.fail(0, true, true);
    CHECK(set.order().isEmpty());
    CHECK(set.halts == QList{Halt::Refused});
}

TEST_CASE("A free model goes on when the budget is spent") {
    Simulation set{fresh(2, 0), {}, -3};
    set.finish([](int) { return true; });
    CHECK(set.halts == QList<Halt>(2, Halt::Enough));
}

TEST_CASE("However its orders end, a move set keeps to its limits, wastes nothing and stops for a true reason") {
    for (quint32 seed = 1; seed <= 3000; ++seed) {
        CAPTURE(seed);
        QRandomGenerator chance(seed);
        Simulation set{{}, {chance.bounded(1, 5), chance.bounded(1, 8)}, chance.bounded(seed % 2 ? 4.0 : 40.0)};
        for (int move = chance.bounded(1, 9); move > 0; --move) {
            MoveTally tally{.acceptable = chance.bounded(4) == 0 ? chance.bounded(4) : 0};
            for (int model = chance.bounded(1, 4); model > 0; --model) tally.prices.append(0.05 * chance.bounded(9));
            set.tallies.append(tally);
        }
        const Outlay least = leastOutlay(set.tallies, set.quota), most = mostOutlay(set.tallies, set.quota);
        int placed = 0, faults = 0;
        while (true) {
            const Simulation before = set;
            const bool isTight = mostOutlay(set.tallies, set.quota).dollars > set.dollars + 1e-6;
            for (const int move : set.order()) {
                ++placed;
                const MoveTally& tally = set.tallies[move];
                faults += tally.isRefused || tally.attempts > set.quota.attempts;
                faults += tally.acceptable + tally.pending > set.quota.enough;
                for (const MoveTally& other : set.tallies)
                    faults += isTight && other.pending > 0 && before.tallies[move].acceptable > other.acceptable;
            }
            faults += set.dollars < -1e-6;
            faults += !nextOrders(set.tallies, set.quota, set.dollars).moves.isEmpty() && !isTight;
            if (set.open.isEmpty()) break;
            const qsizetype which = chance.bounded(set.open.size());
            if (chance.bounded(4) == 0)
                set.fail(which, chance.bounded(2) == 0, chance.bounded(4) == 0);
            else
                set.deliver(which, chance.bounded(2) == 0);
        }
        bool wasCutShort = false;
        for (qsizetype move = 0; move < set.tallies.size(); ++move) {
            const MoveTally& tally = set.tallies[move];
            switch (set.halts[move]) {
            case Halt::None:
                ++faults;
                break;
            case Halt::Enough:
                faults += tally.acceptable < set.quota.enough;
                break;
            case Halt::Attempts:
                faults += tally.attempts != set.quota.attempts;
                break;
            case Halt::Refused:
                faults += !tally.isRefused;
                break;
            case Halt::Budget:
                faults += tally.priceOf(tally.attempts) <= set.dollars;
                break;
            }
            wasCutShort |= set.halts[move] == Halt::Refused || set.halts[move] == Halt::Budget;
        }
        REQUIRE(faults == 0);
        REQUIRE(placed <= most.orders);
        REQUIRE((wasCutShort || placed >= least.orders));
    }
}
