#include "core/ops/pixelate/pixelate.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/output_batch.h"
#include "core/base/safe_files.h"
#include "core/base/size_limits.h"
#include "core/media/picture_source.h"
#include "core/media/png.h"
#include "core/pixel/clip/shown_colours.h"
#include "core/pixel/palette/files.h"

#include <QDir>
#include <QTemporaryDir>

namespace cw {
namespace {

QString frameName(int number) {
    return QString("%1.png").arg(number, 4, 10, QChar('0'));
}

void requireSense(const PixelateOptions& options) {
    if (!options.typedSize().isNull() && (options.height > 0 || options.skipsGrid))
        throw UsageError("--size", QObject::tr("It gives the grid, so it does not go with --height or --no-grid."),
                         QObject::tr("Leave one of them out."));
    if (options.holes != PixelateOptions().holes && !options.cutsOut)
        throw UsageError("--holes", QObject::tr("It concerns a backdrop that is cut out."),
                         QObject::tr("Give --cut-out too."));
    if (options.dithers && !options.capsColours())
        throw UsageError("--dither", QObject::tr("There is nothing to dither while colours are not limited."),
                         QObject::tr("Give --colors or --palette too."));
    for (const auto& [flag, isOn] :
         {std::pair("--black-white", options.reservesBlackAndWhite), {"--shot-palettes", options.hasShotPalettes}})
        if (isOn && (!options.capsColours() || !options.palette.isEmpty()))
            throw UsageError(flag, QObject::tr("It concerns a palette that is made from the art."),
                             QObject::tr("Give --colors, and no --palette."));
    if (!options.paletteFile.isEmpty() && !paletteEndings().contains(QFileInfo(options.paletteFile).suffix().toLower()))
        throw UsageError("--save-palette", QObject::tr("The file's ending names no palette format."),
                         QObject::tr("End it in one of: %1.").arg(paletteEndings().join(", ")));
}

/// Also of files that do not exist yet.
bool isSameFile(const QFileInfo& one, const QFileInfo& other) {
    if (one.exists() || other.exists()) return one.exists() && other.exists() && one == other;
    return QDir::cleanPath(one.absoluteFilePath()) == QDir::cleanPath(other.absoluteFilePath());
}

/// Where the result goes.
struct Destination {
    QString folder;
    QString name;  // of the picture; empty for frames

    [[nodiscard]] QString path() const { return name.isEmpty() ? folder : QDir(folder).filePath(name); }
};

Destination destinationOf(const Clip& clip, const QString& out) {
    const QFileInfo file(out);
    const bool isFolder = file.isDir() || file.fileName().isEmpty();
    if (givesFrames(clip)) {
        if (isFolder || !isNamedAsPicture(out)) return {out, {}};
        throw UsageError(QDir::toNativeSeparators(out), QObject::tr("A clip becomes a folder of frames, not one file."),
                         QObject::tr("Give a folder's name."));
    }
    if (isFolder) {
        Destination named{out, stemOf(clip.path()) + ".png"};
        // Beside the source, a file of its name is more likely the artist's own than an earlier result.
        if (QFileInfo::exists(named.path()) &&
            isSameFile(QFileInfo(QDir(out).absolutePath()), QFileInfo(QFileInfo(clip.path()).absolutePath())))
            throw Error(QDir::toNativeSeparators(named.path()),
                        QObject::tr("The result would replace a file beside what it is made from."),
                        QObject::tr("Give the result's own name, or another folder."));
        return named;
    }
    if (isNamedAsPicture(out) && file.suffix().toLower() != "png")
        throw UsageError(QDir::toNativeSeparators(out), QObject::tr("Pixel art is written as PNG."),
                         QObject::tr("End the name in .png."));
    return {file.path(), file.fileName()};
}

void requireSourceIsSafe(const Clip& clip, const Destination& destination, const PixelateOptions& options) {
    const QFileInfo source(QDir::fromNativeSeparators(clip.path())), folder(destination.folder);
    const QFileInfo result(destination.path()), palette(options.paletteFile);
    const auto isFrame = [&](const QFileInfo& file) {
        return destination.name.isEmpty() && isSameFile(QFileInfo(file.path()), folder) &&
               file.fileName() == frameName(file.baseName().toInt());
    };
    if (isSameFile(source, result) || isFrame(source) ||
        (!options.palette.isEmpty() && QFileInfo::exists(options.palette) &&
         isSameFile(QFileInfo(options.palette), result)))
        throw Error(QDir::toNativeSeparators(destination.path()),
                    QObject::tr("The result would replace what it is made from."), QObject::tr("Choose another name."));
    if (options.paletteFile.isEmpty()) return;
    requireNoDrawingAt(options.paletteFile);
    const bool joinsRun = isNamedAsPicture(options.paletteFile) && isSameFile(QFileInfo(palette.path()), source);
    if (isSameFile(palette, source) || isSameFile(palette, result) || isFrame(palette) || joinsRun || palette.isDir())
        throw Error(QDir::toNativeSeparators(options.paletteFile),
                    QObject::tr("The palette would take the place of the source, the result or a folder."),
                    QObject::tr("Choose another name."));
}

QSize writtenSize(const Pixelation& pixelation) {
    const QSize size = pixelation.layout().size * pixelation.options().scale;
    const int most = givesFrames(pixelation.clip()) ? limits::clipSide : limits::pictureSide;
    if (size.width() <= most && size.height() <= most) return size;
    throw Error(pixelation.clip().path(), QObject::tr("Enlarged so much, it would be over %1 px a side.").arg(most),
                QObject::tr("Enlarge it less."));
}

/// Frames of an earlier, longer run would pass for part of this one.
QStringList notesOnLeftovers(const Destination& destination, int frameCount) {
    const QString next = frameName(frameCount);
    if (!destination.name.isEmpty() || !QDir(destination.folder).exists(next)) return {};
    return {QObject::tr("The folder also holds older frames, from %1 on, which were left as they are.").arg(next)};
}

QByteArray paletteBytes(const QString& path, const std::optional<Colours>& colours) {
    if (!colours || colours->isEmpty())
        throw Error(QDir::toNativeSeparators(path),
                    colours ? QObject::tr("The result has no colours.")
                            : QObject::tr("The result has more than %1 colours.").arg(largestPalette),
                    colours ? QObject::tr("Save no palette.") : QObject::tr("Limit them, or save no palette."));
    const QTemporaryDir scratch;
    const QString draft = scratch.filePath(QFileInfo(path).fileName());
    writePalette(draft, *colours);
    return readWhole(draft, 1 << 20);
}

}  // namespace

bool givesFrames(const Clip& clip) {
    return clip.frameCount() > 1 || QFileInfo(clip.path()).isDir();
}

PixelateResult writePixelation(const Pixelation& pixelation, const QString& out, const Job& job) {
    job.beginStage("write", QObject::tr("Writing"));
    const Clip& clip = pixelation.clip();
    const PixelateOptions& options = pixelation.options();
    const Destination destination = destinationOf(clip, out);
    requireSourceIsSafe(clip, destination, options);
    PixelateResult result{destination.path(), pixelation.layout(), writtenSize(pixelation), clip.frameCount()};
    if (givesFrames(clip)) result.framesPerSecond = clip.frameCount() / toSeconds(clip.startOf(clip.frameCount()));

    OutputBatch batch(destination.folder);
    std::optional<OutputBatch> paletteBatch;
    if (!options.paletteFile.isEmpty()) paletteBatch.emplace(QFileInfo(options.paletteFile).path());
    constexpr qint64 mostToPackWell = 1 << 16;  // px of all frames; past this the packing would be most of the time
    const qint64 pixels = qint64(result.size.width()) * result.size.height() * clip.frameCount();
    const PngEffort effort = pixels <= mostToPackWell ? PngEffort::Small : PngEffort::Fast;
    ShownColours shown;
    std::mutex shownMutex;
    pixelation.forEachFrame({0, clip.frameCount()}, job, [&](int number, const QImage& picture) {
        ShownColours own;
        own.add(picture);
        const QImage enlarged = options.scale > 1 ? picture.scaled(result.size) : picture;
        batch.add(destination.name.isEmpty() ? frameName(number) : destination.name,
                  encodeIndexedPng(enlarged, pixelation.paletteAt(number), effort));
        const std::scoped_lock lock(shownMutex);
        shown.add(own);
    });
    result.colours = shown.colours();
    result.notes = result.layout.notes + notesOnLeftovers(destination, clip.frameCount());
    if (options.cutsOut && options.holes != PixelateOptions().holes && !result.layout.showsWholeCells())
        result.notes.append(QObject::tr("The choice of holes is for whole cells; here the matte has judged them."));
    if (!result.colours && !options.capsColours())
        result.notes.append(
            QObject::tr("It has more than %1 colours, since they were not limited.").arg(largestPalette));
    if (paletteBatch)
        paletteBatch->add(QFileInfo(options.paletteFile).fileName(), paletteBytes(options.paletteFile, result.colours));
    job.checkpoint(1);
    batch.commit();
    if (paletteBatch) paletteBatch->commit();
    return result;
}

PixelateResult pixelate(const QString& input, const QString& out, const PixelateOptions& options, const Job& job) {
    constexpr double planShare = 0.75;  // of the time
    requireSense(options);
    job.beginStage("read", QObject::tr("Reading"));
    Pixelator pixelator(std::make_shared<const Clip>(input));
    requireSourceIsSafe(pixelator.clip(), destinationOf(pixelator.clip(), out), options);
    return writePixelation(pixelator.plan(options, job.part(0, planShare)), out, job.part(planShare, 1));
}

}  // namespace cw
