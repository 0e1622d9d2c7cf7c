#include "core/media/video_source.h"

#include "core/media/decoding_run.h"
#include "core/media/refusal.h"
#include "core/media/video_frame.h"

namespace cw {
namespace {

/// What a clip's readers share.
struct Video {
    VideoIndex index;
    PlanePool pool;
    // The read of frame 0 sets these, before there is a second reader.
    Presentation presentation;
    bool onlyFromStart = false;  ///< pictures cannot be counted from a later key, which may drop some
};

class VideoReader : public FrameReader {
public:
    explicit VideoReader(std::shared_ptr<Video> video) : m_video(std::move(video)), m_index(m_video->index) {}

    PendingFrame read(std::span<const int> wanted) override {
        const int key = m_index.keyFor(m_video->onlyFromStart ? 0 : wanted.front());
        if (!m_run || !m_run->leadsTo(wanted.front()) || key > m_run->nextPacket()) startAt(key);
        std::shared_ptr<const AVFrame> picture = m_run->decode(wanted);
        if (!picture) {
            // A stream that renews its picture a strip at a time is whole only some way after a key.
            startAt(m_index.keyBefore(key));
            picture = m_run->decode(wanted);
        }
        if (!picture) throw refusal::damagedAt(m_index.path, wanted.front());
        if (m_video->presentation.size.isEmpty()) learnFromFirst(*picture);
        return [picture, video = m_video] { return toFrame(picture, video->presentation, video->index.path); };
    }

private:
    void learnFromFirst(const AVFrame& picture) {
        m_video->presentation = presentationOf(m_file->stream(), picture);
        m_video->onlyFromStart = m_run->hidesReordering();
        refusal::checkLimits(m_index.path, m_video->presentation.size, std::ssize(m_index.packetOfFrame));
    }

    void startAt(int key) {
        m_run.reset();
        AVPacket* packet = key > 0 ? seekTo(m_index.packets[key]) : nullptr;
        if (!packet) {
            m_file = std::make_unique<Demuxer>(m_index.path, m_index.kind);
            for (int passed = 0; passed <= key; ++passed) packet = m_file->next();
        }
        m_run = std::make_unique<DecodingRun>(m_index, m_video->pool, *m_file, key, packet);
    }

    /// Null if the file's own index does not lead there.
    AVPacket* seekTo(const VideoIndex::Packet& key) {
        if (!m_file) m_file = std::make_unique<Demuxer>(m_index.path, m_index.kind);
        if (!m_file->seek(key.stamp)) return nullptr;
        AVPacket* packet = m_file->next();
        while (packet && packet->pos < key.position) packet = m_file->next();
        return packet && packet->pos == key.position && packet->pts == key.stamp ? packet : nullptr;
    }

    std::shared_ptr<Video> m_video;
    const VideoIndex& m_index;
    std::unique_ptr<Demuxer> m_file;
    std::unique_ptr<DecodingRun> m_run;
};

}  // namespace

FrameSource openVideo(const QString& path, const FileOutline& outline) {
    const auto video = std::make_shared<Video>();
    video->index = indexVideo(path, outline);
    return {video->index.starts, [video] { return std::make_unique<VideoReader>(video); }};
}

}  // namespace cw
