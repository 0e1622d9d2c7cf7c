#include "core/formats/videos.h"

#include "core/base/parallel.h"
#include "core/base/size_limits.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"
#include "core/formats/steady_rate.h"
#include "core/media/mat_view.h"
#include "core/media/moving/alpha_video.h"
#include "core/sprite/pack/draw_piece.h"
#include "core/sprite/still/pixel_blocks.h"

#include <array>

namespace cw {
namespace {

/// A WebM has one hue for 2 x 2 px, and players blend those, so only a square of 4 x 4 has a middle of its own colour.
int webmTimes(const Sheet& sheet) {
    constexpr int times = 4;
    const int side = std::max(sheet.cellSize.width(), sheet.cellSize.height());
    return holdsPixelArt(sheet) && times * side <= limits::clipSide ? times : 1;
}

/// A picture for each beat. Neighbouring pixels share their hue in a video, so clear ones must have the figure's.
QList<QImage> beatsOf(const Animation& animation, const SteadyRate& rate, int times, const Job& job) {
    QList<QImage> cells, beats;
    for (const Piece& piece : piecesOf({animation}, false, false, job)) {
        QImage& cell = cells.emplace_back(piece.picture.size(), QImage::Format_ARGB32);
        cell.fill(0);
        drawPiece(piece, matView(cell), {}, 0);
        if (times > 1) cell = inBlocks(cell, times);
    }
    for (const int cell : rate.cells) beats.append(cells[cell]);
    return beats;
}

}  // namespace

QList<OutputFile> videoFiles(const Shipment& shipment) {
    const std::array formats{vp9Video, holdsPixelArt(shipment.sheet) ? exactVideo : proResVideo};
    const QStringList stems = animationStems(shipment);
    std::vector<OutputFile> files(formats.size() * stems.size());
    parallelFor(int(files.size()), shipment.job, [&](int file) {
        const int index = file / int(formats.size());
        const VideoFormat& format = formats.at(file % formats.size());
        const Animation& animation = shipment.sheet.animations[index];
        const SteadyRate rate = steadyRateOf(animation);
        const Job unreported = shipment.job.part(0, 0);
        const int times = &format == formats.data() ? webmTimes(shipment.sheet) : 1;
        files[file] = {stems[index] + '.' + format.ending, encodeVideo(beatsOf(animation, rate, times, unreported),
                                                                       rate.fps, format, animation.name, unreported)};
    });
    return {files.begin(), files.end()};
}

QStringList videoLosses(const Sheet& sheet) {
    QStringList losses{QObject::tr("A video holds no loop flag, pivot, events or boxes; the sheet's JSON has them.")};
    if (holdsPixelArt(sheet)) losses.append(QObject::tr("A WebM cannot hold exact colours; the MOV does."));
    if (webmTimes(sheet) > 1)
        losses.append(
            QObject::tr("The WebM is enlarged %1 times, so that each pixel keeps its hue.").arg(webmTimes(sheet)));
    QStringList rounded;
    for (const Animation& animation : sheet.animations)
        if (!steadyRateOf(animation).isExact) rounded.append(animation.name);
    if (!rounded.isEmpty())
        losses.append(
            QObject::tr("A video plays at one rate, so the frame times of %1 are rounded.").arg(rounded.join(", ")));
    return losses;
}

}  // namespace cw
