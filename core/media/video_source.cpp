#include "core/media/video_source.h"

#include "core/base/parallel.h"
#include "core/media/demuxer.h"
#include "core/media/read_errors.h"
#include "core/media/video_frame.h"
#include "core/media/video_index.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace cw {
namespace {

/// FFmpeg's own VP8 and VP9 decoders are quicker than libvpx, but drop alpha.
const AVCodec* codecFor(const AVStream& stream) {
    const AVCodecID id = stream.codecpar->codec_id;
    const AVDictionaryEntry* alphaMode = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
    const bool hasAlpha = alphaMode && qstrcmp(alphaMode->value, "0") != 0;
    if (hasAlpha && id == AV_CODEC_ID_VP8) return avcodec_find_decoder_by_name("libvpx");
    if (hasAlpha && id == AV_CODEC_ID_VP9) return avcodec_find_decoder_by_name("libvpx-vp9");
    return avcodec_find_decoder(id);
}

Owned<AVCodecContext> openDecoder(const AVStream& stream, const QString& path) {
    const AVCodec* codec = codecFor(stream);
    if (!codec) throw readError::unknownCodec(path, avcodec_get_name(stream.codecpar->codec_id));
    auto decoder = own(avcodec_alloc_context3(codec));
    if (avcodec_parameters_to_context(decoder.get(), stream.codecpar) < 0) throw std::bad_alloc();
    // A frame's thread often waits for the frames that it leans on, so one more keeps the cores busy.
    decoder->thread_count = workerCount() > 1 ? workerCount() + 1 : 1;
    if (avcodec_open2(decoder.get(), codec, nullptr) < 0) throw readError::damaged(path);
    return decoder;
}

/// One decoder's run forward from a key packet. Packets go in labelled with their frame numbers, so each picture
/// that comes out says which frame it is.
class DecodingRun {
public:
    DecodingRun(const VideoIndex& index, Demuxer& file, int key, AVPacket* keyPacket)
        : m_index(index), m_file(file), m_decoder(openDecoder(file.stream(), index.path)), m_keyPacket(keyPacket),
          m_nextPacket(key), m_keyStamp(index.packets[key].stamp),
          m_countsPictures(!index.reordered &&
                           (avcodec_descriptor_get(m_decoder->codec_id)->props & AV_CODEC_PROP_REORDER) != 0) {}

    /// Whether going on is a way to `frame`, and no longer than starting again.
    [[nodiscard]] bool leadsTo(int frame) const {
        return frame > m_lastFrame && canDecode(frame) && !m_skipped.contains(frame) &&
               m_index.keyFor(frame) <= m_nextPacket;
    }

    /// The first of `wanted`, or null if it or a picture on the way does not come out whole.
    Owned<AVFrame> decode(std::span<const int> wanted) {
        auto picture = own(av_frame_alloc());
        while (m_lastFrame < wanted.front()) {
            const int status = avcodec_receive_frame(m_decoder.get(), picture.get());
            if (status == AVERROR(EAGAIN) && sendPacket(wanted)) continue;
            if (status < 0) return nullptr;
            const int frame = numberOf(*picture);
            if (!canDecode(frame)) continue;
            if (picture->decode_error_flags != 0 || (picture->flags & AV_FRAME_FLAG_CORRUPT) != 0) return nullptr;
            m_lastFrame = frame;
        }
        if (m_lastFrame != wanted.front()) return nullptr;
        return picture;
    }

private:
    [[nodiscard]] bool canDecode(int frame) const {
        return frame >= 0 && frame < std::ssize(m_index.packetOfFrame) &&
               m_index.packets[m_index.packetOfFrame[frame]].stamp >= m_keyStamp;
    }

    int numberOf(const AVFrame& picture) {
        if (!m_countsPictures || m_labels.empty()) return int(picture.pts);
        const int frame = m_labels.front();
        m_labels.pop_front();
        return frame;
    }

    bool sendPacket(std::span<const int> wanted) {
        if (m_nextPacket == std::ssize(m_index.packets)) return avcodec_send_packet(m_decoder.get(), nullptr) >= 0;
        AVPacket* packet = m_keyPacket ? std::exchange(m_keyPacket, nullptr) : m_file.next();
        if (!packet) return false;
        const int frame = m_index.packets[m_nextPacket++].frame;
        packet->pts = frame;
        packet->dts = AV_NOPTS_VALUE;
        packet->flags &= ~AV_PKT_FLAG_DISCARD;
        if (m_countsPictures) m_labels.push_back(frame);
        // Only in H.264 is a picture marked "no reference" sure to be needed by no other.
        const bool skip = m_decoder->codec_id == AV_CODEC_ID_H264 && !m_countsPictures && frame < wanted.back() &&
                          !std::ranges::binary_search(wanted, frame);
        if (skip) m_skipped.insert(frame);
        m_decoder->skip_frame = skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
        return avcodec_send_packet(m_decoder.get(), packet) >= 0;
    }

    const VideoIndex& m_index;
    Demuxer& m_file;
    Owned<AVCodecContext> m_decoder;
    AVPacket* m_keyPacket;  ///< already read from the file, until it is sent
    int m_nextPacket;
    std::int64_t m_keyStamp;
    /// A raw stream copied into a container has B-frames but stamps in packet order, which makes labels wrong.
    /// Where the stamps show no reordering, pictures are therefore numbered in the order in which they come out.
    bool m_countsPictures;
    std::deque<int> m_labels;  ///< of the packets in the decoder, if pictures are counted
    std::set<int> m_skipped;
    int m_lastFrame = -1;
};

class VideoReader : public FrameReader {
public:
    /// `presentation` is shared by a clip's readers. The first read sets it, before there is a second reader.
    VideoReader(std::shared_ptr<const VideoIndex> index, std::shared_ptr<Presentation> presentation)
        : m_index(std::move(index)), m_presentation(std::move(presentation)) {}

    PendingFrame read(std::span<const int> wanted) override {
        const int key = m_index->keyFor(wanted.front());
        if (!m_run || !m_run->leadsTo(wanted.front())) startAt(key);
        std::shared_ptr<const AVFrame> picture = m_run->decode(wanted);
        if (!picture) {
            // A stream that renews its picture a strip at a time is whole only some way after a key.
            startAt(m_index->keyBefore(key));
            picture = m_run->decode(wanted);
        }
        if (!picture) throw readError::damagedAt(m_index->path, wanted.front());
        if (m_presentation->size.isEmpty()) {
            *m_presentation = presentationOf(m_file->stream(), *picture);
            readError::checkLimits(m_index->path, m_presentation->size, std::ssize(m_index->packetOfFrame));
        }
        return [picture, presentation = *m_presentation, path = m_index->path] {
            return toFrame(picture, presentation, path);
        };
    }

private:
    void startAt(int key) {
        m_run.reset();
        AVPacket* packet = key > 0 ? seekTo(m_index->packets[key]) : nullptr;
        if (!packet) {
            m_file = std::make_unique<Demuxer>(m_index->path, m_index->kind);
            for (int passed = 0; passed <= key; ++passed) packet = m_file->next();
        }
        m_run = std::make_unique<DecodingRun>(*m_index, *m_file, key, packet);
    }

    /// Null if the file's own index does not lead there.
    AVPacket* seekTo(const VideoIndex::Packet& key) {
        if (!m_file) m_file = std::make_unique<Demuxer>(m_index->path, m_index->kind);
        if (!m_file->seek(key.stamp)) return nullptr;
        AVPacket* packet = m_file->next();
        while (packet && packet->pos < key.position) packet = m_file->next();
        return packet && packet->pos == key.position && packet->pts == key.stamp ? packet : nullptr;
    }

    std::shared_ptr<const VideoIndex> m_index;
    std::shared_ptr<Presentation> m_presentation;
    std::unique_ptr<Demuxer> m_file;
    std::unique_ptr<DecodingRun> m_run;
};

}  // namespace

FrameSource openVideo(const QString& path, const FileOutline& outline) {
    const auto index = std::make_shared<const VideoIndex>(indexVideo(path, outline));
    return {index->starts, [index, presentation = std::make_shared<Presentation>()] {
                return std::make_unique<VideoReader>(index, presentation);
            }};
}

}  // namespace cw
