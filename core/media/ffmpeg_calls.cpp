#include "core/media/ffmpeg_calls.h"

#ifdef __linux__
#include <string_view>

namespace cw {

void* ffmpegFunction(const char* name) {
    // A search of libavformat goes on into libavcodec and libavutil, which it needs.
    constexpr const char* formats = "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);
    constexpr const char* scaling = "libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR);
    constexpr const char* resampling = "libswresample.so." AV_STRINGIFY(LIBSWRESAMPLE_VERSION_MAJOR);
    const std::string_view prefix = std::string_view(name).substr(0, 4);
    return libraryFunction("FFmpeg", prefix == "sws_" ? scaling : prefix == "swr_" ? resampling : formats, name);
}

}  // namespace cw
#endif
