#include "core/ops/check.h"

#include "core/base/names.h"
#include "core/formats/sheet_reader.h"
#include "core/ops/assemble.h"
#include "core/ops/check_fixes.h"
#include "core/ops/check_style.h"
#include "core/ops/dressing.h"
#include "core/ops/fitting.h"
#include "core/ops/saved_project.h"
#include "core/pixel/palette/files.h"
#include "core/project/store.h"
#include "core/recipe/art_kind.h"
#include "core/sprite/set/naming.h"

#include <QFileInfo>

namespace cw {
namespace {

SetPlan styleAskedIn(const CheckOptions& options) {
    SetPlan style;
    if (!options.bible.isEmpty()) {
        const Store store(options.bible, Opening::ToRead);
        requireReadable(store, options.bible);
        style =
            planOfBible(store.contents().project.bible, {[&](const QString& id) { return store.assets().pathOf(id); }});
    }
    if (!options.palette.isEmpty()) style.bible.palette = {paletteNamed(options.palette)};
    return style;
}

}  // namespace

const Fields<CheckOptions>& CheckOptions::fields() {
    static const Fields<CheckOptions> fields{
        {&CheckOptions::character,
         {"character", "NAME", QT_TRANSLATE_NOOP("Options", "Only this character of a project")}},
        {&CheckOptions::pattern,
         {"pattern", "TEXT",
          QT_TRANSLATE_NOOP(
              "Options",
              "The pattern that the names must follow, such as {character}_v{version}_{action}_{direction}")}},
        {&CheckOptions::bible,
         {"bible", "PROJECT", QT_TRANSLATE_NOOP("Options", "Hold a sheet to the style bible of this project")}},
        {&CheckOptions::palette,
         {"palette", "FILE",
          QT_TRANSLATE_NOOP("Options", "Hold a sheet to this palette: a file, or a built-in one's name")}},
    };
    return fields;
}

Checklist checkSet(const MoveSet& set, const SetPlan& plan, const Job& job) {
    // Finished art may have been cut before it came here.
    const bool knowsCuts =
        std::ranges::none_of(plan.items, [](const SheetItem& item) { return isFinishedArt(item.entry.recipe); });
    CheckContext context{plan.character.set.pattern, plan.character.name, knowsCuts};
    for (const SheetItem& item : plan.items)
        if (item.entry.recipe.picks.isEmpty())
            context.recordFaults.append({.text = QObject::tr("%1 has no frames yet.").arg(item.entry.name)});
    context.style = rulesOf(plan.bible);
    context.models = modelsOf(plan, job.part(0, 0.2));
    for (const SheetItem& item : plan.items)
        if (item.entry.recipe.isMirrored) context.mirrored.append(item.entry.id);
    Checklist checklist = runChecklist(set, context, job.part(0.2, 1));
    for (CheckResult& result : checklist.results)
        for (Finding& finding : result.findings) finding.fix = fixOnPlan(finding, set, plan);
    return checklist;
}

CheckedSet checkSheet(const QString& path, const QString& pattern, const Job& job, const SetPlan& style) {
    if (!pattern.isEmpty()) requireSoundPatterns({.pattern = pattern});
    const ReadSheet sheet = readSheet(path, job.part(0, 0.2));
    const CheckContext context{.pattern = pattern,
                               .recordFaults = sheet.faults,
                               .isOneCharacter = sheet.isOurs,
                               .style = rulesOf(style.bible),
                               .models = modelsOf(style, job.part(0.2, 0.3))};
    return {sheet.set, runChecklist(sheet.set, context, job.part(0.3, 1)), stemOf(path), sheet.frames};
}

QList<CheckedSet> checkInput(const QString& path, const CheckOptions& options, const Job& job) {
    if (const QFileInfo file(path); !file.isDir() && file.fileName() != "project.json")
        return {checkSheet(path, options.pattern, job, styleAskedIn(options))};
    if (!options.bible.isEmpty() || !options.palette.isEmpty())
        throw UsageError(options.bible.isEmpty() ? "--palette" : "--bible",
                         QObject::tr("A project is held to its own bible."),
                         QObject::tr("Leave the option out, or check an exported sheet."));
    if (!options.pattern.isEmpty()) requireSoundPatterns({.pattern = options.pattern});
    const QList<SetPlan> plans = readSavedProject(path, options.character).plans;
    const double each = 1 / double(plans.size());
    Renderer renderer;
    QList<CheckedSet> checked;
    for (const SetPlan& saved : plans) {
        const Job share = job.part(each * double(checked.size()), each * double(checked.size() + 1));
        SetPlan plan = dressed(fitted(saved, renderer, share.part(0, 0.2)), renderer, share.part(0.2, 0.3));
        if (!options.pattern.isEmpty()) plan.character.set.pattern = options.pattern;
        const MoveSet set = assemble(plan, renderer, share.part(0.3, 0.8));
        checked.append({set, checkSet(set, plan, share.part(0.8, 1)), plan.character.name});
    }
    return checked;
}

}  // namespace cw
