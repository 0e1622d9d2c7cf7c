#include "app/studio/main_window.h"
#include "app/studio/preferences/preferences_dialog.h"
#include "core/base/memory.h"
#include "core/ops/rig/rig_output.h"
#include "core/sprite/statistics.h"
#include "tests/support/meshes/made_humanoid.h"
#include "widgets/common/viewport/tools/surface_brush.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/rig/rig_workspace.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTextStream>
#include <QTimer>
#include <QtTest/qtestmouse.h>

#include <ctime>

namespace cw {
namespace {

/// Times the real Rig workspace, from a mouse event until the frame that holds its effect has been painted.
class BrushBench {
public:
    BrushBench(MainWindow& window, const QString& mesh) : m_window(window), m_rig(window.rigWorkspace().editor()) {
        QObject::connect(&window.session(), &Session::reported,
                         [](const Error& error) { qFatal("%s", qPrintable(error.message())); });
        m_pulse.start(4);  // ms; it wakes the waits below
        window.open({mesh});
        waitUntil([this] { return m_rig.result() != nullptr; });
        m_view = window.rigWorkspace().findChild<Viewport*>();
        QObject::connect(m_view, &Viewport::caughtUp, &m_pulse, [this] { m_hasShown = true; });
        trigger("rig.step.weights");
        if (!m_view->fault().isEmpty()) qFatal("%s", qPrintable(m_view->fault()));
    }

    QJsonArray run() {
        paint("Brush, at rest", {});
        trigger("rig.next-pose");
        paint("Brush, in a test pose", m_rig.result()->poses.first().pose);
        trigger("rig.previous-pose");
        paint("Adding and smoothing", {}, Qt::ShiftModifier);
        m_view->zoomBy(2, placeOf("Neck", {}));
        settle();
        paint("Brush, zoomed in twice", {});
        m_view->frameAll();
        for (const char* label : {"Large brush", "Largest brush"}) {
            for (int step = 0; step < 6; ++step) trigger("surface-brush.larger");
            paint(label, {});
        }
        for (int step = 0; step < 40; ++step) time([this] { m_view->orbit({2, 0}); });
        note("Orbit, a whole frame", 0);
        return m_rows;
    }

private:
    static void waitUntil(const std::function<bool()>& isDone) {
        while (!isDone()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    void settle() {
        waitUntil([this] { return m_rig.isSettled() && m_view->isSettled(); });
    }

    void trigger(const char* id) {
        m_window.findChild<QAction*>(id)->trigger();
        settle();
    }

    void time(const std::function<void()>& act) {
        QElapsedTimer clock;
        clock.start();
        const std::clock_t start = std::clock();
        m_hasShown = false;
        act();
        waitUntil([this] { return m_hasShown || m_view->isSettled(); });
        if (!m_hasShown) return;  // it changed nothing
        m_waits.push_back(double(clock.nsecsElapsed()) / 1e6);
        m_work.push_back(1e3 * double(std::clock() - start) / CLOCKS_PER_SEC);
    }

    void note(const char* label, float radius) {
        m_rows.append(QJsonObject{{"label", label},
                                  {"radius", radius},
                                  {"count", int(m_waits.size())},
                                  {"median", median(m_waits)},
                                  {"slow", quantile(m_waits, 0.95)},
                                  {"work", median(m_work)}});
        m_waits.clear();
        m_work.clear();
    }

    [[nodiscard]] QPointF placeOf(const char* bone, const SkeletonPose& pose) const {
        const Skeleton skeleton = m_rig.result()->content.skeleton;
        const QList<QMatrix4x4> places = placesOf(skeleton, pose.isEmpty() ? restPoseOf(skeleton) : pose);
        return m_view->vantage().placeOf(places[skeleton.find(bone)].map(QVector3D())).value();
    }

    /// From the hips to the head. Every other stroke adds, and the rest are made with `key` held, so that all change
    /// something.
    void paint(const char* label, const SkeletonPose& pose, Qt::KeyboardModifier key = Qt::ControlModifier) {
        constexpr int strokes = 6;
        const float radius = m_view->findChild<SurfaceBrush*>()->radius();
        const QLineF line(placeOf("Hips", pose), placeOf("Head", pose));
        const int steps = int(line.length() * m_view->vantage().pixelAt({}) / (0.3 * radius));  // a dab or two each
        for (int stroke = 0; stroke < strokes; ++stroke) {
            const auto mouse = [&](QTest::MouseAction action, int step) {
                QTest::mouseEvent(action, m_window.windowHandle(),
                                  action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton,
                                  stroke % 2 == 0 ? Qt::NoModifier : key,
                                  m_view->mapTo(&m_window, line.pointAt(double(step) / steps).toPoint()));
            };
            time([&] { mouse(QTest::MousePress, 0); });
            for (int step = 1; step <= steps; ++step) time([&] { mouse(QTest::MouseMove, step); });
            mouse(QTest::MouseRelease, steps);
            settle();
        }
        note(label, radius);
    }

    MainWindow& m_window;
    RigEditor& m_rig;
    Viewport* m_view = nullptr;
    QTimer m_pulse;
    bool m_hasShown = false;
    std::vector<double> m_waits, m_work;  // ms by the clock, and of CPU time in all threads
    QJsonArray m_rows;
};

}  // namespace
}  // namespace cw

/// Paints a made figure of the given number of triangles, and prints the figures as JSON.
int main(int argc, char** argv) {
    using namespace cw;
    keepHeapWarm();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Cyclewright bench");
    const QTemporaryDir folder;
    const int triangles = QCoreApplication::arguments().value(1, "100000").toInt();
    writeMeshFile({test::makeHumanoid({.armDrop = test::aPose}, {.triangles = triangles}).mesh},
                  folder.filePath("figure.glb"), Job());
    applyChosenTheme();
    MainWindow window;
    window.resize(1366, 730);
    window.show();
    const QJsonArray rows = BrushBench(window, folder.filePath("figure.glb")).run();
    QTextStream(stdout) << QJsonDocument(rows).toJson(QJsonDocument::Compact) << '\n';
    window.session().close();
    window.session().waitForWrites();
    return 0;
}
