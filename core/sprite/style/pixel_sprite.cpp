#include "core/sprite/style/pixel_sprite.h"

#include "core/base/parallel.h"
#include "core/pixel/palette/mapping.h"
#include "core/pixel/tidy.h"
#include "core/sprite/style/pixel_finished.h"
#include "core/sprite/style/pixel_frames.h"

namespace cw {
namespace {

/// Each pixel alone.
QList<Patch> recoloured(const QList<Patch>& frames, const Colours& palette, const Job& job) {
    QList<Patch> result;
    for (const Patch& frame : frames) {
        job.checkpoint(double(result.size()) / double(frames.size()));
        const QRect withRoom = frame.box().adjusted(-1, -1, 1, 1);
        result.append({inPalette(hardened(onCanvas(frame, withRoom)), palette), withRoom.topLeft()});
    }
    return result;
}

QList<Patch> redrawn(const QList<Patch>& frames, bool loops, const Colours& palette, const Job& job) {
    const int count = int(frames.size());
    std::vector<Oklab> inks;
    for (const QRgb colour : palette) inks.push_back(toOklab(colour));
    std::vector<pixels::Draft> drafts(count);
    parallelFor(count, job.part(0, 0.4), [&](int frame) {
        const bool follows = frame > 0 || (loops && count > 1);
        drafts[frame] = pixels::draftOf(frames[frame], follows ? frames[(frame + count - 1) % count] : Patch());
    });
    pixels::averageOverTime(drafts);
    parallelFor(count, job.part(0.5, 0.7), [&](int frame) { pixels::chooseInks(drafts[frame], inks); });
    pixels::holdInks(drafts, inks);
    std::vector<Patch> result(count);
    parallelFor(count, job.part(0.8, 1), [&](int frame) {
        result[frame] = {tidied(pixels::pictureOf(drafts[frame], palette)), drafts[frame].box.topLeft()};
    });
    return {result.begin(), result.end()};
}

}  // namespace

QList<Patch> asPixelArt(const QList<Patch>& frames, bool loops, const StyleOptions& options, const Colours& palette,
                        const Job& job) {
    constexpr qint64 mostRedrawn = 8'000'000;  // px in all, which take about 60 bytes each
    qint64 area = 0;
    for (const Patch& frame : frames) area += qint64(frame.picture.width()) * frame.picture.height();
    // An artist's own pixels are all meant.
    QList<Patch> result = area > mostRedrawn || coloursIfFinished(frames) ? recoloured(frames, palette, job)
                                                                          : redrawn(frames, loops, palette, job);
    QList<QImage> pictures;
    for (const Patch& frame : result) pictures.append(frame.picture);
    const bool hasOutline = options.outline != "none" && haveOutline(pictures);
    for (Patch& frame : result) frame = trimmed({outlined(frame.picture, options, palette, hasOutline), frame.place});
    return result;
}

}  // namespace cw
