#pragma once

#include "core/media/file_outline.h"

#include <cstdint>
#include <vector>

namespace cw {

/// Where each frame of a video lies and when it is shown, found by reading the packets once without decoding them.
struct VideoIndex {
    static constexpr int notShown = -1;

    struct Packet {
        std::int64_t position = 0;  ///< bytes into the file
        std::int64_t stamp = 0;     ///< when it is shown, in the stream's time base
        int frame = notShown;       ///< an edit list, for one, keeps packets that only serve to decode others
        bool key = false;           ///< decoding can start here
    };

    QString path;
    FileKind kind = FileKind::Unknown;
    std::vector<Packet> packets;     ///< in decoding order
    std::vector<int> packetOfFrame;  ///< indexes `packets`
    std::vector<Time> starts;        ///< of each frame, then the clip's length
    bool reordered = false;          ///< whether the stamps put frames in another order than their packets

    /// The last key packet from which `frame` can be decoded.
    [[nodiscard]] int keyFor(int frame) const;
    /// The key packet before `packet`, or `packet` itself if there is none.
    [[nodiscard]] int keyBefore(int packet) const;
};

/// Throws Error if the video is cut off, without frames or over a limit.
[[nodiscard]] VideoIndex indexVideo(const QString& path, const FileOutline& outline);

}  // namespace cw
