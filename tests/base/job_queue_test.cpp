#include "tests/support/catch.h"

#include "core/base/job_queue.h"

#include <QCoreApplication>
#include <QThread>

#include <atomic>

using namespace cw;
using State = JobQueue::Entry::State;

namespace {

void untilCancelled(const Job& job) {
    for (;; QThread::msleep(1)) job.checkpoint(0.5);
}

template <class Condition> void waitUntil(Condition condition) {
    while (!condition()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

}  // namespace

TEST_CASE("Jobs run in the order asked, and each is planned after the one before has delivered") {
    JobQueue queue;
    QList<int> results;
    const auto plan = [&] {
        return makeTask([seen = int(results.size())](const Job&) { return seen; },
                        [&](int seen) { results.append(seen); });
    };
    for (int count = 0; count < 3; ++count) queue.addPlanned("count", plan, AtExit::Cancel);
    waitUntil([&] { return !queue.isBusy(); });
    CHECK(results == QList{0, 1, 2});
    queue.clearEnded();
    CHECK(queue.entries().isEmpty());
}

TEST_CASE("A job shows its progress, and can be cancelled while it runs or waits") {
    JobQueue queue;
    int heard = 0;
    const int running = queue.add("a", untilCancelled, [&] { ++heard; });
    const int waiting = queue.add("b", [](const Job&) {}, [&] { ++heard; });
    waitUntil([&] { return queue.entries()[0].fraction == 0.5; });
    queue.cancel(waiting);
    queue.cancel(running);
    waitUntil([&] { return !queue.isBusy(); });
    CHECK((queue.entries()[0].state == State::Cancelled && queue.entries()[1].state == State::Cancelled));
    CHECK(heard == 0);
}

TEST_CASE("A failed job says why, holds up no other, and can be tried again") {
    JobQueue queue;
    QString subject;
    QObject::connect(&queue, &JobQueue::failed, [&](const Error& error) { subject = error.subject; });
    int tries = 0;
    const int id =
        queue.add("Import walk", [&](const Job&) { return ++tries == 1 ? throw std::bad_alloc() : tries; }, [](int) {});
    queue.add("next", [](const Job&) {}, [] {});
    waitUntil([&] { return !queue.isBusy(); });
    CHECK(subject == "Import walk");
    CHECK((queue.entries()[0].state == State::Failed && queue.entries()[1].state == State::Done));
    queue.retry(id);
    waitUntil([&] { return !queue.isBusy(); });
    CHECK((queue.entries()[0].state == State::Done && !queue.entries()[0].error));
}

TEST_CASE("Closing stops an import, and finishes an export that had not even started") {
    std::atomic<bool> isExported = false;
    {
        JobQueue queue;
        queue.add("import", untilCancelled, [] {});
        queue.add("export", [&](const Job&) { isExported = true; }, [] {}, AtExit::Finish);
        if (GENERATE(true, false)) queue.abandon();
    }
    CHECK(isExported);
}
