#include "core/ops/export.h"

#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/formats/pixel_art.h"
#include "core/formats/sheet_files.h"
#include "core/ops/assemble.h"
#include "core/ops/bake/baked_frames.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/ops/ledger.h"
#include "core/ops/seal.h"
#include "core/pixel/palette/mapping.h"
#include "core/project/project_json.h"
#include "core/project/recoverable.h"
#include "core/sprite/set/naming.h"

#include <QDir>

namespace cw {
namespace {

void requireWhole(const SetPlan& plan) {
    requireSoundOptions(plan.character.set);
    if (plan.items.isEmpty())
        throw Error(plan.character.name, QObject::tr("It has no animation to export."),
                    QObject::tr("Import a clip, or put one of its animations back into the move set."));
    for (const SheetItem& item : plan.items) {
        if (item.entry.recipe.picks.isEmpty())
            throw Error(item.entry.name, QObject::tr("It has no frames yet."),
                        QObject::tr("Paint a keep stroke over its character, or delete it."));
        if (std::ranges::any_of(item.entry.recipe.touchUp.layers,
                                [](const Layer& layer) { return !layer.lostAsset.isEmpty(); }))
            throw Error(item.entry.name, QObject::tr("Some of its paint is missing from the project's folder."),
                        QObject::tr("Put the missing file back and open the project again, or clear the paint."));
    }
}

QStringList overflowNotes(const MoveSet& set) {
    QStringList notes;
    for (const Animation& animation : set)
        if (const auto count = std::ranges::count(animation.cells, true, &Cell::overflows); count > 0)
            notes.append(QObject::tr("%1 overflows its cell in %2 of %3 frames, and is cut off there. Widen the cell, "
                                     "or lower the height.")
                             .arg(animation.name, QString::number(count), QString::number(animation.cells.size())));
    return notes;
}

QMap<QString, int> heightsIn(const SetPlan& plan, int times) {
    QMap<QString, int> heights;
    for (const SheetItem& item : plan.items) heights[item.entry.id] = times * item.entry.recipe.height;
    return heights;
}

/// By character id. The earlier of two characters keeps a name that both would have.
QHash<QString, QString> sheetNamesIn(const ExportOrder& order) {
    QList<Character> cast = order.cast;
    for (const SetPlan& plan : order.plans) {
        const auto listed = std::ranges::find(cast, plan.character.id, &Character::id);
        (listed == cast.end() ? cast.emplace_back() : *listed) = plan.character;
    }
    QHash<QString, QString> names;
    for (const Character& character : std::as_const(cast))
        names.insert(character.id, distinctName(sheetNameFor(character.name, character.set), names.values()));
    return names;
}

/// The files of the plan's move set, which is drawn at `times` its size.
void addParcel(Packed& packed, const MoveSet& set, const SetPlan& plan, const QString& stem, int times,
               const ExportOrder& order, const Job& job) {
    const QString name = stem + (times == 2 ? "@2x" : "");
    const Engine& engine = engineNamed(order.options.engine);
    const QDir folder(order.folder);
    job.beginStage("pack", QObject::tr("Writing the sheet"));
    const Sheet sheet = packFor(set, order.options, name, job.part(0, 0.3));
    const auto existing = [&](const QString& file) {
        return QFileInfo(folder.filePath(file)).isFile() ? readWhole(folder.filePath(file), projectFileBytes)
                                                         : QByteArray();
    };
    Consignment parcel{name + '/' + engine.word,
                       sealed(sheetFiles({sheet, name, order.options.isSmooth, existing, job.part(0.3, 0.6)})),
                       plan.character.id};
    for (const OutputFile& file : std::as_const(parcel.files)) packed.sheetFiles.append(file.name);
    parcel.files +=
        storedNormalPages({.sheet = sheet, .name = name, .job = job.part(0.6, 0.6)}, plan, times, packed.notes);
    if (engine.write)
        parcel.files +=
            engine.write({sheet, name, order.options.isSmooth, existing, job.part(0.6, 1), heightsIn(plan, times)});
    packed.notes += pixelArtNotes({sheet, name, order.options.isSmooth});
    if (engine.losses) packed.notes += engine.losses(sheet);
    packed.parcels.append(parcel);
}

/// It has no ids, so that a file which comes back from polishing cannot take the place of the originals.
MoveSet inVariant(MoveSet set, const Variant& variant) {
    for (Animation& animation : set) {
        animation.id.clear();
        for (Cell& cell : animation.cells) cell.picture = swapped(cell.picture, variant.swaps);
        for (QRgb& colour : animation.palette) colour = variant.swaps.value(colour, colour);
    }
    return set;
}

/// The set's own sheet, and one for each of its variants.
void addParcels(Packed& packed, const MoveSet& set, const SetPlan& plan, int times, const ExportOrder& order,
                const Job& job) {
    const QHash<QString, QString> names = sheetNamesIn(order);
    const QString stem = order.name.isEmpty() ? names.value(plan.character.id) : order.name;
    const QList<Variant> variants = plan.bible.style.isPixelArt ? plan.character.livery.variants : QList<Variant>();
    const double each = 1 / double(1 + variants.size());
    addParcel(packed, set, plan, stem, times, order, job.part(0, each));
    QStringList taken = names.values() << stem;
    for (int index = 0; index < variants.size(); ++index) {
        taken.append(distinctName(stem + '_' + wordsIn(variants[index].name).join('_'), taken));
        addParcel(packed, inVariant(set, variants[index]), plan, taken.last(), times, order,
                  job.part(each * (index + 1), each * (index + 2)));
    }
}

}  // namespace

Sheet packFor(const MoveSet& set, const ExportOptions& options, const QString& name, const Job& job) {
    const Engine& engine = engineNamed(options.engine);
    return pack(set, engine.adjust ? engine.adjust(options.packing) : options.packing, name, job);
}

Packed packSets(const ExportOrder& order, Renderer& renderer, const Job& job) {
    std::ranges::for_each(order.plans, requireWhole);
    Packed packed;

    const double each = 1 / double(order.plans.size());
    for (const SetPlan& given : order.plans) {
        const Job share = job.part(each * double(packed.sets.size()), each * double(packed.sets.size() + 1));
        const SetPlan plan = dressed(fitted(given, renderer, share.part(0, 0.2)), renderer, share.part(0.2, 0.3));
        const MoveSet set = assemble(plan, renderer, share.part(0.3, 0.7));

        packed.sets.append(set);
        packed.notes += overflowNotes(set);
        if (order.options.scales != "2x") addParcels(packed, set, plan, 1, order, share.part(0.7, 0.8));
        if (order.options.scales != "1x")
            addParcels(packed, doubled(set, plan, renderer, share.part(0.8, 0.9)), plan, 2, order, share.part(0.9, 1));
    }
    packed.notes.removeDuplicates();
    return packed;
}

Exported exportSets(const ExportOrder& order, Renderer& renderer, const Job& job) {
    constexpr double packingShare = 0.97;  // of the time
    const Packed packed = packSets(order, renderer, job.part(0, packingShare));
    return {deliver(packed.parcels, order.folder, order.consent, job.part(packingShare, 1)), packed.sets, packed.notes};
}

QString exportFolderOf(const ExportSettings& settings, const QString& projectFolder) {
    if (settings.folder.isEmpty() || settings.relativeFolder.isEmpty()) return settings.folder;
    // Of a copy that was moved along with its game, the game beside it. Of one that moved alone, the game it had.
    const QString beside = QDir::cleanPath(QDir(projectFolder).absoluteFilePath(settings.relativeFolder));
    return QFileInfo::exists(QDir(beside).filePath(Ledger::fileName)) || !QFileInfo(settings.folder).dir().exists()
               ? beside
               : settings.folder;
}

ExportSettings withExportFolder(ExportSettings settings, const QString& folder, const QString& projectFolder) {
    settings.folder = folder.isEmpty() ? QString() : QDir::cleanPath(QDir(folder).absolutePath());
    const bool isAnchored = !folder.isEmpty() && !projectFolder.isEmpty() && !isUntitledFolder(projectFolder);
    settings.relativeFolder = isAnchored ? QDir(projectFolder).relativeFilePath(settings.folder) : QString();
    return settings;
}

}  // namespace cw
