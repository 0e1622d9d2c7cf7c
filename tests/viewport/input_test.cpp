#include "tests/viewport/booth.h"
#include "widgets/common/viewport/tools/marker_tool.h"
#include "widgets/common/viewport/tools/pick_tool.h"
#include "widgets/common/viewport/tools/surface_brush.h"

#include <QRandomGenerator>

using namespace cw;
using namespace cw::test;

namespace {

constexpr QPoint emptyPlace(60, 300);

double gapBetween(QPointF one, QPointF other) {
    return QLineF(one, other).length();
}

void roll(const Booth& booth, QPoint place, int steps) {
    QWheelEvent event(place, booth.view.mapToGlobal(place), {}, {0, steps * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&booth.view, &event);
    booth.settle();
}

/// Does what a workspace would with a marker tool's signals.
struct Pinboard {
    explicit Pinboard(const Booth& booth) : tool(booth.view) {
        tool.setPins({{"left", "Left", figure().at("left_elbow"), MarkerPin::Side::Left},
                      {"right", "Right", figure().at("right_elbow"), MarkerPin::Side::Right}});
        const auto put = [this](const QString& name, QVector3D place) {
            QList<MarkerPin> pins = tool.pins();
            pins[name == "right"].place = place;
            tool.setPins(pins);
        };
        QObject::connect(&tool, &MarkerTool::moved, put);
        QObject::connect(&tool, &MarkerTool::nudged, put);
        QObject::connect(&tool, &MarkerTool::began, [this](const QString& name) { told += "began " + name; });
        QObject::connect(&tool, &MarkerTool::ended, [this] { told += ", ended"; });
        QObject::connect(&tool, &MarkerTool::cancelled, [this] { told += ", cancelled"; });
        booth.view.setTool(&tool);
    }

    [[nodiscard]] QVector3D left() const { return tool.pins()[0].place; }

    MarkerTool tool;
    QString told;
};

}  // namespace

TEST_CASE("From any vantage, places and points agree, and framing shows all") {
    QRandomGenerator random(1);
    const auto within = [&](double reach) { return float(random.bounded(2 * reach) - reach); };
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        const QVector3D low(within(3), within(3), within(3));
        const Bounds bounds{low, low + QVector3D(1.1F + within(1), 1.1F + within(1), 1.1F + within(1))};
        const Vantage any{{}, within(180), within(90), 1, trial % 2 == 0, {600 + within(400), 600 + within(400)}};
        const Vantage vantage = any.framing(bounds);
        for (const QVector3D point : {bounds.low, bounds.high}) {
            const QPointF place = vantage.placeOf(point).value();
            CHECK(QRectF({}, vantage.size).contains(place));
            CHECK(vantage.pointAt(place, point).distanceToPoint(point) < 1e-4F);
            const QVector3D clip = (vantage.toClip(10) * vantage.toEye()).map(point);
            CHECK(gapBetween(place, {(1 + clip.x()) / 2 * vantage.size.width(),
                                     (1 - clip.y()) / 2 * vantage.size.height()}) < 0.05);
        }
    }
}

TEST_CASE("The view orbits, pans and zooms as in Blender", "[ratio]") {
    const Booth booth;
    if (!booth.draws()) return;
    const Vantage front = booth.view.vantage();
    const QVector3D middle = front.target;
    const QPoint by(40, -20);

    const auto orbits = [&](Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
        booth.view.setVantage(front);
        booth.drag(emptyPlace, emptyPlace + by, button, modifiers);
        // What is nearest follows the pointer.
        const QPoint moved = booth.placeOf(middle + QVector3D(0, 0, 0.5F)) - booth.placeOf(middle);
        return moved.x() > 0 && moved.y() < 0 && booth.view.vantage().isPerspective;
    };
    CHECK(orbits(Qt::MiddleButton, {}));
    CHECK(orbits(Qt::LeftButton, Qt::AltModifier));
    CHECK(orbits(Qt::LeftButton, {}));

    const auto pans = [&](Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
        booth.view.setVantage(front);
        booth.drag(emptyPlace, emptyPlace + by, button, modifiers);
        return gapBetween(booth.placeOf(middle), *front.placeOf(middle) + by) < 1 && booth.view.viewpoint();
    };
    CHECK(pans(Qt::MiddleButton, Qt::ShiftModifier));
    CHECK(pans(Qt::RightButton, {}));
    QTest::keyPress(booth.window.windowHandle(), Qt::Key_Space);
    CHECK(pans(Qt::LeftButton, {}));
    QTest::keyRelease(booth.window.windowHandle(), Qt::Key_Space);

    const QPoint knee = booth.placeOf(figure().at("left_knee"));
    roll(booth, knee, 3);
    CHECK(booth.view.vantage().span < front.span / 1.5F);
    CHECK(gapBetween(booth.placeOf(figure().at("left_knee")), knee) < 2);
    for (const int steps : {400, -2000}) {
        roll(booth, knee, steps);
        CHECK(std::abs(std::log10(booth.view.vantage().span)) < 3);
    }
    booth.press(Qt::Key_Home);
    CHECK(booth.view.vantage() == front);
}

TEST_CASE("Keys and the compass give the front, side and top, and the bar shows which") {
    const Booth booth;
    if (!booth.draws()) return;
    booth.press(Qt::Key_3, Qt::KeypadModifier);
    CHECK(booth.view.vantage().forward() == QVector3D(-1, 0, 0));
    CHECK(booth.action("side").isChecked());
    booth.press(Qt::Key_7);
    CHECK(booth.view.vantage().forward() == QVector3D(0, -1, 0));
    CHECK(booth.action("top").isChecked());
    CHECK_FALSE(booth.action("side").isChecked());
    booth.press(Qt::Key_1);
    booth.press(Qt::Key_9);
    CHECK(booth.view.vantage().forward() == QVector3D(0, 0, 1));
    CHECK_FALSE(booth.action("front").isChecked());

    booth.click({booth.view.width() - 47, 47});
    CHECK(booth.action("front").isChecked());
    booth.drag(emptyPlace, emptyPlace + QPoint(2, 0));  // a shaky click
    CHECK(booth.action("front").isChecked());
    booth.press(Qt::Key_6);
    CHECK(booth.action("perspective").isChecked());
}

TEST_CASE("A marker follows the pointer, keeps its depth, and can be nudged", "[ratio]") {
    const Booth booth;
    if (!booth.draws()) return;
    Pinboard board(booth);
    const QVector3D start = board.left();
    const QPoint from = booth.placeOf(start), aside(3, 2), by(15, 40);
    CHECK(booth.colourAt(start + QVector3D(0, 0.018F, 0)) == sideColour(MarkerPin::Side::Left));

    booth.click(from + aside);
    CHECK(board.tool.chosen() == "left");
    CHECK(board.told == "");

    booth.drag(from + aside, from + aside + by);
    CHECK(board.told == "began left, ended");
    CHECK(gapBetween(booth.placeOf(board.left()), from + by) < 1.5);
    CHECK(board.left().z() == Approx(start.z()).margin(1e-6));

    booth.press(Qt::Key_Up, Qt::ShiftModifier);
    CHECK(gapBetween(booth.placeOf(board.left()), from + by - QPoint(0, 10)) < 1.5);
    booth.press(Qt::Key_Period);
    CHECK(board.tool.chosen() == "right");

    const QList<MarkerPin> pins = board.tool.pins();
    booth.drag(booth.placeOf(board.left()), from, Qt::LeftButton, Qt::AltModifier);
    CHECK(board.tool.pins() == pins);
    CHECK_FALSE(booth.view.viewpoint());
}

TEST_CASE("A drag is taken back by Esc, a change of tool or hiding the view") {
    const Booth booth;
    if (!booth.draws()) return;
    const QList<std::function<void()>> stops{[&] { booth.press(Qt::Key_Escape); }, [&] { booth.view.setTool(nullptr); },
                                             [&] { booth.view.hide(); }};
    for (const auto& stop : stops) {
        Pinboard board(booth);
        const QPoint from = booth.placeOf(board.left()), to = from + QPoint(0, 30);
        booth.pull(from, to);
        CHECK(booth.view.isToolDown());
        stop();
        booth.mouse(QTest::MouseRelease, to);
        CHECK(board.told == "began left, cancelled");
        CHECK(booth.view.viewpoint() == Viewpoint::Front);
    }
}

TEST_CASE("Of two markers that lie one on the other, the chosen one is taken, or else the nearer") {
    const Booth booth;
    if (!booth.draws()) return;
    Pinboard board(booth);
    booth.press(Qt::Key_3);
    booth.click(booth.placeOf(board.left()));
    CHECK(board.tool.chosen() == "left");
    board.tool.setChosen("right");
    booth.click(booth.placeOf(board.left()));
    CHECK(board.tool.chosen() == "right");
}

TEST_CASE("A click picks the bone or the point under it") {
    const Booth booth;
    if (!booth.draws()) return;
    PickTool bones(booth.view, PickTool::Quarry::Bone), points(booth.view, PickTool::Quarry::Point);
    QList<int> picked;
    QVector3D point;
    QObject::connect(&bones, &PickTool::bonePicked, [&](int bone) { picked.append(bone); });
    QObject::connect(&points, &PickTool::pointPicked, [&](QVector3D place) { point = place; });
    booth.view.setTool(&bones);
    booth.settle();
    for (const char* joint : {"left_elbow", "right_knee"}) booth.click(booth.placeOf(figure().at(joint)));
    booth.click(emptyPlace);
    CHECK(picked == QList{ArmedFigure::arm, ArmedFigure::body});

    booth.view.setTool(&points);
    booth.click(booth.placeOf(figure().chest()));
    CHECK(gapBetween(booth.placeOf(point), booth.placeOf(figure().chest())) < 1);
    CHECK(point.z() > figure().chest().z() + 0.05F);
}

TEST_CASE("A quick stroke on a posed mesh gives close places on the resting surface", "[ratio]") {
    const Booth booth;
    if (!booth.draws()) return;
    SurfaceBrush brush(booth.view);
    QList<QVector3D> path;
    int strokes = 0, picked = -1;
    QObject::connect(&brush, &SurfaceBrush::moved, [&](const QList<QVector3D>& places) { path += places; });
    QObject::connect(&brush, &SurfaceBrush::ended, [&] { ++strokes; });
    QObject::connect(&brush, &SurfaceBrush::bonePicked, [&](int bone) { picked = bone; });
    booth.view.setPose(figure().lowered());
    booth.view.setTool(&brush);
    booth.settle();

    const QPoint elbow = booth.placeOf(figure().loweredElbow());
    booth.drag(elbow, elbow + QPoint(25, 25));
    CHECK(strokes == 1);
    REQUIRE(path.size() > 8);
    for (qsizetype index = 1; index < path.size(); ++index) {
        CHECK(path[index].distanceToPoint(path[index - 1]) < brush.radius() / 2);
        CHECK(path[index].y() == Approx(figure().at("left_elbow").y()).margin(0.03));
    }

    booth.drag(emptyPlace, emptyPlace + QPoint(20, 0));
    CHECK(strokes == 1);
    booth.click(elbow, Qt::RightButton);
    CHECK(picked == ArmedFigure::arm);

    const float radius = brush.radius();
    booth.press(Qt::Key_BracketRight);
    CHECK(brush.radius() > radius);
    booth.view.setTool(nullptr);
    booth.press(Qt::Key_BracketLeft);
    CHECK(brush.radius() > radius);
}
