#include "core/media/moving/video_writer.h"

#include "core/base/safe_files.h"
#include "core/base/wide.h"
#include "core/media/colour_numbers.h"
#include "core/media/ffmpeg.h"
#include "core/media/moving/moving_picture.h"
#include "core/media/sound.h"

#include <array>
#include <cmath>
#include <cstring>

namespace cw {
namespace {

struct MuxerDeleter {
    bool isInMemory = true;

    void operator()(AVFormatContext* muxer) const {
        std::uint8_t* bytes = nullptr;
        if (muxer->pb && isInMemory) avio_close_dyn_buf(muxer->pb, &bytes);
        if (muxer->pb && !isInMemory) avio_closep(&muxer->pb);
        av_free(bytes);
        avformat_free_context(muxer);
    }
};

Error missingPart(const QString& name, const VideoFormat& format, const char* part) {
    const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(av_get_pix_fmt(format.pixels));
    const bool keepsAlpha = layout && (layout->flags & AV_PIX_FMT_FLAG_ALPHA) && !(layout->flags & AV_PIX_FMT_FLAG_PAL);
    return {name, QObject::tr("The FFmpeg on this computer was built without %1, which this video needs.").arg(part),
            keepsAlpha ? QObject::tr("Install one that has it, or export APNG or WebP, which keep alpha too.")
                       : QObject::tr("Install one that has it, or choose another format.")};
}

/// From red, green and blue to one of Y, U and V in video's range, in 16.16 fixed point.
struct ChannelWeights {
    int red, green, blue, offset;

    ChannelWeights(std::array<double, 3> shares, int levels, int zero)
        : red(qRound(shares[0] * levels / 255 * 65'536)), green(qRound(shares[1] * levels / 255 * 65'536)),
          blue(qRound(shares[2] * levels / 255 * 65'536)), offset(zero * 65'536 + 32'768) {}
};

CW_WIDE void toLuma(const QRgb* __restrict from, std::uint8_t* __restrict to, int count, const ChannelWeights weights) {
    for (int x = 0; x < count; ++x)
        to[x] = std::uint8_t((qRed(from[x]) * weights.red + qGreen(from[x]) * weights.green +
                              qBlue(from[x]) * weights.blue + weights.offset) >>
                             16);
}

CW_WIDE void toChroma(const QRgb* __restrict upper, const QRgb* __restrict lower, std::uint8_t* __restrict to,
                      int count, const ChannelWeights weights) {
    for (int x = 0; x < count; ++x) {
        const auto sum = [&](QRgb mask) {
            return (upper[2 * x] & mask) + (upper[2 * x + 1] & mask) + (lower[2 * x] & mask) +
                   (lower[2 * x + 1] & mask);
        };
        const QRgb redAndBlue = sum(0xff00ff);
        to[x] = std::uint8_t((int(redAndBlue >> 16) * weights.red + int(sum(0xff00) >> 8) * weights.green +
                              int(redAndBlue & 0xffff) * weights.blue + 4 * weights.offset) >>
                             18);
    }
}

/// At its exact settings swscale takes as long over enlarged pixel art as the encoder does. Here a row that is like the
/// one above is copied.
void toYuv420(const QImage& picture, const AVFrame& frame) {
    const auto [red, blue] = frame.colorspace == AVCOL_SPC_BT709 ? std::pair(0.2126, 0.0722) : std::pair(0.299, 0.114);
    const double green = 1 - red - blue;
    const ChannelWeights luma({red, green, blue}, 219, 16);
    const std::array chroma{ChannelWeights({red / (blue - 1), green / (blue - 1), 1}, 112, 128),
                            ChannelWeights({1, green / (red - 1), blue / (red - 1)}, 112, 128)};
    const int width = picture.width();
    const auto rowOf = [&](size_t plane, int y) { return frame.data[plane] + qsizetype(y) * frame.linesize[plane]; };
    int alike = 0;  // rows above this one that are the same
    for (int y = 0; y < picture.height(); ++y) {
        const std::span<const QRgb> row = pixelRow(picture, y), above = pixelRow(picture, std::max(0, y - 1));
        alike = y > 0 && std::memcmp(row.data(), above.data(), row.size_bytes()) == 0 ? alike + 1 : 0;
        if (alike > 0)
            std::copy_n(rowOf(0, y - 1), width, rowOf(0, y));
        else
            toLuma(row.data(), rowOf(0, y), width, luma);
        if (y % 2 == 0) continue;
        for (size_t plane = 1; plane <= chroma.size(); ++plane)
            if (alike >= 3)
                std::copy_n(rowOf(plane, y / 2 - 1), width / 2, rowOf(plane, y / 2));
            else
                toChroma(above.data(), row.data(), rowOf(plane, y / 2), width / 2, chroma[plane - 1]);
    }
}

void copyPixels(const QImage& picture, const AVFrame& frame) {
    av_image_copy_plane(frame.data[0], frame.linesize[0], picture.constBits(), int(picture.bytesPerLine()),
                        picture.width() * picture.depth() / 8, picture.height());
}

/// One encoder and its stream.
struct Channel {
    Owned<AVCodecContext> codec;
    AVStream* stream = nullptr;
    std::int64_t next = 0;  // the time of what comes next, in the codec's units
};

}  // namespace

class VideoWriter::State {
public:
    State(const VideoFormat& format, QString name, QString path)
        : m_format(format), m_name(std::move(name)), m_path(std::move(path)), m_muxer(nullptr, {m_path.isEmpty()}) {
        silenceFfmpeg();
        m_video.codec = encoderNamed(format.encoder);
        if (format.soundEncoder) m_sound.codec = encoderNamed(format.soundEncoder);
        AVFormatContext* muxer = nullptr;
        const QByteArray address = "file:" + m_path.toUtf8();
        if (avformat_alloc_output_context2(&muxer, nullptr, format.container,
                                           m_path.isEmpty() ? nullptr : address.constData()) < 0)
            throw missingPart(m_name, format, format.container);
        m_muxer.reset(muxer);
    }

    void start(QSize size, double fps) {
        constexpr int mostTerm = 60'000;  // it holds 60000/1001, and is a time scale that editors accept
        AVCodecContext& codec = *m_video.codec;
        codec.width = size.width();
        codec.height = size.height();
        codec.pix_fmt = av_get_pix_fmt(m_format.pixels);
        codec.framerate = av_d2q(fps, mostTerm);
        codec.time_base = av_inv_q(codec.framerate);
        codec.colorspace = AVCOL_SPC_BT709;
        codec.color_primaries = AVCOL_PRI_BT709;
        codec.color_range = AVCOL_RANGE_MPEG;
        open(m_video, m_format.options);
        m_video.stream->avg_frame_rate = codec.framerate;
        if (m_sound.codec) openSound();

        m_muxer->flags |= AVFMT_FLAG_BITEXACT;
        require(av_set_options_string(m_muxer.get(), m_format.containerOptions, "=", ":"));
        requireWritten(m_path.isEmpty() ? avio_open_dyn_buf(&m_muxer->pb)
                                        : avio_open(&m_muxer->pb, m_muxer->url, AVIO_FLAG_WRITE));
        requireWritten(avformat_write_header(m_muxer.get(), nullptr));
    }

    void add(const QImage& picture) {
        const AVPixelFormat layout = m_video.codec->pix_fmt;
        m_last = newPicture(layout);
        if (layout == AV_PIX_FMT_YUV420P && picture.width() % 2 == 0 && picture.height() % 2 == 0) {
            toYuv420(picture, *m_last);
        } else if (layout == AV_PIX_FMT_0RGB32) {
            copyPixels(picture, *m_last);
        } else if (layout == AV_PIX_FMT_PAL8) {
            copyPixels(picture, *m_last);
            QList<QRgb> colours = picture.colorTable();
            colours.resize(AVPALETTE_COUNT, ~RGB_MASK);
            std::memcpy(m_last->data[1], colours.constData(), AVPALETTE_SIZE);
        } else {
            convert(picture, *m_last);
        }
        m_coded.clear();
        repeat();
    }

    void repeat() {
        m_last->pts = m_video.next++;
        if (m_coded.empty()) return send(m_video, m_last.get());
        const Owned<AVPacket> packet = own(av_packet_alloc());
        require(av_new_packet(packet.get(), int(m_coded.size())));
        std::ranges::copy(m_coded, packet->data);
        packet->pts = packet->dts = m_last->pts;
        packet->flags = AV_PKT_FLAG_KEY;
        write(m_video, *packet);
    }

    void addSound(std::span<const float> samples) {
        m_samples.insert(m_samples.end(), samples.begin(), samples.end());
        const auto whole = size_t(m_sound.codec->frame_size) * Sound::channels;
        size_t sent = 0;
        for (; sent + whole <= m_samples.size(); sent += whole) sendSound(std::span(m_samples).subspan(sent, whole));
        m_samples.erase(m_samples.begin(), m_samples.begin() + qsizetype(sent));
    }

    QByteArray finish() {
        if (!m_samples.empty()) sendSound(m_samples);
        if (m_sound.codec) send(m_sound, nullptr);
        send(m_video, nullptr);
        requireWritten(av_write_trailer(m_muxer.get()));
        if (!m_path.isEmpty()) {
            requireWritten(avio_closep(&m_muxer->pb));
            return {};
        }
        std::uint8_t* bytes = nullptr;
        const int size = avio_get_dyn_buf(m_muxer->pb, &bytes);
        require(m_muxer->pb->error);
        return {reinterpret_cast<const char*>(bytes), size};
    }

private:
    static QString reasonFor(int outcome) {
        std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
        av_strerror(outcome, reason.data(), reason.size());
        return reason.data();
    }

    void require(int outcome) const {
        if (outcome < 0) throw encodingFailed(m_name, QString(m_format.ending).toUpper(), reasonFor(outcome));
    }

    void requireWritten(int outcome) const {
        if (outcome < 0 && !m_path.isEmpty()) throw cannotWrite(m_name, reasonFor(outcome));
        require(outcome);
    }

    [[nodiscard]] Owned<AVCodecContext> encoderNamed(const char* name) const {
        const AVCodec* encoder = avcodec_find_encoder_by_name(name);
        if (!encoder) throw missingPart(m_name, m_format, name);
        return own(avcodec_alloc_context3(encoder));
    }

    void open(Channel& channel, const char* options) {
        AVCodecContext* codec = channel.codec.get();
        // Options may ask for more threads, but only for a fixed number: it changes the bytes.
        codec->thread_count = 1;
        require(av_set_options_string(codec, options, "=", ":"));
        codec->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
        require(avcodec_open2(codec, nullptr, nullptr));
        channel.stream = avformat_new_stream(m_muxer.get(), nullptr);
        if (!channel.stream) throw std::bad_alloc();
        channel.stream->time_base = codec->time_base;
        require(avcodec_parameters_from_context(channel.stream->codecpar, codec));
    }

    void openSound() {
        AVCodecContext& codec = *m_sound.codec;
        const std::string_view samples = m_format.soundSamples;
        codec.sample_fmt = samples == "s16"   ? AV_SAMPLE_FMT_S16
                           : samples == "flt" ? AV_SAMPLE_FMT_FLT
                                              : AV_SAMPLE_FMT_FLTP;
        codec.sample_rate = Sound::rate;
        codec.time_base = {1, Sound::rate};
        av_channel_layout_default(&codec.ch_layout, Sound::channels);
        open(m_sound, m_format.soundOptions);
#if LIBAVFORMAT_VERSION_MAJOR < 60
        // Matroska's readers take Opus's delay off each time. Before FFmpeg 6 its writer does not put it on, and moves
        // the pictures 7 ms later instead.
        if (codec.codec_id == AV_CODEC_ID_OPUS) m_sound.next = codec.initial_padding;
#endif
    }

    [[nodiscard]] Owned<AVFrame> newPicture(AVPixelFormat layout) const {
        const AVCodecContext& codec = *m_video.codec;
        Owned<AVFrame> frame = own(av_frame_alloc());
        frame->width = codec.width;
        frame->height = codec.height;
        frame->format = layout;
        frame->colorspace = codec.colorspace;
        frame->color_primaries = codec.color_primaries;
        frame->color_trc = codec.color_trc;
        frame->color_range = codec.color_range;
        require(av_frame_get_buffer(frame.get(), 0));
        return frame;
    }

    void convert(const QImage& picture, const AVFrame& frame) {
        if (!m_scaler) {
            m_scaler = own(sws_getContext(
                frame.width, frame.height, AV_PIX_FMT_RGB32, frame.width, frame.height, m_video.codec->pix_fmt,
                SWS_AREA | SWS_ACCURATE_RND | SWS_BITEXACT | SWS_FULL_CHR_H_INP, nullptr, nullptr, nullptr));
            constexpr int unchanged = 1 << 16;  // contrast and saturation, in 16.16 fixed point
            const int* weights = sws_getCoefficients(frame.colorspace);
            sws_setColorspaceDetails(m_scaler.get(), weights, 1, weights, 0, 0, unchanged, unchanged);
        }
        // swscale may read past the end of a row, so it gets a padded buffer of FFmpeg's own.
        const Owned<AVFrame> source = newPicture(AV_PIX_FMT_RGB32);
        copyPixels(picture, *source);
        require(sws_scale(m_scaler.get(), source->data, source->linesize, 0, frame.height, frame.data, frame.linesize));
    }

    void sendSound(std::span<const float> samples) {
        const Owned<AVFrame> frame = own(av_frame_alloc());
        frame->nb_samples = int(samples.size()) / Sound::channels;
        frame->format = m_sound.codec->sample_fmt;
        frame->sample_rate = Sound::rate;
        av_channel_layout_default(&frame->ch_layout, Sound::channels);
        require(av_frame_get_buffer(frame.get(), 0));
        if (frame->format == AV_SAMPLE_FMT_S16) {
            std::ranges::transform(samples, reinterpret_cast<std::int16_t*>(frame->data[0]), [](float sample) {
                return std::int16_t(std::clamp(qRound(sample * 32'768), -32'768, 32'767));
            });
        } else if (frame->format == AV_SAMPLE_FMT_FLT) {
            std::ranges::copy(samples, reinterpret_cast<float*>(frame->data[0]));
        } else {
            for (size_t index = 0; index < samples.size(); ++index)
                reinterpret_cast<float*>(frame->data[index % Sound::channels])[index / Sound::channels] =
                    samples[index];
        }
        frame->pts = std::exchange(m_sound.next, m_sound.next + frame->nb_samples);
        send(m_sound, frame.get());
    }

    void send(const Channel& channel, const AVFrame* frame) {
        require(avcodec_send_frame(channel.codec.get(), frame));
        for (const Owned<AVPacket> packet = own(av_packet_alloc());;) {
            const int outcome = avcodec_receive_packet(channel.codec.get(), packet.get());
            if (outcome == AVERROR(EAGAIN) || outcome == AVERROR_EOF) return;
            require(outcome);
            if (&channel == &m_video && channel.codec->gop_size == 1 && frame && packet->pts == frame->pts)
                m_coded.assign(packet->data, packet->data + packet->size);
            write(channel, *packet);
        }
    }

    void write(const Channel& channel, AVPacket& packet) {
        if (&channel == &m_video) packet.duration = 1;
        packet.stream_index = channel.stream->index;
        av_packet_rescale_ts(&packet, channel.codec->time_base, channel.stream->time_base);
        requireWritten(av_interleaved_write_frame(m_muxer.get(), &packet));
    }

    VideoFormat m_format;
    QString m_name, m_path;
    Channel m_video, m_sound;
    std::unique_ptr<AVFormatContext, MuxerDeleter> m_muxer;
    Owned<SwsContext> m_scaler;
    Owned<AVFrame> m_last;
    std::vector<std::uint8_t> m_coded;  // that picture, if it is coded on its own and so can be written again
    std::vector<float> m_samples;       // too few for the encoder as yet
};

VideoWriter::VideoWriter(const VideoFormat& format, const QString& name, const QString& path)
    : m_state(std::make_unique<State>(format, name, path)) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::start(QSize size, double fps) {
    m_state->start(size, fps);
}

void VideoWriter::add(const QImage& picture) {
    m_state->add(picture);
}

void VideoWriter::repeat() {
    m_state->repeat();
}

void VideoWriter::addSound(std::span<const float> samples) {
    m_state->addSound(samples);
}

QByteArray VideoWriter::finish() {
    return m_state->finish();
}

}  // namespace cw
