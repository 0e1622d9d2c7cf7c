#pragma once

#include "widgets/common/viewport/drawing/scene.h"

#include <QObject>

#include <condition_variable>
#include <functional>
#include <mutex>

class QOffscreenSurface;
class QSurfaceFormat;
class QThread;

namespace cw::viewing {

/// Draws frames with an OpenGL context on a thread of its own. The newest request wins. Where smooth edges would hold
/// a frame up, it comes rough, and is smoothed a tile at a time once no request is waiting.
class FrameThread : public QObject {
public:
    /// Both are called on the thread that makes this. After a failure, the next request starts afresh.
    FrameThread(std::function<void(const Frame&)> show, std::function<void(const QString& why)> fail);
    ~FrameThread() override;

    void request(const Scene& scene, int ticket);

private:
    struct Request {
        Scene scene;
        int ticket = 0;
    };

    void run();
    void serve();
    [[nodiscard]] QOffscreenSurface* surfaceFor(const QSurfaceFormat& format);
    /// Whether a request or the end came in that time. With no time given, it waits for one.
    bool isCalled(std::optional<std::chrono::milliseconds> within);
    /// None at the end.
    [[nodiscard]] std::optional<Request> take();

    std::function<void(const Frame&)> m_show;
    std::function<void(const QString&)> m_fail;
    std::unique_ptr<QThread> m_thread;

    std::mutex m_mutex;  // for all below
    std::condition_variable m_call;
    std::optional<Request> m_request;
    std::unique_ptr<QOffscreenSurface> m_surface;
    bool m_isEnding = false;
};

}  // namespace cw::viewing
