#include "app/studio/main_window.h"
#include "app/studio/preferences/preferences_dialog.h"
#include "core/base/memory.h"
#include "core/formats/mesh/mesh_reader.h"
#include "core/ops/export.h"
#include "core/ops/generate/intake.h"
#include "core/pixel/palette_edits.h"
#include "core/project/edits.h"
#include "core/project/style_edits.h"
#include "core/sprite/statistics.h"
#include "tests/support/desk/drop.h"
#include "widgets/common/time_ruler.h"
#include "widgets/common/viewport/tools/marker_tool.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/export/export_workspace.h"
#include "widgets/framepick/framepick_workspace.h"
#include "widgets/generate/generate_workspace.h"
#include "widgets/generate/puppet/figure_canvas.h"
#include "widgets/generate/puppet/puppet_editor.h"
#include "widgets/rig/rig_workspace.h"
#include "widgets/storyboard/plan/board_view.h"
#include "widgets/storyboard/storyboard_workspace.h"

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QSlider>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QTextStream>
#include <QWindow>

#include <ctime>
#include <sys/resource.h>

namespace cw {
namespace {

/// Times the real window, from an artist's action until what it changes has been painted.
class Bench {
public:
    explicit Bench(MainWindow& window)
        : m_window(window), m_session(window.session()), m_editor(window.framePick().editor()) {
        QObject::connect(&m_session, &Session::reported,
                         [](const Error& error) { qFatal("%s", qPrintable(error.message())); });
        QObject::connect(&m_pulse, &QTimer::timeout, [this] {
            m_longestStall = std::max(m_longestStall, secondsOn(m_sinceBeat));
            m_sinceBeat.start();
            const double before = std::exchange(m_workAtBeat, workSoFar());
            m_longestWork = std::max(m_longestWork, m_workAtBeat - before);
        });
        m_pulse.setTimerType(Qt::PreciseTimer);
        m_pulse.start(1);
        m_sinceBeat.start();
    }

    QJsonObject run(const QString& path) {
        const auto drop = [&] {
            test::drop(m_window, {QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath())}, m_window.rect().center());
        };
        if (path.endsWith(".fountain"))
            storyboard(drop);
        else
            isMeshPath(path) ? rig(drop) : path.endsWith(".png") ? puppet(drop) : cut(drop);
        m_session.close();
        m_session.waitForWrites();
        return m_figures;
    }

private:
    void cut(const std::function<void()>& drop) {
        m_figures["dropToPlay"] = time(drop, [this] { return m_editor.playhead().isPlaying(); });
        m_figures["playToAllRead"] = time([] {}, [this] { return m_editor.reel().isFilled(); });
        seek("view.cutout", "cutout", &Reel::cutout);
        seek("view.source", "source", &Reel::source);
        changeMatte();
        exportSheet();

        m_figures["longestStall"] = m_longestStall;
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        m_figures["megabytes"] = double(usage.ru_maxrss) * 1024 / 1e6;
        restyle();
        showMoveSet();
        openLargeProject();
    }

    /// Every shot gets a 720p panel of its own. The board is scrolled through while their thumbnails are still to make.
    void storyboard(const std::function<void()>& drop) {
        constexpr int step = 90, gap = 16, edits = 15;  // px, ms
        Director& director = m_window.storyboardWorkspace().director();
        auto* view = m_window.findChild<ShotBoard*>();
        m_figures["dropToBoard"] = time(drop, [&] { return view->isVisible(); });
        Storyboard board = director.board();
        for (StoryShot& shot : board.shots) {
            QImage panel(1280, 720, QImage::Format_RGB32);
            panel.fill(m_random.generate() | 0xff000000);
            QPainter(&panel).drawText(panel.rect(), Qt::AlignCenter, shot.id);
            if (!panel.save(m_folder.filePath("panel.jpg"))) qFatal("A panel could not be written.");
            shot.panel = takeIn(*m_session.store(), m_folder.filePath("panel.jpg"), Job()).id;
        }
        m_session.refreshAssets();
        director.apply("Panels", board);
        idle(10 * gap);
        const auto atOnce = [] { return true; };
        const auto isDrawn = [&] {
            QCoreApplication::sendPostedEvents();
            return !view->isDrawing();
        };
        QScrollBar* bar = view->verticalScrollBar();
        std::vector<double> scrolls, moves;
        m_longestWork = 0;
        while (bar->value() < bar->maximum()) {
            scrolls.push_back(time([&] { bar->setValue(bar->value() + step); }, atOnce));
            idle(gap);
        }
        m_figures["scrollMedian"] = median(scrolls);
        m_figures["scroll95"] = quantile(scrolls, 0.95);
        m_figures["scrollWork"] = m_longestWork;
        ++board.nativeSize.rheight();  // no thumbnail fits any longer
        m_figures["thumbnails"] = time([&] { director.apply("Size", board); }, isDrawn);
        for (int edit = 0; edit < edits; ++edit) {
            moves.push_back(time([&] { m_window.findChild<QAction*>("story.later")->trigger(); }, atOnce));
            idle(gap);
        }
        m_figures["moveMedian"] = median(moves);
    }

    /// Of a humanoid. Each wait is for the weights and for a frame that shows them.
    void rig(const std::function<void()>& drop) {
        constexpr int moves = 9, step = 2, look = 300;  // the last in ms
        const RigEditor& editor = m_window.rigWorkspace().editor();
        auto* view = m_window.rigWorkspace().findChild<Viewport*>();
        bool isShown = false;
        const QObject listener;
        QObject::connect(&editor, &RigEditor::resultChanged, &listener, [&] { isShown = false; });
        QObject::connect(view, &Viewport::caughtUp, &listener, [&] { isShown = true; });
        const auto isSeen = [&] { return editor.result() && editor.isSettled() && isShown; };
        const auto isAtRest = [&] { return editor.isSettled() && view->isSettled(); };
        const auto trigger = [this](const char* id) { m_window.findChild<QAction*>(id)->trigger(); };
        const auto dragFrom = [&](const char* marker, const std::function<bool()>& isDone) {
            QPoint place = view->mapTo(
                &m_window,
                view->vantage().placeOf(editor.recipe().anatomy.markers[marker]).value_or(QPointF()).toPoint());
            QTest::mousePress(m_window.windowHandle(), Qt::LeftButton, {}, place);
            place += QPoint(0, 4 * step);  // past the distance at which a drag begins
            std::vector<double> waits;
            for (int move = 0; move < moves; ++move)
                waits.push_back(
                    time([&] { QTest::mouseMove(m_window.windowHandle(), place += QPoint(0, step)); }, isDone));
            QTest::mouseRelease(m_window.windowHandle(), Qt::LeftButton, {}, place);
            time([] {}, isAtRest);
            return median(waits);
        };
        idle(look);
        m_longestWork = 0;
        m_figures["dropToRigged"] = time(drop, isSeen);
        time([] {}, isAtRest);
        m_figures["arrivalWork"] = std::exchange(m_longestWork, 0);
        m_figures["markerToWeights"] = dragFrom("left_knee", isSeen);
        m_figures["toWeights"] = time([&] { trigger("rig.step.weights"); }, isAtRest);
        dragFrom("right_knee", isAtRest);
        for (const char* id : {"rig.next-pose", "edit.undo", "rig.step.mesh"}) time([&] { trigger(id); }, isAtRest);
        m_figures["reduce"] = time([&] { trigger("rig.reduce"); }, isSeen);
        idle(look);
        m_figures["editWork"] = m_longestWork;
    }

    /// A hand moves the mouse at a steady pace whether or not the preview keeps up, so each move is timed until a
    /// preview that has it, or a later one, is painted.
    void puppet(const std::function<void()>& drop) {
        constexpr int moves = 60, pace = 16, look = 300;  // the last two in ms
        const PuppetEditor& editor = m_window.generateWorkspace().puppets();
        const auto isAtRest = [&] { return editor.isSettled() && !m_session.isEditPending(); };
        idle(look);
        m_longestWork = 0;
        m_figures["dropToWalk"] = time(drop, [&] { return editor.beat() && editor.player.isPlaying(); });
        m_figures["walkToLibrary"] = time([] {}, isAtRest);

        const QString joint = "left_knee";
        QList<std::pair<QVector3D, QElapsedTimer>> unseen;
        std::vector<double> waits;
        const QObject listener;
        const auto note = [&] {
            QCoreApplication::sendPostedEvents(&m_window, QEvent::UpdateRequest);  // paints
            const auto seen = std::ranges::find(unseen, editor.shown()->recipe.markers[joint],
                                                &std::pair<QVector3D, QElapsedTimer>::first);
            for (auto left = seen == unseen.end() ? 0 : seen - unseen.begin() + 1; left > 0; --left)
                waits.push_back(secondsOn(unseen.takeFirst().second));
        };
        QObject::connect(&editor, &PuppetEditor::previewChanged, &listener, note);
        const QList<FigureCanvas*> views = m_window.findChildren<FigureCanvas*>();
        const FigureCanvas* view = *std::ranges::find(views, "Picture", &QWidget::accessibleName);
        QPoint place = view->mapTo(&m_window, view->shownAt(editor.entry().recipe.markers[joint].toPointF()).toPoint());
        view->markers().setChosen(joint);  // from the side, its twin lies under it
        QTest::mousePress(m_window.windowHandle(), Qt::LeftButton, {}, place);
        place += QPoint(0, -4);  // past the distance at which a drag begins
        for (int move = 0; move < moves; ++move) {
            QElapsedTimer clock;
            clock.start();
            QTest::mouseMove(m_window.windowHandle(), place += move % 2 == 0 ? QPoint(1, 0) : QPoint(0, -1));
            unseen.append({editor.entry().recipe.markers[joint], clock});
            idle(pace);
        }
        time([] {}, [&] { return unseen.isEmpty(); });
        m_figures["dragMedian"] = median(waits);
        m_figures["drag95"] = quantile(waits, 0.95);
        m_figures["releaseToLibrary"] =
            time([&] { QTest::mouseRelease(m_window.windowHandle(), Qt::LeftButton, {}, place); }, isAtRest);
        m_figures["puppetWork"] = m_longestWork;
    }

    static double secondsOn(const QElapsedTimer& clock) { return double(clock.nsecsElapsed()) / 1e9; }

    /// CPU seconds of this thread, which other programs do not lengthen.
    static double workSoFar() {
        timespec used{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        return double(used.tv_sec) + double(used.tv_nsec) / 1e9;
    }

    double time(const std::function<void()>& act, const std::function<bool()>& isDone) {
        QElapsedTimer clock;
        clock.start();
        act();
        while (!isDone()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents();  // paints
        return secondsOn(clock);
    }

    void idle(int milliseconds) {
        const QDeadlineTimer end(milliseconds);
        time([] {}, [&] { return end.hasExpired(); });
    }

    void seek(const char* view, const QString& name, Still (Reel::*still)(int)) {
        constexpr int seeks = 200, exactEvery = 10, gap = 16;  // the last in ms
        m_window.findChild<QAction*>(view)->trigger();
        auto* ruler = m_window.findChild<TimeRuler*>();
        std::vector<double> shown, exact;
        for (int index = 0; index < seeks; ++index) {
            const QPoint place(int(ruler->xOf(m_random.bounded(double(m_editor.frameCount())))), ruler->height() / 2);
            // Along the top, which a handle shares: such a press seeks too, and moves nothing.
            shown.push_back(time([&] { QTest::mouseClick(ruler, Qt::LeftButton, {}, place); }, [] { return true; }));
            const auto isExact = [&] { return (m_editor.reel().*still)(m_editor.playhead().frame()).isExact; };
            if (index % exactEvery == 0) exact.push_back(shown.back() + time([] {}, isExact));
            idle(gap);
        }
        m_figures[name + "Seek95"] = quantile(shown, 0.95);
        m_figures[name + "SharpMedian"] = median(exact);
    }

    void changeMatte() {
        constexpr int changes = 30, gap = 60;  // the latter in ms
        m_window.findChild<QAction*>("view.cutout")->trigger();
        m_editor.playhead().showPick(0);
        const QList<QSlider*> sliders = m_window.findChildren<QSlider*>();
        QSlider* tolerance = *std::ranges::find(sliders, "Tolerance", &QWidget::accessibleName);
        const auto isSeen = [this] { return m_editor.reel().cutout(m_editor.playhead().frame()).isExact; };
        time([] {}, isSeen);
        std::vector<double> waits;
        for (int change = 1; change <= changes; ++change) {
            waits.push_back(time([&] { tolerance->setValue(change); }, isSeen));
            idle(gap);
        }
        m_figures["matteMedian"] = median(waits);
        m_figures["matte95"] = quantile(waits, 0.95);
    }

    void exportSheet() {
        const ExportOrder order{
            {planOf(m_session.project(), m_editor.entry().character, m_session.paths())}, {}, m_folder.path()};
        const auto work = [order, renderer = m_session.renderer()](const Job& job) {
            return exportSets(order, *renderer, job);
        };
        m_figures["export"] = time([&] { m_session.jobs().add({}, work, [](const Exported&) {}); },
                                   [this] { return !m_session.jobs().isBusy(); });
    }

    /// With the Style tab in view and the animation playing, until all its frames are in the new style.
    void restyle() {
        constexpr int changes = 9, gap = 60;  // the latter in ms
        const Project unstyled = m_session.project();
        const QString character = m_editor.entry().character;
        auto* tabs = m_window.framePick().findChild<QTabWidget*>();
        const auto isSettled = [this] { return m_editor.isSettled(); };
        const auto measure = [&](const char* figure, int count, const std::function<Project(int)>& edited) {
            std::vector<double> waits;
            for (int change = 1; change <= count; ++change) {
                waits.push_back(time([&] { m_session.apply(figure, edited(change)); }, isSettled));
                idle(gap);
            }
            m_figures[figure] = median(waits);
        };
        const auto withOptions = [this](const StyleOptions& options) {
            StyleBible bible = m_session.project().bible;
            bible.style = options;
            return withBible(m_session.project(), bible);
        };
        time([&] { tabs->setCurrentIndex(tabs->count() - 1); }, isSettled);
        m_editor.playhead().play();
        m_longestStall = m_longestWork = 0;
        measure("grain", changes, [&](int change) { return withOptions({.lineWeight = 1, .grain = 10 * change}); });
        measure("pixelArt", 1, [&](int) { return withOptions({.isPixelArt = true}); });
        measure("outline", changes, [&](int change) {
            return withOptions({.isPixelArt = true, .outline = change % 2 == 0 ? "dark" : "selective"});
        });
        measure("paletteColour", changes, [&](int change) {
            const Palette palette = paletteInUse(m_session.project(), character);
            return withPalette(m_session.project(), character,
                               withColourChanged(palette, palette.colours.last(), qRgb(200, 10 * change, 90)));
        });
        measure("nativeHeight", changes,
                [&](int change) { return withCharacterHeight(m_session.project(), character, 48 + change); });
        m_figures["styleStall"] = m_longestStall;
        m_figures["styleWork"] = m_longestWork;
        m_editor.playhead().pause();
        tabs->setCurrentIndex(0);
        m_window.findChild<QAction*>("view.final")->trigger();
        time([&] { m_session.apply("Back", unstyled); }, isSettled);
    }

    /// Of 20 actions and their mirror copies, at 256 px.
    void showMoveSet() {
        constexpr int actions = 20, height = 256, look = 500;  // the last in ms
        const Project single = m_session.project();
        const QString character = m_editor.entry().character;
        Project project = single;
        for (AnimationEntry copy = m_editor.entry(); project.animations.size() < actions;
             project = withAnimation(project, copy)) {
            copy.id = newId();
            copy.action = copy.id;
        }
        for (AnimationEntry& entry : project.animations) entry.recipe.fit.isSet = true;
        m_session.apply("Copy",
                        withCharacterHeight(withSetOptions(project, character, {.mirrors = true}), character, height));
        const Assembly& assembly = m_window.exportWorkspace().assembly();
        const auto trigger = [this](const char* id) { m_window.findChild<QAction*>(id)->trigger(); };
        idle(look);
        m_longestStall = m_longestWork = 0;
        m_figures["moveSet"] = time([&] { trigger("workspace.export"); }, [&] { return !assembly.set().isEmpty(); });
        m_figures["moveSetChecked"] = time([] {}, [&] { return assembly.isSettled(); });
        for (const char* id : {"export.ground", "export.view.animation", "export.mirror", "export.view.sheet",
                               "export.view.play-test", "workspace.frame-pick"}) {
            time([&] { trigger(id); }, [&] { return assembly.isSettled(); });
            idle(look);
        }
        m_figures["moveSetStall"] = m_longestStall;
        m_figures["moveSetWork"] = m_longestWork;
        m_session.apply("Back", single);
    }

    void openLargeProject() {
        constexpr int animations = 200;
        Project project = m_session.project();
        for (AnimationEntry copy = m_editor.entry(); project.animations.size() < animations;
             project = withAnimation(project, copy))
            copy.id = newId();
        m_session.apply("Copy", project);
        const QString folder = m_folder.filePath("large");
        time([&] { m_session.saveAs(folder); }, [this] { return !m_session.isSaving(); });
        time([this] { m_session.close(); }, [this] { return !m_session.hasProject(); });
        idle(500);

        m_figures["open"] = time([&] { m_window.open({folder}); },
                                 [this] { return m_session.project().animations.size() == animations; });
        m_figures["openToPlay"] =
            m_figures["open"].toDouble() + time([] {}, [this] { return m_editor.playhead().isPlaying(); });
    }

    MainWindow& m_window;
    Session& m_session;
    Editor& m_editor;
    QTemporaryDir m_folder;
    QRandomGenerator m_random{1};
    QTimer m_pulse;
    QElapsedTimer m_sinceBeat;
    double m_longestStall = 0, m_longestWork = 0, m_workAtBeat = 0;
    QJsonObject m_figures;
};

}  // namespace
}  // namespace cw

/// Prints "up" once the window has been painted. Given a file to drop, it goes on to print its figures, in seconds.
int main(int argc, char** argv) {
    cw::keepHeapWarm();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Cyclewright bench");
    cw::applyChosenTheme();
    cw::MainWindow window;
    window.resize(1366, 730);
    window.show();
    while (!window.windowHandle()->isExposed()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents();
    QTextStream(stdout) << "up\n";
    if (argc > 1)
        QTextStream(stdout)
            << QJsonDocument(cw::Bench(window).run(QCoreApplication::arguments().last())).toJson(QJsonDocument::Compact)
            << '\n';
    return 0;
}
