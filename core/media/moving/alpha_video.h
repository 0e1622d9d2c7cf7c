#pragma once

#include "core/base/job.h"
#include "core/media/moving/video_writer.h"

namespace cw {

/// For browsers. The one loss is that four pixels share their hue.
constexpr VideoFormat vp9Video{"webm", "webm", "libvpx-vp9", "yuva420p",
                               "lossless=1:qmin=0:qmax=0:b=0:crf=0:auto-alt-ref=0:cpu-used=5:color_trc=iec61966-2-1"};
/// For video editors.
constexpr VideoFormat proResVideo{"mov", "mov", "prores_ks", "yuva444p10le",
                                  "profile=4444:flags=+qscale:global_quality=236:color_trc=bt709"};
/// For video editors too, with no loss at all: QuickTime's Animation, which is small only for flat colours.
constexpr VideoFormat exactVideo{"mov", "mov", "qtrle", "argb", "g=1"};

/// For a model to read: opaque, of even width and height, and with no loss that the eye would find.
constexpr VideoFormat h264Video{"mp4", "mp4", "libx264", "yuv420p", "preset=veryfast:crf=15:color_trc=bt709"};

/// Of straight-alpha Format_ARGB32 pictures of one size, at least one. The colour under their clear pixels tints
/// the edges. Throws Error about `name`, also if FFmpeg was built without the encoder.
[[nodiscard]] QByteArray encodeVideo(const QList<QImage>& pictures, double fps, const VideoFormat& format,
                                     const QString& name, const Job& job);
/// The same for more pictures than memory holds. They are asked for in order.
[[nodiscard]] QByteArray encodeVideo(int count, const std::function<QImage(int index)>& picture, double fps,
                                     const VideoFormat& format, const QString& name, const Job& job);

}  // namespace cw
