#pragma once

#include "core/media/ffmpeg.h"

#include <mutex>

namespace cw {

/// Whether Frame can use pictures of this layout as they are.
[[nodiscard]] bool isPlanarYuv8(int format);

/// The memory of a clip's planar frames, shared by all its decoders. A decoder's own pool stays whole for as long as
/// one frame from it is cached, so with a pool for each run, scrubbing would outgrow the cache's limit.
class PlanePool {
public:
    /// Makes `decoder`, which is not open yet and must not outlive the pool, draw from it.
    void serve(AVCodecContext& decoder);
    /// `picture` itself, unless it is planar and its decoder can only use memory of its own: then a copy in the pool.
    [[nodiscard]] Owned<AVFrame> adopt(Owned<AVFrame> picture, const AVCodecContext& decoder);

private:
    static int provideForDecoder(AVCodecContext* decoder, AVFrame* frame, int flags);
    [[nodiscard]] bool provide(AVFrame& frame, int paddedWidth, int paddedHeight);

    std::mutex m_mutex;
    Owned<AVBufferPool> m_buffers;
    size_t m_bufferBytes = 0;
};

}  // namespace cw
