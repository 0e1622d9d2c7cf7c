#include "app/studio/device/sound_device.h"

#include "core/sound/feed.h"

#include <QAudioSink>
#include <QMediaDevices>
#include <QThread>
#include <QTimer>

#include <atomic>

namespace cw {
namespace {

using namespace std::chrono;

constexpr milliseconds bufferLength(60), fillPeriod(10);
constexpr seconds longestSilence(20);  // an open device keeps some computers from sleeping
constexpr qsizetype tickBytes = Sound::channels * sizeof(std::int16_t);

thread_local bool isDeviceThread = false;

/// Qt warns of each sound server that is not there, in no category that could be switched off. The window says it.
void hushDeviceThread() {
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (usual && (!isDeviceThread || type == QtFatalMsg)) usual(type, context, text);
        });
}

/// All its work is on a thread of its own: finding a device can take a second, and a busy window must not starve it.
class SoundDevice : public Loudspeaker {
public:
    explicit SoundDevice(std::shared_ptr<SoundFeed> feed) : m_feed(std::move(feed)) {
        hushDeviceThread();
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.moveToThread(&m_thread);
        QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [this] { fill(); });
        m_thread.start(QThread::TimeCriticalPriority);
    }
    Q_DISABLE_COPY_MOVE(SoundDevice)

    ~SoundDevice() override {
        QMetaObject::invokeMethod(&m_timer, [this] {
            close();
            m_thread.quit();
        });
        m_thread.wait();
    }

    void wake() override {
        QMetaObject::invokeMethod(&m_timer, [this] { open(); });
    }
    [[nodiscard]] bool isMissing() const override { return m_isMissing; }

private:
    void open() {
        isDeviceThread = true;
        m_lastSound = steady_clock::now();
        const QAudioDevice device = QMediaDevices::defaultAudioOutput();
        if (m_sink && device == m_device) return;
        close();
        m_device = device;
        if (!device.isNull()) {
            QAudioFormat format;
            format.setSampleRate(Sound::rate);
            format.setChannelCount(Sound::channels);
            format.setSampleFormat(QAudioFormat::Int16);
            m_sink = std::make_unique<QAudioSink>(device, format);
            m_sink->setBufferSize(format.bytesForDuration(microseconds(bufferLength).count()));
            m_input = m_sink->start();
        }
        m_isMissing = !m_input;
        m_input ? m_timer.start(fillPeriod) : close();
    }

    void close() {
        m_timer.stop();
        if (m_sink) m_sink->reset();  // what is left in it is dropped, and not waited for
        m_input = nullptr;
        m_sink.reset();
    }

    void fill() {
        const auto now = steady_clock::now();
        if (m_sink->state() == QAudio::StoppedState || now - m_lastSound > longestSilence) return close();
        const qsizetype free = m_sink->bytesFree() / tickBytes;
        const qsizetype queued = std::max<qsizetype>(0, m_sink->bufferSize() / tickBytes - free);
        if (free == 0) return;
        std::vector<float> mixed(size_t(free * Sound::channels));
        if (m_feed->fill(mixed, now + microseconds(queued * 1'000'000 / Sound::rate))) m_lastSound = now;
        std::vector<std::int16_t> samples(mixed.size());
        std::ranges::transform(mixed, samples.begin(), [](float sample) { return std::int16_t(sample * 32'767); });
        m_input->write(reinterpret_cast<const char*>(samples.data()), free * tickBytes);
    }

    std::shared_ptr<SoundFeed> m_feed;
    std::atomic<bool> m_isMissing = false;
    QThread m_thread;
    // The rest belongs to that thread.
    QTimer m_timer;
    QAudioDevice m_device;
    std::unique_ptr<QAudioSink> m_sink;
    QIODevice* m_input = nullptr;
    steady_clock::time_point m_lastSound;
};

}  // namespace

std::unique_ptr<Loudspeaker> makeSoundDevice(std::shared_ptr<SoundFeed> feed) {
    return std::make_unique<SoundDevice>(std::move(feed));
}

}  // namespace cw
