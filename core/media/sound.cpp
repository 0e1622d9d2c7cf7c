#include "core/media/sound.h"

#include "core/base/fence.h"
#include "core/media/ffmpeg.h"
#include "core/media/refusal.h"

#include <QFile>
#include <QMap>
#include <QtEndian>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace cw {
namespace {

/// Null if it is no file of a kind that holds sound. The lists rule out playlists, which would open other files.
Owned<AVFormatContext> opened(const QString& path) {
    requireWithinFence(path);
    silenceFfmpeg();
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", "wav,aiff,mp3,flac,ogg,aac,mov,matroska", 0);
    AVFormatContext* file = nullptr;
    avformat_open_input(&file, ("file:" + path).toUtf8().constData(), nullptr, &options);
    av_dict_free(&options);
    return Owned<AVFormatContext>(file);
}

const AVStream* trackOf(const AVFormatContext& file, AVMediaType type) {
    const std::span streams(file.streams, file.nb_streams);
    const auto found = std::ranges::find_if(streams, [&](const AVStream* stream) {
        return stream->codecpar->codec_type == type && (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
    });
    return found == streams.end() ? nullptr : *found;
}

/// Hands each decoded frame of `track` to `take`, and each packet of another track to `pass`.
template <class Take, class Pass>
void decode(AVFormatContext& file, const AVStream& track, const QString& path, const Job& job, Take take, Pass pass) {
    const AVCodec* decoder = avcodec_find_decoder(track.codecpar->codec_id);
    if (!decoder) throw refusal::unknownCodec(path, avcodec_get_name(track.codecpar->codec_id));
    const auto codec = own(avcodec_alloc_context3(decoder));
    codec->pkt_timebase = track.time_base;
    if (avcodec_parameters_to_context(codec.get(), track.codecpar) < 0 ||
        avcodec_open2(codec.get(), decoder, nullptr) < 0)
        throw refusal::damaged(path);
    const auto packet = own(av_packet_alloc());
    const auto frame = own(av_frame_alloc());
    for (int status = 0; status != AVERROR_EOF; av_packet_unref(packet.get())) {
        job.checkpoint(0);
        status = av_read_frame(&file, packet.get());
        if (status < 0 && status != AVERROR_EOF) throw refusal::damaged(path);
        if (status == 0 && packet->stream_index != track.index) {
            pass(*packet);
            continue;
        }
        // Players pass over a bad packet, such as a tag, so only the length that is lost counts.
        avcodec_send_packet(codec.get(), status == 0 ? packet.get() : nullptr);
        while (avcodec_receive_frame(codec.get(), frame.get()) == 0) take(*frame);
    }
}

double secondsOf(std::int64_t stamp, const AVStream& track) {
    return double(stamp) * av_q2d(track.time_base);
}

/// Brings decoded frames to the rate and the channels of a Sound.
class Resampler {
public:
    explicit Resampler(QString path) : m_path(std::move(path)) {}

    void add(AVFrame& frame) {
        if (frame.ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&frame.ch_layout, frame.ch_layout.nb_channels);
        const std::tuple form(frame.format, frame.sample_rate, frame.ch_layout.nb_channels);
        if (form != m_form) {
            finish();
            m_context = own(swr_alloc());
            m_form = form;
        }
        convert(&frame);
    }
    void finish() {
        if (m_context) convert(nullptr);
    }

    Sound sound;

private:
    void convert(const AVFrame* frame) {
        // FFmpeg would spread one channel over two at half its power, where players play it in full on both.
        const int channels = std::min(std::get<2>(m_form), Sound::channels);
        const auto converted = own(av_frame_alloc());
        av_channel_layout_default(&converted->ch_layout, channels);
        converted->format = AV_SAMPLE_FMT_S16;
        converted->sample_rate = Sound::rate;
        if (swr_convert_frame(m_context.get(), converted.get(), frame) < 0) throw refusal::damaged(m_path);
        const auto* samples = reinterpret_cast<const std::int16_t*>(converted->data[0]);
        for (int tick = 0; tick < converted->nb_samples; ++tick, samples += channels)
            sound.samples << samples[0] << samples[channels - 1];
    }

    QString m_path;
    Owned<SwrContext> m_context;
    std::tuple<int, int, int> m_form{};
};

void requireShortEnough(double seconds, const QString& path) {
    if (seconds > Sound::longestMinutes * 60)
        throw Error(path, QObject::tr("Its sound is longer than %1 minutes.").arg(Sound::longestMinutes),
                    QObject::tr("Cut out the part that you need, and use that."));
}

/// FFmpeg takes a WAV that is cut off for a shorter one.
bool isShorterThanItsHeader(const QString& path) {
    constexpr quint32 notKnown = 0x7f000000;  // or more, from a writer that was streaming
    QFile file(path);
    const QByteArray head = file.open(QIODevice::ReadOnly) ? file.read(8) : QByteArray();
    const quint32 declared =
        head.size() == 8 && head.startsWith("RIFF") ? qFromLittleEndian<quint32>(head.constData() + 4) : 0;
    return declared < notKnown && declared > file.size();
}

}  // namespace

bool hasSound(const QString& path) {
    const auto file = opened(path);
    return file && trackOf(*file, AVMEDIA_TYPE_AUDIO);
}

QString checkedSoundEnding(const QString& path, const Job& job) {
    constexpr double padding = 0.15;  // s that an encoder may count and a decoder drop
    const auto file = opened(path);
    const AVStream* track = file ? trackOf(*file, AVMEDIA_TYPE_AUDIO) : nullptr;
    if (!track || trackOf(*file, AVMEDIA_TYPE_VIDEO)) return {};
    const double declared = track->duration > 0 ? secondsOf(track->duration, *track) : 0;
    double seconds = 0;
    const auto count = [&](const AVFrame& frame) {
        seconds += double(frame.nb_samples) / std::max(1, frame.sample_rate);
    };
    decode(*file, *track, path, job, count, [](const AVPacket&) {});
    if (seconds <= 0) throw refusal::damaged(path);
    if (seconds < declared - padding || isShorterThanItsHeader(path)) throw refusal::cutOff(path);
    const QString format = QString(file->iformat->name).section(',', 0, 0);
    return QMap<QString, QString>{{"mov", "m4a"}, {"matroska", "mka"}}.value(format, format);
}

Sound readSound(const QString& path, const Job& job) {
    if (!QFile::exists(path)) throw refusal::missing(path);
    const auto file = opened(path);
    const AVStream* track = file ? trackOf(*file, AVMEDIA_TYPE_AUDIO) : nullptr;
    if (!track) return {};
    if (track->duration > 0) requireShortEnough(secondsOf(track->duration, *track), path);

    const AVStream* video = trackOf(*file, AVMEDIA_TYPE_VIDEO);
    std::optional<double> firstSound, firstPicture;  // s
    Resampler resampler(path);
    const auto take = [&](AVFrame& frame) {
        if (!firstSound && frame.pts != AV_NOPTS_VALUE) firstSound = secondsOf(frame.pts, *track);
        resampler.add(frame);
        requireShortEnough(double(resampler.sound.ticks()) / Sound::rate, path);
    };
    const auto pass = [&](const AVPacket& packet) {
        if (!video || packet.stream_index != video->index || packet.pts == AV_NOPTS_VALUE ||
            (packet.flags & AV_PKT_FLAG_DISCARD) != 0)
            return;
        const double shown = secondsOf(packet.pts, *video);
        firstPicture = std::min(firstPicture.value_or(shown), shown);
    };
    decode(*file, *track, path, job, take, pass);
    resampler.finish();

    QList<std::int16_t>& samples = resampler.sound.samples;
    if (firstSound && firstPicture) {
        const double late = *firstSound - *firstPicture;
        requireShortEnough(std::abs(late), path);
        const qsizetype shift = std::llround(std::abs(late) * Sound::rate) * Sound::channels;
        if (late > 0)
            samples.insert(0, shift, 0);
        else
            samples.remove(0, std::min(shift, samples.size()));
    }
    samples.squeeze();
    return resampler.sound;
}

}  // namespace cw
