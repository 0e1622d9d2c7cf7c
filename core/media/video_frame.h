#pragma once

#include "core/media/ffmpeg.h"
#include "core/media/frame.h"

namespace cw {

/// How a video's stored pictures are meant to be shown.
struct Presentation {
    QSize size;               ///< with square pixels, before any turn
    bool transposed = false;  ///< rows become columns, and then come the flips
    bool flippedX = false;
    bool flippedY = false;
    AVColorSpace matrix = AVCOL_SPC_UNSPECIFIED;  ///< the container's, for frames that name none
    AVColorRange range = AVCOL_RANGE_UNSPECIFIED;
};

[[nodiscard]] Presentation presentationOf(const AVStream& stream, const AVFrame& first);

/// Shares the decoder's buffers where Frame can read them as they are, and converts them otherwise.
/// `path` is the subject of the Error for a layout that cannot be converted.
[[nodiscard]] Frame toFrame(const std::shared_ptr<const AVFrame>& decoded, const Presentation& presentation,
                            const QString& path);

}  // namespace cw
