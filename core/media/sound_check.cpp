#include "core/media/sound_check.h"

#include "core/media/ffmpeg.h"
#include "core/media/refusal.h"

#include <QFile>
#include <QMap>
#include <QtEndian>

#include <algorithm>
#include <span>

namespace cw {
namespace {

/// Null if it is no file of a kind that holds sound. The lists rule out playlists, which would open other files.
Owned<AVFormatContext> opened(const QString& path) {
    silenceFfmpeg();
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", "wav,mp3,flac,ogg,aac,mov,matroska", 0);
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

double secondsDecoded(AVFormatContext& file, const AVStream& track, const QString& path, const Job& job) {
    const AVCodec* decoder = avcodec_find_decoder(track.codecpar->codec_id);
    if (!decoder) throw refusal::unknownCodec(path, avcodec_get_name(track.codecpar->codec_id));
    const auto codec = own(avcodec_alloc_context3(decoder));
    if (avcodec_parameters_to_context(codec.get(), track.codecpar) < 0 ||
        avcodec_open2(codec.get(), decoder, nullptr) < 0)
        throw refusal::damaged(path);
    const auto packet = own(av_packet_alloc());
    const auto frame = own(av_frame_alloc());
    double seconds = 0;
    for (int status = 0; status != AVERROR_EOF; av_packet_unref(packet.get())) {
        job.checkpoint(0);
        status = av_read_frame(&file, packet.get());
        if (status < 0 && status != AVERROR_EOF) throw refusal::damaged(path);
        if (status == 0 && packet->stream_index != track.index) continue;
        // Players pass over a bad packet, such as a tag, so only the length that is lost counts.
        avcodec_send_packet(codec.get(), status == 0 ? packet.get() : nullptr);
        while (avcodec_receive_frame(codec.get(), frame.get()) == 0)
            seconds += double(frame->nb_samples) / std::max(1, frame->sample_rate);
    }
    return seconds;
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
    const double declared = track->duration > 0 ? double(track->duration) * av_q2d(track->time_base) : 0;
    const double seconds = secondsDecoded(*file, *track, path, job);
    if (seconds <= 0) throw refusal::damaged(path);
    if (seconds < declared - padding || isShorterThanItsHeader(path)) throw refusal::cutOff(path);
    const QString format = QString(file->iformat->name).section(',', 0, 0);
    return QMap<QString, QString>{{"mov", "m4a"}, {"matroska", "mka"}}.value(format, format);
}

}  // namespace cw
