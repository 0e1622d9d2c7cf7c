#include "widgets/common/viewport/drawing/frame_thread.h"

#include "core/base/task.h"
#include "widgets/common/viewport/drawing/scene_drawer.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QLibrary>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QRegion>
#include <QThread>

namespace cw::viewing {
namespace {

using namespace std::chrono_literals;

/// Longer than the gap between a drag's events, so that smoothing never starts in the middle of one.
constexpr auto restBeforeSmoothing = 90ms;

[[noreturn]] void failForWantOfOpenGl() {
    throw Error({}, QObject::tr("The 3D view needs OpenGL 3.3, which this computer does not offer."),
                QObject::tr("Update the graphics driver. The rest of Cyclewright works without it."));
}

/// Whether the X server offers GLX but no driver for it loads. Asked for a context then, Qt ends the program.
bool lacksGlxDriver() {
#if QT_CONFIG(xcb)
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    if (!x11 || !x11->display() || qgetenv("QT_XCB_GL_INTEGRATION") == "xcb_egl") return false;
    QLibrary glx("GLX", 0), xlib("X11", 6);
    const auto isOffered = reinterpret_cast<int (*)(Display*, int*, int*)>(glx.resolve("glXQueryExtension"));
    const auto listConfigs = reinterpret_cast<void* (*)(Display*, int, int*)>(glx.resolve("glXGetFBConfigs"));
    const auto screenOf = reinterpret_cast<int (*)(Display*)>(xlib.resolve("XDefaultScreen"));
    const auto release = reinterpret_cast<int (*)(void*)>(xlib.resolve("XFree"));
    int unused = 0;
    if (!isOffered || !listConfigs || !screenOf || !release || !isOffered(x11->display(), &unused, &unused))
        return false;
    void* configs = listConfigs(x11->display(), screenOf(x11->display()), &unused);
    if (!configs) return true;
    release(configs);
#endif
    return false;
}

/// Decides what is drawn smooth at once, and remembers what was not.
class Framer {
public:
    explicit Framer(Gl& gl) : m_drawer(gl) {}

    [[nodiscard]] bool isSmooth() const { return m_rough.isEmpty(); }

    void draw(Scene scene) {
        for (const QRect& area : m_drawer.setScene(std::move(scene))) {
            const bool isWhole = area.size() == m_drawer.scene().pixels;
            if (isWhole) {
                m_patches.clear();
                m_rough = {};
            }
            const bool smooths = m_isQuick || (!isWhole && isSmall(area));
            QElapsedTimer clock;
            clock.start();
            m_patches.append(m_drawer.draw(area, smooths));
            m_rough = smooths ? m_rough - area : m_rough + area;
            if (isWhole) m_isQuick = clock.elapsed() < (m_isQuick ? slowSmoothFrame : quickRoughFrame);
        }
    }

    void smoothOneTile() {
        constexpr int side = 128;  // px; a request waits for one tile at most
        const QPoint first = m_rough.begin()->topLeft();
        const QRect tile(first.x() / side * side, first.y() / side * side, side, side);
        const QRect area = (m_isQuick ? m_rough : m_rough & tile).boundingRect();
        m_patches.append(m_drawer.draw(area, true));
        m_rough -= area;
    }

    [[nodiscard]] Frame takeFrame(int ticket) {
        const Scene& scene = m_drawer.scene();
        return {ticket, scene.vantage, scene.moves, scene.pixels, std::exchange(m_patches, {}), isSmooth()};
    }

private:
    /// In ms. They are far apart, so that edges do not flicker between rough and smooth.
    static constexpr int quickRoughFrame = 5, slowSmoothFrame = 25;

    /// Whether even a software renderer smooths it within a few ms.
    [[nodiscard]] bool isSmall(const QRect& area) const {
        constexpr int mostPixels = 128 * 128, mostTriangles = 4000;
        return area.width() * area.height() <= mostPixels && m_drawer.trianglesIn(area) <= mostTriangles;
    }

    SceneDrawer m_drawer;
    QList<Patch> m_patches;  // not yet sent
    QRegion m_rough;
    bool m_isQuick = false;
};

}  // namespace

FrameThread::FrameThread(std::function<void(const Frame&)> show, std::function<void(const QString&)> fail)
    : m_show(std::move(show)), m_fail(std::move(fail)), m_thread(QThread::create([this] { run(); })) {
    m_thread->start();
}

FrameThread::~FrameThread() {
    {
        const std::lock_guard lock(m_mutex);
        m_isEnding = true;
    }
    m_call.notify_one();
    m_thread->wait();
}

void FrameThread::request(const Scene& scene, int ticket) {
    std::optional<Request> other = Request{scene, ticket};
    {
        const std::lock_guard lock(m_mutex);
        std::swap(m_request, other);
    }
    m_call.notify_one();
}

bool FrameThread::isCalled(std::optional<std::chrono::milliseconds> within) {
    std::unique_lock lock(m_mutex);
    const auto hasCall = [this] { return m_request || m_isEnding; };
    if (within) return m_call.wait_for(lock, *within, hasCall);
    m_call.wait(lock, hasCall);
    return true;
}

std::optional<FrameThread::Request> FrameThread::take() {
    isCalled({});
    const std::lock_guard lock(m_mutex);
    return m_isEnding ? std::nullopt : std::exchange(m_request, std::nullopt);
}

QOffscreenSurface* FrameThread::surfaceFor(const QSurfaceFormat& format) {
    // Only the window's thread may make one. It is asked once this thread has paid for loading the driver.
    const auto make = [this, format] {
        const std::lock_guard lock(m_mutex);
        m_surface = std::make_unique<QOffscreenSurface>();
        m_surface->setFormat(format);
        m_surface->create();
        m_call.notify_one();
    };
    std::unique_lock lock(m_mutex);
    if (!m_surface) QMetaObject::invokeMethod(this, make, Qt::QueuedConnection);
    m_call.wait(lock, [this] { return m_surface || m_isEnding; });
    return m_surface.get();
}

void FrameThread::run() {
    const Task task = [this](const Job&) {
        serve();
        return Delivery();
    };
    while (const std::optional<Error> error = attempt({}, task, Job()).error) {
        const QString why = error->cause + ' ' + error->remedy;
        QMetaObject::invokeMethod(this, [this, why] { m_fail(why); }, Qt::QueuedConnection);
    }
}

void FrameThread::serve() {
    std::optional<Request> next = take();
    if (!next) return;
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    if (lacksGlxDriver() || !context.create() || context.isOpenGLES() || context.format().version() < format.version())
        failForWantOfOpenGl();
    QOffscreenSurface* surface = surfaceFor(context.format());
    if (!surface) return;
    Gl gl;
    if (!context.makeCurrent(surface) || !gl.initializeOpenGLFunctions()) failForWantOfOpenGl();

    Framer framer(gl);
    for (; next; next = take()) {
        const auto send = [&] {
            const auto show = [this, frame = framer.takeFrame(next->ticket)] { m_show(frame); };
            QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
        };
        framer.draw(std::move(next->scene));
        send();
        if (framer.isSmooth() || isCalled(restBeforeSmoothing)) continue;
        while (!framer.isSmooth() && !isCalled(0ms)) framer.smoothOneTile();
        if (framer.isSmooth()) send();
    }
}

}  // namespace cw::viewing
