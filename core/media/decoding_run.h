#pragma once

#include "core/media/demuxer.h"
#include "core/media/plane_pool.h"
#include "core/media/video_index.h"

#include <deque>
#include <set>
#include <span>

namespace cw {

/// One decoder's run forward from a key packet. Packets go in labelled with their frame numbers, so each picture that
/// comes out says which frame it is.
class DecodingRun {
public:
    /// `keyPacket` is the one that `file` gave last, and `key` its place in the index.
    DecodingRun(const VideoIndex& index, PlanePool& pool, Demuxer& file, int key, AVPacket* keyPacket);

    /// Whether `frame` is still to come, and will not be skipped.
    [[nodiscard]] bool leadsTo(int frame) const;
    [[nodiscard]] int nextPacket() const { return m_nextPacket; }
    /// Whether the stream has B-frames that its stamps do not show. Known once a frame has been decoded.
    [[nodiscard]] bool hidesReordering() const { return m_countsPictures && m_decoder->has_b_frames > 0; }

    /// The first of `wanted`, or null if it or a picture on the way does not come out whole.
    [[nodiscard]] Owned<AVFrame> decode(std::span<const int> wanted);

private:
    [[nodiscard]] bool canDecode(int frame) const;
    [[nodiscard]] int numberOf(const AVFrame& picture);
    [[nodiscard]] bool sendPacket(std::span<const int> wanted);

    const VideoIndex& m_index;
    PlanePool& m_pool;
    Demuxer& m_file;
    Owned<AVCodecContext> m_decoder;
    AVPacket* m_keyPacket;  ///< null once it has been sent
    int m_nextPacket;
    std::int64_t m_keyStamp;
    /// A raw stream copied into a container has B-frames but stamps in packet order, which makes labels wrong.
    /// Where the stamps show no reordering, pictures are therefore numbered in the order in which they come out.
    bool m_countsPictures;
    std::deque<int> m_labels;  ///< of the packets in the decoder, if pictures are counted
    std::set<int> m_skipped;
    int m_lastFrame = -1;
};

}  // namespace cw
