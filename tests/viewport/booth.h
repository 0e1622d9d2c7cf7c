#pragma once

#include "tests/support/catch.h"

#include "tests/support/meshes/made_humanoid.h"
#include "widgets/common/theme.h"
#include "widgets/common/viewport/viewport.h"
#include "widgets/common/viewport/viewport_bar.h"

#include <QAction>
#include <QBoxLayout>
#include <QOpenGLContext>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QtWidgets/qtestsupport_widgets.h>

namespace cw::test {

/// Asked of Qt itself, so that a view which fails on a good driver cannot pass for one without.
inline bool hasOpenGl() {
    if (qEnvironmentVariableIsSet("EXPECT_NO_OPENGL")) return false;
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    return context.create() && context.format().version() >= format.version();
}

/// A figure in a T-pose, whose left arm has a bone of its own.
struct ArmedFigure {
    static constexpr int body = 0, arm = 1;

    ArmedFigure() {
        skeleton.bones = {{"Body", -1, at("pelvis"), at("neck")}, {"Arm", body, at("left_shoulder"), at("left_wrist")}};
        for (const QVector3D place : made.mesh.positions) skin.append(whollyOn(isArm(place) ? arm : body));
    }

    [[nodiscard]] static Influence whollyOn(int bone) { return {{std::uint16_t(bone)}, {1}}; }
    [[nodiscard]] QVector3D at(const char* joint) const { return made.joints.value(joint); }
    [[nodiscard]] QVector3D chest() const { return (at("pelvis") + at("neck")) / 2; }
    [[nodiscard]] bool isArm(QVector3D place) const { return place.x() > at("left_shoulder").x() + 0.05F; }

    /// With the arm hanging half way down.
    [[nodiscard]] SkeletonPose lowered() const {
        SkeletonPose pose = restPoseOf(skeleton);
        pose[arm].rotation = QQuaternion::fromAxisAndAngle(0, 0, 1, -45);
        return pose;
    }
    [[nodiscard]] QVector3D loweredElbow() const { return movesOf(skeleton, lowered())[arm].map(at("left_elbow")); }

    MadeHumanoid made = makeHumanoid({}, {.triangles = 3000});
    Skeleton skeleton;
    Skin skin;
};

inline const ArmedFigure& figure() {
    static const ArmedFigure made;
    return made;
}

/// A window with a viewport and its bar, showing figure() from the front with no skeleton. Input goes to the native
/// window.
class Booth {
public:
    Booth() : view(*new Viewport) {
        applyTheme(Theme::Dark);
        auto* column = new QVBoxLayout(&window);
        column->setContentsMargins({});
        column->addWidget(new ViewportBar(view));
        column->addWidget(&view);
        view.setMesh(figure().made.mesh);
        view.setSkeleton(figure().skeleton);
        view.setSkin(figure().skin);
        view.setSkeletonShown(false);
        view.lookFrom(Viewpoint::Front);
        window.resize(600, 440);
        window.show();
        window.activateWindow();
        REQUIRE(QTest::qWaitForWindowActive(&window, patience));
        view.setFocus();
        settle();
    }

    /// False on a computer without OpenGL 3.3, where the case has nothing more to check.
    [[nodiscard]] bool draws() const {
        static const bool isOffered = hasOpenGl();
        INFO(view.fault().toStdString());
        REQUIRE(view.fault().isEmpty() == isOffered);
        return isOffered;
    }

    void settle() const {
        REQUIRE(QTest::qWaitFor([this] { return view.isSettled(); }, patience));
    }
    [[nodiscard]] QImage picture() const {
        settle();
        return view.grab().toImage().convertToFormat(QImage::Format_RGB32);
    }
    [[nodiscard]] QPoint placeOf(QVector3D point) const { return view.vantage().placeOf(point).value().toPoint(); }
    [[nodiscard]] QColor colourAt(QVector3D point) const {
        return picture().pixelColor(placeOf(point) * view.devicePixelRatioF());
    }

    void mouse(QTest::MouseAction action, QPoint place, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseEvent(action, window.windowHandle(), button, modifiers, view.mapTo(&window, place));
    }
    void click(QPoint place, Qt::MouseButton button = Qt::LeftButton) const {
        mouse(QTest::MouseClick, place, button);
        settle();
    }
    /// It does not let go.
    void pull(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}) const {
        mouse(QTest::MousePress, from, button, modifiers);
        for (const QPoint place : {(from + to) / 2, to}) mouse(QTest::MouseMove, place, Qt::NoButton, modifiers);
    }
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}) const {
        pull(from, to, button, modifiers);
        mouse(QTest::MouseRelease, to, button, modifiers);
        settle();
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::keyClick(window.windowHandle(), key, modifiers);
        settle();
    }
    [[nodiscard]] QAction& action(const QString& id) const { return *window.findChild<QAction*>("viewport." + id); }

    QWidget window;
    Viewport& view;

    static constexpr int patience = 120'000;  // ms; only a hang uses it up
};

}  // namespace cw::test
