#include "core/media/moving/png_movie.h"

#include "core/base/safe_files.h"
#include "core/media/ffmpeg.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace cw {
namespace {

constexpr std::int64_t ticksPerSecond = Time::period::den;

struct FileCloser {
    void operator()(AVFormatContext* muxer) const {
        avio_closep(&muxer->pb);
        avformat_free_context(muxer);
    }
};

/// The coarsest unit, in ticks, that keeps the times exact. A movie counts in 32 bits, so very odd times are rounded.
std::int64_t unitFor(const std::vector<Time>& starts) {
    constexpr std::int64_t finest = ticksPerSecond / 705'600;
    std::int64_t unit = ticksPerSecond;
    for (const Time start : starts) unit = std::gcd(unit, start.count());
    return std::max(unit, finest);
}

}  // namespace

struct PngMovie::State {
    QString path;
    std::vector<Time> starts;
    std::unique_ptr<AVFormatContext, FileCloser> muxer;
    size_t count = 0;
    std::int64_t end = 0;  // of the last frame, in the stream's units

    void require(int outcome) const {
        if (outcome >= 0) return;
        std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
        av_strerror(outcome, reason.data(), reason.size());
        throw cannotWrite(path, reason.data());
    }
};

PngMovie::PngMovie(const QString& path, QSize size, std::vector<Time> starts) : m_state(std::make_unique<State>()) {
    silenceFfmpeg();
    State& state = *m_state;
    state.path = path;
    state.starts = std::move(starts);
    AVFormatContext* muxer = nullptr;
    state.require(avformat_alloc_output_context2(&muxer, nullptr, "mov", nullptr));
    state.muxer.reset(muxer);
    muxer->flags |= AVFMT_FLAG_BITEXACT;
    // An edit list counts in milliseconds, and could trim the last frame.
    state.require(av_opt_set_int(muxer->priv_data, "use_editlist", 0, 0));
    AVStream* stream = avformat_new_stream(muxer, nullptr);
    if (!stream) throw std::bad_alloc();
    stream->time_base = {1, int(ticksPerSecond / unitFor(state.starts))};
    AVCodecParameters& codec = *stream->codecpar;
    codec.codec_type = AVMEDIA_TYPE_VIDEO;
    codec.codec_id = AV_CODEC_ID_PNG;
    codec.format = AV_PIX_FMT_RGBA;
    codec.bits_per_coded_sample = 32;
    codec.width = size.width();
    codec.height = size.height();
    state.require(avio_open(&muxer->pb, ("file:" + path).toUtf8().constData(), AVIO_FLAG_WRITE));
    state.require(avformat_write_header(muxer, nullptr));
}

PngMovie::~PngMovie() = default;

void PngMovie::add(const QByteArray& png) {
    State& state = *m_state;
    const Owned<AVPacket> packet = own(av_packet_alloc());
    state.require(av_new_packet(packet.get(), int(png.size())));
    std::copy(png.begin(), png.end(), packet->data);
    const std::int64_t end = av_rescale_q(state.starts.at(++state.count).count(), {1, int(ticksPerSecond)},
                                          state.muxer->streams[0]->time_base);
    packet->flags |= AV_PKT_FLAG_KEY;
    packet->pts = packet->dts = state.end;
    packet->duration = std::max<std::int64_t>(end - state.end, 1);
    state.end += packet->duration;
    state.require(av_write_frame(state.muxer.get(), packet.get()));
}

void PngMovie::finish() {
    m_state->require(av_write_trailer(m_state->muxer.get()));
    m_state->require(avio_closep(&m_state->muxer->pb));
}

}  // namespace cw
