#include "core/ops/bake/driving_video.h"

#include "core/media/moving/alpha_video.h"

#include <QPainter>

namespace cw {
namespace {

constexpr int side = 720, fps = 30;
constexpr int leastFrames = 3 * fps, mostFrames = 30 * fps;  // what such models take
constexpr int keptFrames = 120;                              // at once, which is some 100 MB

struct Showing {
    QList<double> moments;
    QList<int> order;  ///< for each frame of the video, a place among the moments
};

Showing showingOf(const StagedClip& clip) {
    const double seconds = clip.isStill() ? 0 : clip.clip.seconds();
    const bool loops = clip.clip.loops && seconds * fps <= mostFrames;
    Showing showing;
    if (loops)
        showing.moments = momentsOf(clip, std::max(1, qRound(seconds * fps)));
    else
        for (int frame = 0; frame < mostFrames && frame - 1 < seconds * fps; ++frame)
            showing.moments.append(double(frame) / fps);
    const int count = int(showing.moments.size());
    const int length = loops ? (leastFrames + count - 1) / count * count : std::max(count, leastFrames);
    const int wait = (length - count) / 3;  // the end is held for twice as long
    for (int frame = 0; frame < length; ++frame)
        showing.order.append(loops ? frame % count : std::clamp(frame - wait, 0, count - 1));
    return showing;
}

QImage onBackdrop(const Patch& figure) {
    constexpr QRgb backdrop = qRgb(178, 186, 194);  // both white and black stand out from it
    QImage picture(side, side, QImage::Format_ARGB32);
    picture.fill(backdrop);
    QPainter(&picture).drawImage(figure.place, figure.picture);
    return picture;
}

}  // namespace

QByteArray drivingVideoOf(const Baker& baker, const StagedClip& clip, ViewAngle angle, const QString& name,
                          const Job& job) {
    constexpr double margin = 0.1 * side;  // for a character that is bulkier than the model
    const Showing showing = showingOf(clip);
    const Job quiet = job.part(0, 0);
    const QMatrix4x4 view = screenFrom(angle, 1);
    const QMatrix4x4 toScreen = fittedInto({margin, margin, side - 2 * margin, side - 2 * margin},
                                           baker.reach(clip, showing.moments, {view}, quiet).first(), view);
    int first = -1;
    QList<Rastered> kept;
    const auto pictureAt = [&](int frame) {
        const int place = showing.order[frame];
        if (const int start = place - place % keptFrames; std::exchange(first, start) != start)
            kept = baker.draw(clip, showing.moments.mid(start, keptFrames), {toScreen}, {}, quiet).first();
        return onBackdrop(kept.at(place - first).colours);
    };
    return encodeVideo(int(showing.order.size()), pictureAt, fps, h264Video, name, job);
}

}  // namespace cw
