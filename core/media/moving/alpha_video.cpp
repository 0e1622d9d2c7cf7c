#include "core/media/moving/alpha_video.h"

#include "core/media/ffmpeg.h"
#include "core/media/moving/moving_picture.h"

#include <array>

namespace cw {
namespace {

/// A file in memory.
struct MuxerDeleter {
    void operator()(AVFormatContext* muxer) const {
        std::uint8_t* bytes = nullptr;
        if (muxer->pb) avio_close_dyn_buf(muxer->pb, &bytes);
        av_free(bytes);
        avformat_free_context(muxer);
    }
};

Error missingPart(const QString& name, const char* part) {
    return {name, QObject::tr("The FFmpeg on this computer was built without %1, which this video needs.").arg(part),
            QObject::tr("Install one that has it, or export APNG or WebP, which keep alpha too.")};
}

class VideoWriter {
public:
    VideoWriter(const VideoFormat& format, QString name) : m_format(format), m_name(std::move(name)) {
        silenceFfmpeg();
        const AVCodec* encoder = avcodec_find_encoder_by_name(format.encoder);
        if (!encoder) throw missingPart(m_name, format.encoder);
        m_codec = own(avcodec_alloc_context3(encoder));
        AVFormatContext* muxer = nullptr;
        if (avformat_alloc_output_context2(&muxer, nullptr, format.container, nullptr) < 0)
            throw missingPart(m_name, format.container);
        m_muxer.reset(muxer);
    }

    void start(QSize size, double fps) {
        constexpr int mostTerm = 60'000;  // it holds 60000/1001, and is a time scale that editors accept
        m_codec->width = size.width();
        m_codec->height = size.height();
        m_codec->pix_fmt = av_get_pix_fmt(m_format.pixels);
        m_codec->framerate = av_d2q(fps, mostTerm);
        m_codec->time_base = av_inv_q(m_codec->framerate);
        m_codec->colorspace = AVCOL_SPC_BT709;
        m_codec->color_primaries = AVCOL_PRI_BT709;
        m_codec->color_range = AVCOL_RANGE_MPEG;
        require(av_set_options_string(m_codec.get(), m_format.options, "=", ":"));
        // The bytes must depend on neither the cores nor the clock.
        m_codec->thread_count = 1;
        m_codec->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
        m_muxer->flags |= AVFMT_FLAG_BITEXACT;
        require(avcodec_open2(m_codec.get(), nullptr, nullptr));

        m_stream = avformat_new_stream(m_muxer.get(), nullptr);
        if (!m_stream) throw std::bad_alloc();
        m_stream->time_base = m_codec->time_base;
        m_stream->avg_frame_rate = m_codec->framerate;
        require(avcodec_parameters_from_context(m_stream->codecpar, m_codec.get()));
        require(avio_open_dyn_buf(&m_muxer->pb));
        require(avformat_write_header(m_muxer.get(), nullptr));

        m_scaler = own(sws_getContext(size.width(), size.height(), AV_PIX_FMT_RGB32, size.width(), size.height(),
                                      m_codec->pix_fmt, SWS_AREA | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INP,
                                      nullptr, nullptr, nullptr));
        constexpr int unchanged = 1 << 16;  // contrast and saturation, in 16.16 fixed point
        const int* weights = sws_getCoefficients(SWS_CS_ITU709);
        sws_setColorspaceDetails(m_scaler.get(), weights, 1, weights, 0, 0, unchanged, unchanged);
    }

    void add(const QImage& picture) {
        // swscale may read past the end of a row, so it gets a padded buffer of FFmpeg's own.
        const Owned<AVFrame> source = newFrame(AV_PIX_FMT_RGB32), frame = newFrame(m_codec->pix_fmt);
        av_image_copy_plane(source->data[0], source->linesize[0], picture.constBits(), int(picture.bytesPerLine()),
                            picture.width() * int(sizeof(QRgb)), picture.height());
        require(sws_scale(m_scaler.get(), source->data, source->linesize, 0, picture.height(), frame->data,
                          frame->linesize));
        frame->colorspace = m_codec->colorspace;
        frame->color_primaries = m_codec->color_primaries;
        frame->color_trc = m_codec->color_trc;
        frame->color_range = m_codec->color_range;
        frame->pts = m_count++;
        send(frame.get());
    }

    [[nodiscard]] QByteArray finish() {
        send(nullptr);
        require(av_write_trailer(m_muxer.get()));
        std::uint8_t* bytes = nullptr;
        const int size = avio_get_dyn_buf(m_muxer->pb, &bytes);
        require(m_muxer->pb->error);
        return {reinterpret_cast<const char*>(bytes), size};
    }

private:
    void require(int outcome) const {
        if (outcome >= 0) return;
        std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
        av_strerror(outcome, reason.data(), reason.size());
        throw encodingFailed(m_name, QString(m_format.ending).toUpper(), reason.data());
    }

    [[nodiscard]] Owned<AVFrame> newFrame(AVPixelFormat layout) const {
        Owned<AVFrame> frame = own(av_frame_alloc());
        frame->width = m_codec->width;
        frame->height = m_codec->height;
        frame->format = layout;
        require(av_frame_get_buffer(frame.get(), 0));
        return frame;
    }

    void send(const AVFrame* frame) {
        require(avcodec_send_frame(m_codec.get(), frame));
        for (const Owned<AVPacket> packet = own(av_packet_alloc());;) {
            const int outcome = avcodec_receive_packet(m_codec.get(), packet.get());
            if (outcome == AVERROR(EAGAIN) || outcome == AVERROR_EOF) return;
            require(outcome);
            packet->duration = 1;
            av_packet_rescale_ts(packet.get(), m_codec->time_base, m_stream->time_base);
            require(av_interleaved_write_frame(m_muxer.get(), packet.get()));
        }
    }

    VideoFormat m_format;
    QString m_name;
    Owned<AVCodecContext> m_codec;
    std::unique_ptr<AVFormatContext, MuxerDeleter> m_muxer;
    AVStream* m_stream = nullptr;
    Owned<SwsContext> m_scaler;
    std::int64_t m_count = 0;
};

}  // namespace

QByteArray encodeVideo(const QList<QImage>& pictures, double fps, const VideoFormat& format, const QString& name,
                       const Job& job) {
    return encodeVideo(int(pictures.size()), [&](int index) { return pictures[index]; }, fps, format, name, job);
}

QByteArray encodeVideo(int count, const std::function<QImage(int)>& picture, double fps, const VideoFormat& format,
                       const QString& name, const Job& job) {
    VideoWriter writer(format, name);
    for (int index = 0; index < count; ++index) {
        job.checkpoint(double(index) / count);
        const QImage next = picture(index);
        if (index == 0) writer.start(next.size(), fps);
        writer.add(next);
    }
    return writer.finish();
}

}  // namespace cw
