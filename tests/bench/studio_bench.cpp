#include "app/studio/main_window.h"
#include "tests/support/desk/drop.h"
#include "widgets/common/canvas/canvas.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>
#include <QTextStream>

namespace {

double secondsOn(const QElapsedTimer& clock) {
    return double(clock.nsecsElapsed()) / 1e9;
}

/// Drops the clip, and ends the event loop once its first frame has been painted or the job has failed.
int measure(cw::MainWindow& window, const QString& clip) {
    QElapsedTimer sinceDrop, sinceBeat;
    double longestStall = 0;
    bool painted = false;
    QTimer pulse;
    pulse.setTimerType(Qt::PreciseTimer);
    QObject::connect(&pulse, &QTimer::timeout, [&] {
        longestStall = std::max(longestStall, secondsOn(sinceBeat));
        sinceBeat.start();
        if (painted) QCoreApplication::exit(0);
    });
    // A view reports its zoom from its first paint, and by the next beat that paint has reached the screen.
    for (const cw::Canvas* view : window.findChildren<cw::Canvas*>())
        QObject::connect(view, &cw::Canvas::zoomChanged, &pulse, [&] { painted = true; });
    QObject::connect(&window.session(), &cw::Session::reported, &pulse, [](const cw::Error& error) {
        QTextStream(stderr) << error.message() << '\n';
        QCoreApplication::exit(1);
    });

    pulse.start(1);
    sinceDrop.start();
    sinceBeat.start();
    cw::test::drop(window, {QUrl::fromLocalFile(QFileInfo(clip).absoluteFilePath())}, window.rect().center());
    if (QCoreApplication::exec() != 0) return 1;
    const QJsonObject figures{{"dropToPlaySeconds", secondsOn(sinceDrop)}, {"longestStallSeconds", longestStall}};
    QTextStream(stdout) << QJsonDocument(figures).toJson(QJsonDocument::Compact) << '\n';
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    if (QCoreApplication::arguments().size() != 2) {
        QTextStream(stderr) << "Usage: studio_bench CLIP\n";
        return 2;
    }
    cw::applyTheme();
    cw::MainWindow window;
    window.resize(1366, 730);
    window.show();
    return QTest::qWaitForWindowExposed(&window) ? measure(window, QCoreApplication::arguments().last()) : 1;
}
