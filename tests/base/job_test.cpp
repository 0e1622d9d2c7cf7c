#include "core/base/parallel.h"
#include "tests/support/catch.h"

#include <atomic>

using namespace cw;

TEST_CASE("Progress never falls, and a part reports within its share") {
    std::vector<double> seen;
    const Job job([&](double fraction, const QString&) { seen.push_back(fraction); });
    parallelFor(50, job.part(0.2, 0.6), [](int) {});
    REQUIRE(seen.size() == 50);
    CHECK(std::ranges::is_sorted(seen));
    CHECK(seen.front() > 0.2);
    CHECK(seen.back() == Approx(0.6));
}

TEST_CASE("Cancelling stops the work soon") {
    const Job job;
    std::atomic<int> started = 0;
    const auto work = [&](int) {
        if (++started >= 10) job.cancel();
    };
    CHECK_THROWS_AS(parallelFor(10'000, job, work), Cancelled);
    CHECK(started <= 10 + workerCount());
}

TEST_CASE("Of several failures the earliest is told, whichever thread met it") {
    const auto work = [](int index) {
        if (index >= 7) throw Error(QString::number(index), {}, {});
    };
    CHECK(test::errorFrom([&] { parallelFor(100, Job(), work); }).subject == "7");
}
