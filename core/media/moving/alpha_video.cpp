#include "core/media/moving/alpha_video.h"

namespace cw {

QByteArray encodeVideo(const QList<QImage>& pictures, double fps, const VideoFormat& format, const QString& name,
                       const Job& job) {
    return encodeVideo(int(pictures.size()), [&](int index) { return pictures[index]; }, fps, format, name, job);
}

QByteArray encodeVideo(int count, const std::function<QImage(int)>& picture, double fps, const VideoFormat& format,
                       const QString& name, const Job& job) {
    VideoWriter writer(format, name);
    for (int index = 0; index < count; ++index) {
        job.checkpoint(double(index) / count);
        const QImage next = picture(index);
        if (index == 0) writer.start(next.size(), fps);
        writer.add(next);
    }
    return writer.finish();
}

}  // namespace cw
