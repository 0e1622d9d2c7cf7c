#include "core/ops/sheet_frames.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/size_limits.h"
#include "core/media/mat_view.h"
#include "core/recipe/cutouts.h"
#include "core/recipe/study.h"
#include "core/sprite/slice/align.h"
#include "core/sprite/slice/clipping.h"

namespace cw {
namespace {

constexpr qint64 mostSheetPixels = 1 << 25;  // 8192 x 4096; a larger sheet is halved, which bounds the memory
constexpr qint64 mostFramePixels = 1 << 26;  // in all frames together

std::vector<Clipping> clippingsOf(const QImage& sheet, LoneFigure lone, const Job& job) {
    const std::optional<Page> page = readPage(matView(sheet));
    if (!page) return {};
    job.checkpoint(0.5);
    const std::vector<Drawing> drawings = findDrawings(*page, job.part(0.5, 0.8));
    if (drawings.size() == 1 && lone == LoneFigure::Leave && !page->checker) return {};
    std::vector<Clipping> clippings(drawings.size());
    parallelFor(int(drawings.size()), job.part(0.8, 1),
                [&](int pose) { clippings[pose] = clip(*page, drawings[pose]); });
    return clippings;
}

/// The least frame, about a pose's origin, that holds each of them with room to spare.
QRect frameAround(const std::vector<Clipping>& clippings, const std::vector<QPoint>& origins) {
    constexpr int marginsInSide = 4;  // keeps sparks out of the corners, where the matte takes them for a mark
    constexpr int leastMargin = 8;    // px
    QRect all;
    for (size_t pose = 0; pose < clippings.size(); ++pose) all |= clippings[pose].drawn.translated(-origins[pose]);
    const int margin = std::max(leastMargin, all.height() / marginsInSide);
    return all.adjusted(-margin, -margin, margin, margin);
}

/// Empty if they would be too large.
QList<QImage> framesAbout(const std::vector<Clipping>& clippings, const std::vector<QPoint>& origins, const Job& job) {
    const QRect frame = frameAround(clippings, origins);
    const int longest = clippings.size() > 1 ? limits::clipSide : limits::pictureSide;
    if (std::max(frame.width(), frame.height()) > longest ||
        qint64(frame.width()) * frame.height() * std::ssize(clippings) > mostFramePixels)
        return {};
    std::vector<QImage> frames(clippings.size());
    parallelFor(int(frames.size()), job,
                [&](int pose) { frames[pose] = frameOf(clippings[pose], frame.translated(origins[pose])); });
    return {frames.begin(), frames.end()};
}

/// Each pose as the matte sees it, on the sheet. `frames` are those about `origins`.
std::vector<Patch> cutOut(const std::vector<Clipping>& clippings, const std::vector<QPoint>& origins,
                          const QList<QImage>& frames, const Job& job) {
    const auto study =
        std::make_shared<const Study>(std::make_shared<const Clip>(QString(), frames), Matte(), job.part(0, 0.3));
    const QPoint corner = frameAround(clippings, origins).topLeft();
    const int count = int(frames.size());
    std::vector<Patch> cutouts(count);
    Cutouts(study, Matte()).forEach(sampleOf({0, count}, count), job.part(0.3, 1), [&](int pose, const Patch& cutout) {
        cutouts[pose] = cutout.picture.isNull() ? clippings[pose].patch
                                                : Patch{cutout.picture, cutout.place + corner + origins[pose]};
    });
    return cutouts;
}

/// Empty if the frames would be too large.
QList<QImage> alignedFrames(std::vector<Clipping> clippings, const Job& job) {
    std::vector<QPoint> middles;
    std::vector<int> rows;
    for (const Clipping& clipping : clippings) {
        middles.push_back(clipping.drawn.center());
        rows.push_back(clipping.row);
    }
    QList<QImage> frames = framesAbout(clippings, middles, job.part(0, 0.1));
    if (frames.size() < 2) return frames;
    // Only a cut-out tells the soles from the shadow.
    std::vector<Patch> cutouts = cutOut(clippings, middles, std::exchange(frames, {}), job.part(0.1, 0.8));
    job.part(0.8, 1).beginStage("align", QObject::tr("Aligning the poses"));
    const std::vector<QPoint> footings = footingsOf(cutouts, rows);
    // The matte takes far sparks for the specks of a video. Where it would, the frames are handed on already cut out.
    bool lacksSparks = false;
    for (size_t pose = 0; pose < clippings.size(); ++pose) lacksSparks |= restoreSparks(clippings[pose], cutouts[pose]);
    for (size_t pose = 0; lacksSparks && pose < clippings.size(); ++pose) {
        clippings[pose].patch = cutouts[pose];
        clippings[pose].paper.fill(0);
    }
    return framesAbout(clippings, footings, job.part(0.9, 1));
}

}  // namespace

QList<QImage> framesOfSheet(const QImage& sheet, LoneFigure lone, const Job& job) {
    constexpr int leastSide = 8;  // px
    const Frame whole(sheet);
    for (int factor = 1; std::min(sheet.width(), sheet.height()) / factor >= leastSide; factor *= 2) {
        if (qint64(sheet.width() / factor) * (sheet.height() / factor) > mostSheetPixels) continue;
        job.beginStage("slice", QObject::tr("Finding the poses"));
        std::vector<Clipping> clippings = clippingsOf(whole.shrunk(factor), lone, job.part(0, 0.5));
        if (clippings.empty() || std::ssize(clippings) > limits::clipFrames) break;
        try {
            if (QList<QImage> frames = alignedFrames(std::move(clippings), job.part(0.5, 1)); !frames.isEmpty())
                return frames;
        } catch (const Error&) {
            break;  // the matte found no character in what looked like poses
        }
    }
    return {};
}

}  // namespace cw
