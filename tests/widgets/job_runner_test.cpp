#include "tests/support/catch.h"

#include "widgets/common/job_runner.h"

#include <QSemaphore>
#include <QTest>
#include <QThread>

using namespace cw;

namespace {

int untilCancelled(const Job& job) {
    for (;; QThread::msleep(1)) job.checkpoint(0.5);
}

void waitUntilIdle(const JobRunner& runner) {
    REQUIRE(QTest::qWaitFor([&] { return !runner.isBusy(); }, 60'000));
}

}  // namespace

TEST_CASE("Only the newest job is heard from, even if an older one had already finished") {
    JobRunner runner;
    QList<int> results;
    const auto keep = [&](int result) { results.append(result); };
    QSemaphore ran;
    const auto quick = [&](const Job&) {
        ran.release();
        return 1;
    };
    runner.start("a", quick, keep);
    ran.acquire();
    runner.start("b", untilCancelled, keep);
    runner.start("c", [](const Job&) { return 3; }, keep);
    waitUntilIdle(runner);
    CHECK(results == QList{3});
}

TEST_CASE("A cancelled job ends with neither result nor error") {
    JobRunner runner;
    int percent = 0, heard = 0;
    QObject::connect(&runner, &JobRunner::progressed, [&](int done) { percent = done; });
    QObject::connect(&runner, &JobRunner::failed, [&] { ++heard; });
    runner.start("a", untilCancelled, [&](int) { ++heard; });
    REQUIRE(QTest::qWaitFor([&] { return percent == 50; }, 60'000));
    runner.cancel();
    waitUntilIdle(runner);
    CHECK(heard == 0);
}

TEST_CASE("Running out of memory is an error that names the file, not a crash") {
    JobRunner runner;
    QString subject;
    QObject::connect(&runner, &JobRunner::failed, [&](const Error& error) { subject = error.subject; });
    runner.start("huge.mp4", [](const Job&) -> int { throw std::bad_alloc(); }, [](int) {});
    waitUntilIdle(runner);
    CHECK(subject == "huge.mp4");
}

TEST_CASE("Closing stops a job that would never end") {
    bool heard = false;
    {
        JobRunner runner;
        runner.start("a", untilCancelled, [&](int) { heard = true; });
    }
    QCoreApplication::processEvents();
    CHECK_FALSE(heard);
}
