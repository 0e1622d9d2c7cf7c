#include "core/ops/export_project.h"

#include "core/base/output_batch.h"
#include "core/ops/assemble.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/sprite/set/naming.h"

#include <QDir>

namespace cw {

const Fields<ProjectExportOptions>& ProjectExportOptions::fields() {
    static const Fields<ProjectExportOptions> fields{
        {&ProjectExportOptions::character,
         {"character", "NAME", QT_TRANSLATE_NOOP("Options", "Only this character; by default each gets a sheet")}},
        {&ProjectExportOptions::height,
         {"height", "PX",
          QT_TRANSLATE_NOOP("Options", "The characters' height; by default their own, or what fits --cell"), 8, 4096}},
        {&ProjectExportOptions::overwrites,
         {"overwrite", "",
          QT_TRANSLATE_NOOP("Options", "Replace files even if they were changed since, or come from elsewhere")}},
    };
    return fields;
}

Exported exportProject(const SavedProject& project, const QString& folder, const ProjectExportOptions& options,
                       const Job& job) {
    if (folder.isEmpty())
        throw UsageError(QDir::toNativeSeparators(project.folder), QObject::tr("It has no export folder yet."),
                         QObject::tr("Give one with --out DIR."));
    for (const SetPlan& plan : project.plans) requireSoundOptions(plan.character.set);
    std::ignore = OutputBatch(folder);

    Renderer renderer;
    ExportOrder order{project.plans, project.exporting.options, folder, {{}, options.overwrites}, project.cast};
    for (SetPlan& plan : order.plans) {
        const SetOptions& set = plan.character.set;
        if (options.height > 0)
            plan = withChosenHeight(std::move(plan), options.height);
        else if (set.fixedCell() &&
                 set.cell != std::ranges::find(project.cast, plan.character.id, &Character::id)->set.cell)
            plan = heldInCell(fitted(plan, renderer, job.part(0, 0)), renderer, job.part(0, 0));
    }
    Exported exported = exportSets(order, renderer, job);
    if (!exported.files.clashes.isEmpty()) throw refusalFor(exported.files.clashes, folder);
    return exported;
}

}  // namespace cw
