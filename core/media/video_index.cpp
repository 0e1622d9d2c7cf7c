#include "core/media/video_index.h"

#include "core/media/demuxer.h"
#include "core/media/frame_source.h"
#include "core/media/refusal.h"

#include <QFileInfo>

#include <algorithm>
#include <tuple>

namespace cw {
namespace {

constexpr AVRational tick{1, int(Time::period::den)};

/// VP8 stores a reference picture that is never shown as a packet of its own.
bool isShown(const AVPacket& packet, AVCodecID codec) {
    constexpr int vp8ShowBit = 0x10;
    return (packet.flags & AV_PKT_FLAG_DISCARD) == 0 && (codec != AV_CODEC_ID_VP8 || (*packet.data & vp8ShowBit) != 0);
}

/// Such packets tell the decoder something once, which it would miss by starting later.
bool carriesLastingState(const AVPacket& packet) {
    return av_packet_get_side_data(&packet, AV_PKT_DATA_PALETTE, nullptr) ||
           av_packet_get_side_data(&packet, AV_PKT_DATA_NEW_EXTRADATA, nullptr);
}

void checkTableFitsFile(AVStream& stream, const QString& path) {
    const AVIndexEntry* last = avformat_index_get_entry(&stream, avformat_index_get_entries_count(&stream) - 1);
    if (last && last->pos + last->size > QFileInfo(path).size()) throw refusal::cutOff(path);
}

/// Fills in `packets`, and `packetOfFrame` in decoding order. Returns the last frame's duration, or 0 if unstated.
std::int64_t listPackets(Demuxer& file, VideoIndex& index) {
    const AVCodecParameters& codec = *file.stream().codecpar;
    // Each frame of an animated picture is painted over the last, whatever its flags say.
    bool onlyFirstIsKey = index.kind == FileKind::Gif || index.kind == FileKind::Png;
    std::int64_t firstKeyStamp = INT64_MAX, lastStamp = INT64_MIN, lastDuration = 0;
    while (const AVPacket* packet = file.next()) {
        const std::int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
        const bool key = onlyFirstIsKey ? index.packets.empty() : (packet->flags & AV_PKT_FLAG_KEY) != 0;
        if (key && firstKeyStamp == INT64_MAX) firstKeyStamp = stamp;
        onlyFirstIsKey |= firstKeyStamp != INT64_MAX && carriesLastingState(*packet);
        // What comes before the first key frame leans on pictures that were trimmed away.
        if (stamp >= firstKeyStamp && isShown(*packet, codec.codec_id)) {
            index.packetOfFrame.push_back(int(index.packets.size()));
            index.reordered |= stamp < lastStamp;
            if (stamp >= lastStamp) std::tie(lastStamp, lastDuration) = std::pair(stamp, packet->duration);
        }
        index.packets.push_back({packet->pos, stamp, VideoIndex::notShown, key});
        refusal::checkLimits(index.path, {codec.width, codec.height}, std::ssize(index.packetOfFrame));
    }
    return lastDuration;
}

/// Matroska rounds times to milliseconds. If that is all that parts them from the stated rate, they get it back.
void restoreSteadyRate(std::vector<Time>& starts, const AVStream& stream) {
    if (stream.avg_frame_rate.num <= 0 || stream.avg_frame_rate.den <= 0) return;
    const Time rounding(av_rescale_q(1, stream.time_base, tick));
    std::vector<Time> steady(starts.size());
    for (size_t frame = 0; frame < starts.size(); ++frame) {
        steady[frame] = Time(av_rescale_q(std::int64_t(frame), av_inv_q(stream.avg_frame_rate), tick));
        const int roundings = frame + 1 < starts.size() ? 1 : 2;  // the end is a start plus a duration
        if (std::chrono::abs(steady[frame] - starts[frame]) > roundings * rounding) return;
    }
    starts = steady;
}

std::vector<Time> startsFromStamps(const VideoIndex& index, const AVStream& stream, std::int64_t lastDuration) {
    const auto toTime = [&](std::int64_t span) { return Time(av_rescale_q(span, stream.time_base, tick)); };
    const std::int64_t origin = index.packets[index.packetOfFrame.front()].stamp;
    std::vector<Time> starts;
    Time gap = defaultFrameTime;
    for (const int packet : index.packetOfFrame) {
        const Time start = toTime(av_sat_sub64(index.packets[packet].stamp, origin));
        if (!starts.empty()) gap = std::max(start - starts.back(), Time(1));  // no frame lasts no time
        starts.push_back(starts.empty() ? start : starts.back() + gap);
    }
    starts.push_back(starts.back() + (toTime(lastDuration) > Time() ? toTime(lastDuration) : gap));
    if (index.kind == FileKind::Matroska) restoreSteadyRate(starts, stream);
    return starts;
}

}  // namespace

int VideoIndex::keyFor(int frame) const {
    const int own = packetOfFrame[frame];
    int key = packets[own].key ? own : keyBefore(own);
    // In an open group, frames that follow a key but are shown before it also lean on the group before.
    while (packets[key].stamp > packets[own].stamp && keyBefore(key) != key) key = keyBefore(key);
    return key;
}

int VideoIndex::keyBefore(int packet) const {
    for (int earlier = packet - 1; earlier >= 0; --earlier)
        if (packets[earlier].key) return earlier;
    return packet;
}

VideoIndex indexVideo(const QString& path, const FileOutline& outline) {
    Demuxer file(path, outline.kind);
    checkTableFitsFile(file.stream(), path);
    VideoIndex index;
    index.path = path;
    index.kind = outline.kind;
    const std::int64_t lastDuration = listPackets(file, index);
    if (index.packetOfFrame.empty()) throw refusal::noFrames(path);
    std::ranges::sort(index.packetOfFrame, {},
                      [&](int packet) { return std::pair(index.packets[packet].stamp, packet); });
    for (int frame = 0; frame < std::ssize(index.packetOfFrame); ++frame)
        index.packets[index.packetOfFrame[frame]].frame = frame;

    const bool timedByOutline = !outline.delays.empty();
    if (timedByOutline && outline.delays.size() != index.packetOfFrame.size()) throw refusal::damaged(path);
    index.starts =
        timedByOutline ? startsFromDelays(outline.delays) : startsFromStamps(index, file.stream(), lastDuration);
    return index;
}

}  // namespace cw
