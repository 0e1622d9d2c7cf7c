#include "core/ops/bible/references.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"
#include "core/media/png.h"
#include "core/ops/generate/intake.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/pixel/palette/making.h"
#include "core/project/style_edits.h"

#include <QFileInfo>
#include <QSet>

#include <span>

namespace cw {
namespace {

/// `colours` and then the picture's solid ones, as they are met. None if one more would pass `most`.
std::optional<Colours> ownColours(const QImage& picture, Colours colours, qsizetype most) {
    constexpr int solid = 128;
    QSet<QRgb> seen(colours.begin(), colours.end());
    for (int y = 0; y < picture.height(); ++y) {
        QRgb last = 0;
        for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(picture.constScanLine(y)), picture.width())) {
            const QRgb colour = pixel | 0xff000000U;
            if (std::exchange(last, pixel) == pixel || qAlpha(pixel) < solid || seen.contains(colour)) continue;
            seen.insert(colour);
            colours.append(colour);
            if (colours.size() > most) return {};
        }
    }
    return colours;
}

}  // namespace

QString referenceLabel(const QString& kind) {
    if (kind == "environment") return QObject::tr("Environment");
    if (kind == "character") return QObject::tr("Character");
    if (kind == "lighting") return QObject::tr("Lighting");
    return kind == "palette" ? QObject::tr("Palette") : QObject::tr("What to avoid");
}

QString referenceHelp(const QString& kind) {
    if (kind == "environment")
        return QObject::tr(
            "The game's world. It stands behind the example, and is sent with pictures in your own words.");
    if (kind == "character") return QObject::tr("How characters are drawn. It is sent with each new one.");
    if (kind == "lighting")
        return QObject::tr("How things are lit. It is sent with new pictures and their turnarounds.");
    if (kind == "palette")
        return QObject::tr("The game's colours. It is sent with new pictures, and the palette can be taken from it.");
    return QObject::tr("What the game must not look like. It is for your eyes, and is never sent to a model.");
}

bool mayBeReference(const Asset& asset) {
    return asset.frameCount == 1 && asset.origin != Asset::Origin::Prepared;
}

Asset takeInReference(Store& store, const QString& path, const Job& job) {
    if (const Clip clip(path); clip.frameCount() > 1 || QFileInfo(path).isDir())
        throw Error(clip.path(), QObject::tr("A reference is one picture, and this is a clip."),
                    QObject::tr("Save one of its frames as a picture, and give that."));
    return takeIn(store, path, job);
}

Asset takeInReference(Store& store, const QImage& picture, const Job& job) {
    const auto write = [&](const QString& path) {
        writeAtomically(path, encodePng(picture.convertToFormat(QImage::Format_ARGB32), PngEffort::Fast));
        std::ignore = Clip(path);  // which holds it to the limits
    };
    const Asset record{.name = QObject::tr("Pasted picture"),
                       .origin = Asset::Origin::Pasted,
                       .size = picture.size(),
                       .frameCount = 1};
    return addWritten(store, record, "png", write, job);
}

Project withReference(Project project, const QString& kind, const QString& assetId) {
    if (assetId.isEmpty())
        project.bible.references.remove(kind);
    else
        project.bible.references.insert(kind, assetId);
    return project;
}

Palette paletteOfReference(const StyleBible& bible, const Store& store, const Job& job) {
    if (!bible.references.contains("palette"))
        throw Error(QObject::tr("Style bible"), QObject::tr("It has no palette reference."),
                    QObject::tr("Give it a picture in the game's colours."));
    const Asset asset = intactAsset(store.assets(), bible.references["palette"]);
    const QImage picture =
        Clip(store.assets().pathOf(asset.id)).frame(0).picture().convertToFormat(QImage::Format_ARGB32);
    if (ownColours(picture, {}, 0))
        throw Error(asset.name, QObject::tr("The picture is wholly transparent."), QObject::tr("Choose another."));
    // Past this many, a picture's colours are those of shading or of noise, and nobody has chosen them one by one.
    constexpr int mostChosen = 64;
    const int count = bible.style.colours;
    const Colours kept = keptColours(bible.palette.locked, bible.style.reservesBlackAndWhite);
    const std::optional<Colours> own = ownColours(picture, kept, count > 0 ? count : mostChosen);
    return {own ? *own : makePalette({picture}, count, kept, job), bible.palette.locked};
}

Project withBiblePalette(Project project, const Palette& palette) {
    return withPalette(std::move(project), {}, palette);
}

}  // namespace cw
