#include "tests/support/desk/generate_desk.h"

#include "core/media/png.h"
#include "tests/support/files.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QTextStream>

#ifdef Q_OS_LINUX
#include <ctime>

using namespace cw;
using namespace cw::test;

namespace {

/// CPU time of this thread in ms, which other programs do not lengthen.
double workSoFar() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return double(used.tv_sec) * 1e3 + double(used.tv_nsec) / 1e6;
}

}  // namespace

// It prints the figures of docs/queue.md, and runs only when it is asked for.
TEST_CASE("Two hundred orders arrive while the Queue or the wall is in view", "[.figures]") {
    constexpr int orders = 200;
    const bool areClips = GENERATE(false, true);
    GenerateDesk desk;
    desk.show(areClips ? Atelier::Step::Clips : Atelier::Step::Queue);
    desk.fal.setRunTime(std::chrono::seconds(2));
    const QByteArray clip = bytesOf(CYCLEWRIGHT_SOURCE_DIR "/resources/sample/fox-walk.mp4");
    desk.fal.serveWith([areClips, clip](const FakeSubmit& submit) {
        if (areClips)
            return QList<FakeFile>{
                {clip + QByteArray::fromHex("0000000c") + "free" + QByteArray::number(1000 + submit.index)}};
        QImage picture(1024, 1024, QImage::Format_ARGB32);
        picture.fill(qRgb(submit.index, 120, 200));
        return QList<FakeFile>{{encodePng(picture, PngEffort::Fast)}};
    });
    const Draft draft{{"fal", "maker/model", areClips ? Medium::Video : Medium::Image},
                      {areClips ? "clip" : "guise", desk.atelier().needCharacter(), "walk", "e"}};
    std::ignore = desk.atelier().outfitter.catalogue();

    QElapsedTimer clock;
    QTimer pulse;
    double workAtBeat = workSoFar(), longestWork = 0;
    const double workAtStart = workAtBeat;
    qint64 beat = 0, longestStall = 0;
    pulse.callOnTimeout([&] {
        const qint64 lastBeat = std::exchange(beat, clock.elapsed());
        const double lastWork = std::exchange(workAtBeat, workSoFar());
        longestStall = std::max(longestStall, beat - lastBeat);
        longestWork = std::max(longestWork, workAtBeat - lastWork);
    });
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.start(1);
    clock.start();
    desk.orders().place(QList<Draft>(orders, draft), 1);
    while (desk.session().assets().size() < orders) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QTextStream(stdout) << (areClips ? "clips" : "pictures") << ": all stored " << clock.elapsed()
                        << " ms, longest stall " << longestStall << " ms, in CPU time " << longestWork
                        << " ms, window's thread in all " << workSoFar() - workAtStart << " ms\n";
    CHECK(desk.fal.submitCount() == orders);
}
#endif
