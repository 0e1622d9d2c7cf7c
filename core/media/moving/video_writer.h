#pragma once

#include <QImage>

#include <memory>
#include <span>

namespace cw {

/// All but the ending are FFmpeg's own words.
struct VideoFormat {
    const char *ending, *container, *encoder, *pixels;
    const char* options;
    const char* soundEncoder = nullptr;  ///< null for silence
    const char* soundSamples = "fltp";   ///< or "flt" or "s16"
    const char* soundOptions = "";
    const char* containerOptions = "";
};

/// Encodes pictures at a steady rate, and sound beside them. The bytes depend on neither the cores nor the clock.
/// Every member throws Error about `name`.
class VideoWriter {
public:
    /// Into the file at `path`, or without one into memory. It throws at once if FFmpeg lacks a part of the format.
    VideoWriter(const VideoFormat& format, const QString& name, const QString& path = {});
    ~VideoWriter();
    Q_DISABLE_COPY_MOVE(VideoWriter)

    void start(QSize size, double fps);
    /// Straight-alpha Format_ARGB32 of that size; Format_Indexed8 if the format's pixels are "pal8".
    void add(const QImage& picture);
    /// The last picture once more.
    void repeat();
    /// Left, right, left... from -1 to 1 at Sound::rate. Keep it about level with the pictures, or memory fills.
    void addSound(std::span<const float> samples);
    /// Gives the bytes, if they went into memory.
    QByteArray finish();

private:
    class State;
    std::unique_ptr<State> m_state;
};

}  // namespace cw
