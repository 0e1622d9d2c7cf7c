#include "core/media/decoding_run.h"

#include "core/base/parallel.h"
#include "core/media/refusal.h"

#include <algorithm>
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

Owned<AVCodecContext> openDecoder(const AVStream& stream, PlanePool& pool, const QString& path) {
    const AVCodec* codec = codecFor(stream);
    if (!codec) throw refusal::unknownCodec(path, avcodec_get_name(stream.codecpar->codec_id));
    auto decoder = own(avcodec_alloc_context3(codec));
    if (avcodec_parameters_to_context(decoder.get(), stream.codecpar) < 0) throw std::bad_alloc();
    // A frame's thread often waits for the frames that it leans on, so one more keeps the cores busy.
    decoder->thread_count = workerCount() > 1 ? workerCount() + 1 : 1;
    pool.serve(*decoder);
    if (avcodec_open2(decoder.get(), codec, nullptr) < 0) throw refusal::damaged(path);
    return decoder;
}

bool mayReorder(AVCodecID codec) {
    return (avcodec_descriptor_get(codec)->props & AV_CODEC_PROP_REORDER) != 0;
}

}  // namespace

DecodingRun::DecodingRun(const VideoIndex& index, PlanePool& pool, Demuxer& file, int key, AVPacket* keyPacket)
    : m_index(index), m_pool(pool), m_file(file), m_decoder(openDecoder(file.stream(), pool, index.path)),
      m_keyPacket(keyPacket), m_nextPacket(key), m_keyStamp(index.packets[key].stamp),
      m_countsPictures(!index.reordered && mayReorder(m_decoder->codec_id)) {}

bool DecodingRun::leadsTo(int frame) const {
    return frame > m_lastFrame && canDecode(frame) && !m_skipped.contains(frame);
}

Owned<AVFrame> DecodingRun::decode(std::span<const int> wanted) {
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
    return m_pool.adopt(std::move(picture), *m_decoder);
}

bool DecodingRun::canDecode(int frame) const {
    return frame >= 0 && frame < std::ssize(m_index.packetOfFrame) &&
           m_index.packets[m_index.packetOfFrame[frame]].stamp >= m_keyStamp;
}

int DecodingRun::numberOf(const AVFrame& picture) {
    if (!m_countsPictures || m_labels.empty()) return int(picture.pts);
    const int frame = m_labels.front();
    m_labels.pop_front();
    return frame;
}

bool DecodingRun::sendPacket(std::span<const int> wanted) {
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

}  // namespace cw
