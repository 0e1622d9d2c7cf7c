#include "core/ops/bake/baked_frames.h"

#include "core/base/safe_files.h"
#include "core/base/size_limits.h"
#include "core/formats/aseprite.h"
#include "core/media/aseprite/pixels.h"
#include "core/ops/bake/normal_sheet.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/project/content_id.h"
#include "core/recipe/art_kind.h"
#include "core/recipe/drawn_frames.h"
#include "core/recipe/edits.h"
#include "core/sprite/paint/paint.h"

#include <QJsonDocument>

namespace cw {
namespace {

constexpr auto bakeKey = "bake";  // in Asset::making
const QLatin1StringView normalsLayer("normals");

QJsonObject jsonOf(const BakeRecord& record) {
    QJsonObject members{{"rig", record.rig},
                        {"clip", record.clip},
                        {"direction", record.direction},
                        {"name", record.name},
                        {"height", record.height},
                        {"ticks", qint64(record.duration.count())},
                        {"loops", record.loops},
                        {"facing", wordOf(record.facing)},
                        {"pivotX", record.pivot.x()},
                        {"pivotY", record.pivot.y()},
                        {"premises", record.premises}};
    if (record.stride) members["stride"] = *record.stride;
    return members;
}

/// With only that layer in view; none if the file has no normals.
std::optional<ase::Document> normalsIn(const SheetItem& item) {
    if (!isBaked(item.entry.recipe)) return {};
    ase::Document document = ase::readDocument(item.sourcePath);
    if (document.layers.size() != 2 || document.layers.last().name != normalsLayer) return {};
    document.layers.first().isShown = false;
    document.layers.last().isShown = true;
    return document;
}

Patch facingTheOtherWay(const Patch& normals) {
    Patch turned = mirrored(normals);
    constexpr QRgb red = 0x00ff0000;
    for (QRgb& pixel :
         std::span(reinterpret_cast<QRgb*>(turned.picture.bits()), size_t(turned.picture.sizeInBytes()) / sizeof(QRgb)))
        pixel ^= red;
    return turned;
}

/// By source frame, scaled, mirrored and nudged as the colours are.
QList<Patch> placedNormals(const ase::Document& normals, const Recipe& recipe, const Job& job) {
    QList<Patch> frames(normals.frames.size());
    for (const Pick& pick : recipe.picks) {
        job.checkpoint(0);
        if (pick.sourceFrame >= frames.size()) continue;
        const Placement& placement = recipe.placementOf(pick.sourceFrame);
        const double scale = placement.scaleAt(recipe.fittedHeight()), whole = std::round(scale);
        Patch patch = trimmed({ase::flattened(normals, pick.sourceFrame), {}});
        if (patch.picture.isNull()) continue;
        patch =
            keepsItsPixels(recipe)
                ? nearestMapped(
                      patch, QTransform::fromScale(whole, whole).translate(-placement.pivot.x(), -placement.pivot.y()))
                : resampled(patch, placement.pivot, scale);
        if (recipe.isMirrored) patch = facingTheOtherWay(patch);
        patch.place += pick.nudge + recipe.fit.shift.toPoint();
        frames[pick.sourceFrame] = patch;
    }
    return frames;
}

}  // namespace

Recipe BakeRecord::recipe() const {
    const Action action{{0, frames}, loops ? Playback::Loop : Playback::Once};
    Recipe made{.action = action,
                .track = QList<Placement>(frames, {pivot, double(height)}),
                .height = height,
                .stride = stride,
                .anchor = Anchor::Body,
                .basis = action,
                .fit = {.isSet = true},
                .facing = facing,
                .isDrawn = true};
    for (int frame = 0; frame < frames; ++frame) made.picks.append({frame, duration});
    return made;
}

std::optional<BakeRecord> bakeRecordOf(const Asset& asset) {
    const QJsonObject members = asset.making[bakeKey].toObject();
    const BakeRecord record{members["rig"].toString(),
                            members["clip"].toString(),
                            members["direction"].toString(),
                            members["name"].toString(),
                            asset.frameCount,
                            members["height"].toInt(),
                            Time(members["ticks"].toInteger()),
                            members["loops"].toBool(),
                            members.contains("stride") ? std::optional(members["stride"].toDouble()) : std::nullopt,
                            directionNamed(members["facing"].toString()).value_or(Direction::East),
                            {members["pivotX"].toInt(), members["pivotY"].toInt()},
                            members["premises"].toString()};
    const bool isSound = record.frames > 0 && record.height > 0 && record.duration > Time();
    return isSound ? std::optional(record) : std::nullopt;
}

Asset storeBakedFrames(Store& store, const QString& name, BakeRecord record, const QList<Rastered>& frames,
                       const Job& job) {
    constexpr int leastMargin = 4, marginsInHeight = 16;  // room to paint in
    const int margin = std::max(leastMargin, record.height / marginsInHeight);
    QRect canvas(0, 0, 1, 1);
    for (const Rastered& frame : frames) canvas |= frame.colours.box();
    canvas += QMargins(margin, margin, margin, margin);
    if (std::max(canvas.width(), canvas.height()) > limits::clipSide)
        throw Error(name, QObject::tr("Its frames are over the limit of %1 px a side.").arg(limits::clipSide),
                    QObject::tr("Lower the height."));
    record.pivot = -canvas.topLeft();

    // The shelf keeps one record for equal bytes, so the bytes must tell the records apart.
    const QJsonObject members = jsonOf(record);
    Animation animation{.name = record.direction,
                        .pivot = record.pivot,
                        .loops = record.loops,
                        .id = contentId(QJsonDocument(members).toJson()),
                        .facing = record.facing};
    const bool hasNormals =
        std::ranges::any_of(frames, [](const Rastered& frame) { return !frame.normals.picture.isNull(); });
    QList<Cell> normals;
    for (const Rastered& frame : frames) {
        animation.cells.append({onCanvas(frame.colours, canvas), record.duration});
        if (hasNormals) normals.append({onCanvas(frame.normals, canvas), record.duration});
    }
    const Sheet sheet{{}, canvas.size(), record.pivot, {animation}, {}, {}};
    Shipment shipment{.sheet = sheet, .name = "colours", .job = job.part(0, 0.8)};
    shipment.heights[animation.id] = record.height;
    const QByteArray bytes = asepriteFile(shipment, normalsLayer, normals).bytes;
    Asset asset{
        .name = name, .origin = Asset::Origin::Prepared, .size = canvas.size(), .frameCount = int(frames.size())};
    asset.making[bakeKey] = members;
    return addWritten(
        store, asset, "aseprite", [&](const QString& path) { writeAtomically(path, bytes); }, job.part(0.8, 1));
}

QList<OutputFile> storedNormalPages(const Shipment& shipment, const SetPlan& plan, int times, QStringList& notes) {
    QMap<QString, std::pair<ase::Document, Recipe>> sources;  // by Animation::id, which a variant lacks
    bool isMorphed = false;
    for (const SheetItem& item : plan.items) {
        if (std::ranges::count(shipment.sheet.animations, item.entry.id, &Animation::id) == 0) continue;
        const Recipe& recipe = item.entry.recipe;
        const std::optional<ase::Document> normals = normalsIn(item);
        if (!normals) continue;
        sources[item.entry.id] = {*normals, withHeight(recipe, times * recipe.height)};
        isMorphed |= recipe.action.playback == Playback::ClosedSeam;
    }
    if (sources.isEmpty()) return {};
    if (isMorphed || plan.character.set.locksFeet)
        notes.append(QObject::tr("The normal map does not follow locked feet or a closed seam."));
    return normalPages(shipment, [&](const Animation& animation) {
        const auto source = sources.constFind(animation.id);
        return source == sources.cend() ? QList<Patch>() : placedNormals(source->first, source->second, shipment.job);
    });
}

}  // namespace cw
