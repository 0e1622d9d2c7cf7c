#pragma once

#include "core/media/ffmpeg.h"
#include "core/media/file_kind.h"

#include <QString>

namespace cw {

/// The packets of a file's video, in the order in which they are decoded. It opens that one file and no other.
class Demuxer {
public:
    /// Throws Error if the header is damaged or names no video.
    Demuxer(const QString& path, FileKind kind);

    [[nodiscard]] AVStream& stream() const { return *m_stream; }
    /// The next packet, which lasts until the next call, or null after the last. Throws Error on damage.
    [[nodiscard]] AVPacket* next();
    /// Goes to a key packet at or before `stamp`, in the stream's time base, as far as the file's own index allows.
    [[nodiscard]] bool seek(std::int64_t stamp);

private:
    QString m_path;
    Owned<AVFormatContext> m_file;
    Owned<AVPacket> m_packet = own(av_packet_alloc());
    AVStream* m_stream = nullptr;
};

}  // namespace cw
