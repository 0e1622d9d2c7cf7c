#include "core/ops/export_sheet.h"

#include "core/base/error.h"
#include "core/recipe/evaluate.h"
#include "core/recipe/studies.h"

namespace cw {

SheetFiles exportSheet(const QList<SheetItem>& items, Studies& studies, const QString& folder, const QString& name,
                       const Job& job) {
    constexpr double studyShare = 0.75, cuttingShare = 0.95;  // of the time for one animation, and for the whole job
    for (const SheetItem& item : items) {
        if (item.entry.recipe.picks.isEmpty())
            throw Error(item.entry.name, QObject::tr("It has no frames yet."),
                        QObject::tr("Paint a keep stroke over its character, or delete it."));
        if (std::ranges::any_of(item.entry.recipe.touchUp.layers,
                                [](const Layer& layer) { return !layer.lostAsset.isEmpty(); }))
            throw Error(item.entry.name, QObject::tr("Some of its paint is missing from the project's folder."),
                        QObject::tr("Put the missing file back and open the project again, or clear the paint."));
    }
    QList<Cut> cuts;
    const double each = cuttingShare / double(items.size());
    for (const SheetItem& item : items) {
        const Job share = job.part(each * double(cuts.size()), each * double(cuts.size() + 1));
        const std::shared_ptr<const Cutouts> cutouts =
            studies.cutouts(item.sourcePath, item.matte, share.part(0, studyShare));
        cuts.append({item.sourcePath,
                     evaluate(*cutouts, item.entry.recipe, share.part(studyShare, 1)),
                     item.entry.recipe.action,
                     {},
                     {}});
        cuts.last().animation.name = item.entry.name;
    }
    return writeSheet(cuts, folder, name, job.part(cuttingShare, 1));
}

}  // namespace cw
