#include "core/ops/pixelate/keeping.h"

#include "core/base/safe_files.h"
#include "core/media/moving/moving_picture.h"
#include "core/media/png.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/pixel/clip/shown_colours.h"

#include <algorithm>

namespace cw {
namespace {

int framesWithin(qint64 bytes, QSize size) {
    return int(std::max<qint64>(1, bytes / qint64(sizeof(QRgb)) / size.width() / size.height()));
}

QList<QImage> picturesOf(const Pixelation& pixelation, FrameRange frames, const Job& job) {
    std::vector<QImage> pictures(frames.length());
    pixelation.forEachFrame(frames, job,
                            [&](int number, const QImage& picture) { pictures[number - frames.first] = picture; });
    return {pictures.begin(), pictures.end()};
}

QList<int> delaysOf(const Clip& clip) {
    const auto startOf = [&](int frame) {
        return qRound64(toSeconds(clip.startOf(frame)) * apngDelays.unitsPerSecond);
    };
    QList<int> delays;
    for (int frame = 0; frame < clip.frameCount(); ++frame)
        delays.append(int(std::clamp<qint64>(startOf(frame + 1) - startOf(frame), apngDelays.least, apngDelays.most)));
    return delays;
}

}  // namespace

PixelPreview previewOf(const Pixelation& pixelation, int frame, const Job& job) {
    constexpr qint64 mostBytes = 64 << 20;
    const int length = framesWithin(mostBytes, pixelation.layout().size), first = frame / length * length;
    const FrameRange frames{first, std::min(first + length, pixelation.clip().frameCount())};
    const QList<QImage> pictures = picturesOf(pixelation, frames, job);
    ShownColours shown;
    for (const QImage& picture : pictures) shown.add(picture);
    return {pixelation, frames, pictures, shown.colours()};
}

Asset addPixelation(Store& store, const Pixelation& pixelation, Asset record, const Job& job) {
    constexpr qint64 mostBytes = 256 << 20;
    const Clip& clip = pixelation.clip();
    record.size = pixelation.layout().size;
    record.frameCount = clip.frameCount();
    if (record.frameCount > framesWithin(mostBytes, record.size))
        throw Error(record.name, QObject::tr("It is too long to keep as one file at this size."),
                    QObject::tr("Save its frames, and import their folder."));
    const QList<QImage> pictures = picturesOf(pixelation, {0, record.frameCount}, job.part(0, 0.5));
    const QByteArray bytes = record.frameCount == 1
                                 ? encodeIndexedPng(pictures.first(), pixelation.paletteAt(0), PngEffort::Small)
                                 : encodeApng({record.name, pictures, delaysOf(clip), true}, job.part(0.5, 1));
    return addWritten(store, record, "png", [&](const QString& path) { writeAtomically(path, bytes); }, job.part(1, 1));
}

}  // namespace cw
