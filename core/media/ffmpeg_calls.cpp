#include "core/media/ffmpeg_calls.h"

#ifdef __linux__
#include "core/base/error.h"

#include <dlfcn.h>

#include <string_view>

namespace cw {
namespace {

void* required(void* found, const char* name) {
    if (found) return found;
    throw Error("FFmpeg", QObject::tr("Its part %1, which video needs, cannot be loaded.").arg(name),
                QObject::tr("Install FFmpeg's libraries, or install Cyclewright again."));
}

void* loaded(const char* library) {
    return required(dlopen(library, RTLD_LAZY), library);
}

}  // namespace

void* ffmpegFunction(const char* name) {
    // A search of libavformat goes on into libavcodec and libavutil, which it needs.
    static void* const formats = loaded("libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR));
    static void* const scaling = loaded("libswscale.so." AV_STRINGIFY(LIBSWSCALE_VERSION_MAJOR));
    return required(dlsym(std::string_view(name).starts_with("sws_") ? scaling : formats, name), name);
}

}  // namespace cw
#endif
