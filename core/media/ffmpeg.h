#pragma once

#include "core/media/ffmpeg_calls.h"

#include <memory>
#include <mutex>
#include <new>

namespace cw {

struct FfmpegDeleter {
    void operator()(AVFormatContext* file) const { avformat_close_input(&file); }
    void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVBufferPool* pool) const { av_buffer_pool_uninit(&pool); }
    void operator()(SwrContext* resampler) const { swr_free(&resampler); }
    void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};

template <class Object> using Owned = std::unique_ptr<Object, FfmpegDeleter>;

/// Takes charge of what one of FFmpeg's allocating functions returned.
template <class Object> [[nodiscard]] Owned<Object> own(Object* allocated) {
    if (!allocated) throw std::bad_alloc();
    return Owned<Object>(allocated);
}

/// Its failures reach the artist as an Error, so its own log is noise.
inline void silenceFfmpeg() {
    static std::once_flag silenced;
    std::call_once(silenced, [] { av_log_set_level(AV_LOG_QUIET); });
}

}  // namespace cw
