#include "core/media/plane_pool.h"

#include <QtGlobal>

#include <algorithm>
#include <array>

namespace cw {
namespace {

constexpr int rowAlignment = 64;  // bytes; FFmpeg's widest vector

bool takesOutsideMemory(const AVCodecContext& decoder) {
    return (decoder.codec->capabilities & AV_CODEC_CAP_DR1) != 0;
}

}  // namespace

bool isPlanarYuv8(int format) {
    constexpr std::array layouts{AV_PIX_FMT_YUV420P,  AV_PIX_FMT_YUV422P,  AV_PIX_FMT_YUV444P,
                                 AV_PIX_FMT_YUVJ420P, AV_PIX_FMT_YUVJ422P, AV_PIX_FMT_YUVJ444P,
                                 AV_PIX_FMT_YUVA420P, AV_PIX_FMT_YUVA422P, AV_PIX_FMT_YUVA444P};
    return std::ranges::count(layouts, AVPixelFormat(format)) != 0;
}

void PlanePool::serve(AVCodecContext& decoder) {
    decoder.opaque = this;
    decoder.get_buffer2 = provideForDecoder;
#if LIBAVCODEC_VERSION_MAJOR < 60
    QT_IGNORE_DEPRECATIONS(decoder.thread_safe_callbacks = 1;)
#endif
}

Owned<AVFrame> PlanePool::adopt(Owned<AVFrame> picture, const AVCodecContext& decoder) {
    if (takesOutsideMemory(decoder) || !isPlanarYuv8(picture->format)) return picture;
    auto copy = own(av_frame_alloc());
    copy->format = picture->format;
    copy->width = picture->width;
    copy->height = picture->height;
    if (!provide(*copy, copy->width, copy->height) || av_frame_copy(copy.get(), picture.get()) < 0 ||
        av_frame_copy_props(copy.get(), picture.get()) < 0)
        throw std::bad_alloc();
    return copy;
}

int PlanePool::provideForDecoder(AVCodecContext* decoder, AVFrame* frame, int flags) {
    if (!takesOutsideMemory(*decoder) || !isPlanarYuv8(frame->format))
        return avcodec_default_get_buffer2(decoder, frame, flags);
    int width = frame->width, height = frame->height;
    std::array<int, AV_NUM_DATA_POINTERS> alignments{};
    avcodec_align_dimensions2(decoder, &width, &height, alignments.data());
    return static_cast<PlanePool*>(decoder->opaque)->provide(*frame, width, height) ? 0 : AVERROR(ENOMEM);
}

bool PlanePool::provide(AVFrame& frame, int paddedWidth, int paddedHeight) {
    const auto layout = AVPixelFormat(frame.format);
    const int width = FFALIGN(paddedWidth, 2 * rowAlignment);  // some decoders count on chroma rows of just half
    const int planeBytes = av_image_get_buffer_size(layout, width, paddedHeight, rowAlignment);
    if (planeBytes < 0) return false;
    const size_t bytes = size_t(planeBytes) + size_t(2) * rowAlignment;  // vector code reads a little past the end

    const std::scoped_lock lock(m_mutex);
    if (!m_buffers || bytes != m_bufferBytes) m_buffers.reset(av_buffer_pool_init(bytes, nullptr));
    m_bufferBytes = bytes;
    frame.buf[0] = m_buffers ? av_buffer_pool_get(m_buffers.get()) : nullptr;
    return frame.buf[0] && av_image_fill_arrays(frame.data, frame.linesize, frame.buf[0]->data, layout, width,
                                                paddedHeight, rowAlignment) >= 0;
}

}  // namespace cw
