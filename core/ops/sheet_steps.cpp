#include "core/ops/sheet_steps.h"

#include "core/base/names.h"
#include "core/base/output_batch.h"
#include "core/ops/seal.h"
#include "core/pixel/palette/files.h"
#include "core/sprite/set/naming.h"

#include <QDir>
#include <QRegularExpression>

namespace cw {
namespace {

void requirePlainName(const QString& name) {
    static const QRegularExpression notInNames(R"([/\\\x00-\x1f])");
    if (name.isEmpty() || name.contains(notInNames))
        throw UsageError("--name", QObject::tr("\"%1\" is not a plain file name.").arg(name),
                         QObject::tr("Leave out slashes, and give the folder with --out."));
}

/// Whatever only pixel art has asks for pixel art.
StyleBible bibleFor(const SpritifyOptions& options) {
    StyleBible bible{options.style};
    if (!options.palette.isEmpty()) bible.palette.colours = paletteNamed(options.palette);
    StyleOptions& style = bible.style;
    style.isPixelArt = style.isPixelArt || !options.palette.isEmpty() || style.colours > 0 ||
                       style.reservesBlackAndWhite || style.outline != StyleOptions().outline;
    if (style.isPixelArt && (style.colourLock > 0 || style.lineWeight != 0 || style.grain > 0))
        throw UsageError("--pixel", QObject::tr("A colour lock, line weight and grain are for painted art."),
                         QObject::tr("Leave out --color-lock, --line-weight and --grain."));
    if (!options.palette.isEmpty() && (style.colours > 0 || style.reservesBlackAndWhite))
        throw UsageError("--palette", QObject::tr("A given palette is used whole, with no other colours."),
                         QObject::tr("Leave out --colors and --black-white."));
    return bible;
}

void requireSourcesSpared(const QStringList& inputs, const QList<Consignment>& parcels, const QDir& folder) {
    for (const Consignment& parcel : parcels)
        for (const OutputFile& file : parcel.files)
            if (const QFileInfo target(folder.filePath(file.name));
                target.exists() &&
                std::ranges::any_of(inputs, [&](const QString& input) { return QFileInfo(input) == target; }))
                throw Error(QDir::toNativeSeparators(target.filePath()),
                            QObject::tr("The sheet would replace the picture that it is made from."),
                            QObject::tr("Choose another name or folder."));
}

}  // namespace

SetPlan emptyPlanFor(const QString& input, const QString& folder, const SpritifyOptions& options) {
    if (!options.name.isEmpty()) requirePlainName(options.name);
    std::ignore = parseLoopOption(options.loop);
    requireSoundOptions(options.set);
    const StyleBible bible = bibleFor(options);
    std::ignore = OutputBatch(folder);
    return {{{}, options.name.isEmpty() ? stemOf(input) : options.name, options.set}, {}, bible};
}

Packed packPlan(const SetPlan& plan, const QString& folder, const SpritifyOptions& options, Renderer& renderer,
                const Job& job) {
    // A script looks for the name that it gave, also if another system would refuse it.
    const QString& name = plan.character.name;
    const bool isAsGiven = options.set.filePattern == SetOptions().filePattern && staysInFolder(name);
    return packSets({{plan}, options.exporting, folder, {}, {}, isAsGiven ? name : QString()}, renderer, job);
}

SpritifyResult deliverPlan(const SetPlan& plan, const Packed& packed, const QStringList& inputs, const QString& folder,
                           const SpritifyOptions& options, const Job& job) {
    requireSourcesSpared(inputs, packed.parcels, folder);
    // Only a sheet's picture and JSON bear a seal, so any other file needs the ledger to be known as ours.
    qsizetype count = 0;
    for (const Consignment& parcel : packed.parcels) count += parcel.files.size();
    const Consent consent{stillSealed(packed.sheetFiles, folder), options.overwrites,
                          engineNamed(options.exporting.engine).write != nullptr || count > packed.sheetFiles.size()};
    const Delivered files = deliver(packed.parcels, folder, consent, job);
    if (!files.clashes.isEmpty()) throw refusalFor(files.clashes, folder);
    return {{files, packed.sets, packed.notes},
            QDir(folder).filePath(packed.sheetFiles[0]),
            QDir(folder).filePath(packed.sheetFiles[1]),
            plan.items.first().entry.recipe.height,
            {}};
}

}  // namespace cw
