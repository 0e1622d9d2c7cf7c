#include "core/recipe/touch_up_outside.h"

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/base/output_batch.h"
#include "core/media/picture_file.h"
#include "core/media/png.h"
#include "core/recipe/draw.h"
#include "core/recipe/touch_up.h"
#include "core/recipe/touch_up_places.h"
#include "core/sprite/paint/paint.h"

#include <QDir>
#include <QRegularExpression>

namespace cw {
namespace {

/// Letters and digits only, so that neither a file system nor the other program reads anything into it.
QString freeFileName(const QString& folder, QString name) {
    constexpr int longest = 48;
    static const QRegularExpression others("[^\\p{L}\\p{N}]+");
    name = name.replace(others, " ").simplified().right(longest).trimmed();
    QStringList taken;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files)) taken.append(file.completeBaseName());
    return distinctName(name, taken) + ".png";
}

}  // namespace

SentFrame sendFrame(const Cutouts& cutouts, const Recipe& recipe, Layer::Space space, int frame, const QString& folder,
                    const QString& name, const Job& job) {
    constexpr double roomShare = 0.125;  // of the character's height, on each side
    const bool isFinal = space == Layer::Space::Sheet;
    const QTransform toShown = isFinal ? sheetToCell(recipe, {}) : QTransform();
    const Patch shown = nearestMapped(drawFrame(cutouts, recipe, frame, cutouts.at(frame, job), job, space), toShown);
    const QPoint pivot = spaceToSpace(recipe, frame, Layer::Space::Sheet, space).map(QPoint());
    const int room = int(std::ceil(roomShare * (isFinal ? recipe.height : recipe.placementOf(frame).span)));
    const QRect area = (shown.box() | QRect(pivot, pivot)).adjusted(-room, -room, room, room);

    const Layer blank = layerFor(recipe, {space, frame, false}, {});
    const QImage picture = onCanvas(shown, area);
    const QString fileName = freeFileName(folder, name);
    OutputBatch batch(folder);
    batch.add(fileName, encodePng(picture, PngEffort::Fast));
    batch.commit();
    return {QDir(folder).absoluteFilePath(fileName), blank,
            QTransform::fromTranslate(area.x(), area.y()) * toShown.inverted() *
                layerToFrame(recipe, blank, frame).inverted(),
            picture, picture};
}

std::optional<QImage> readSaved(const SentFrame& frame) {
    const QSize wanted = frame.sent.size();
    QSize found;
    try {
        PictureFile file(frame.path, FileKind::Png);
        found = file.size();
        if (found == wanted) return file.read().convertToFormat(QImage::Format_ARGB32);
    } catch (const Error&) {
        return {};
    }
    throw Error(QDir::toNativeSeparators(frame.path),
                QObject::tr("It was sent at %1 × %2 px and saved at %3 × %4, so it no longer fits its frame.")
                    .arg(wanted.width())
                    .arg(wanted.height())
                    .arg(found.width())
                    .arg(found.height()),
                QObject::tr("Put its size back and save it again."));
}

Layer savedChanges(const SentFrame& frame, const QImage& saved) {
    const Patch changes = nearestMapped(
        mergedPaint(paintBetween({frame.sent, {}}, {saved, {}}), paintBetween({frame.lastSaved, {}}, {saved, {}})),
        frame.fileToLayer);
    Layer layer = frame.blank;
    layer.picture = changes.picture;
    layer.place = changes.place;
    return layer;
}

}  // namespace cw
